package s3

import (
	"cmp"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"

	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/access"
)

// The keys of the Secret.
const (
	accessKey    = "AWS_ACCESS_KEY_ID"
	secretKey    = "AWS_SECRET_ACCESS_KEY"
	sessionToken = "AWS_SESSION_TOKEN"
)

const identityTimeout = 30 * time.Second

// identityTransport is not the source's: its CA is the store's, and Pod Identity's agent has a link-local address.
var identityTransport http.RoundTripper = &http.Transport{}

// keys returns the credentials that the spec asks for, and no others.
func (b *bucket) keys(mounts source.Mounts) (*credentials.Credentials, error) {
	switch {
	case b.spec.WorkloadIdentity:
		return b.workloadKeys()
	case b.spec.SecretRef == nil:
		return credentials.NewStaticV4("", "", ""), nil
	}
	values, err := access.ReadSecret(mounts, b.spec.SecretRef.Name, accessKey, secretKey, sessionToken)
	if err != nil {
		return nil, err
	}
	id, secret, token := strings.TrimSpace(values[accessKey]), strings.TrimSpace(values[secretKey]), strings.TrimSpace(values[sessionToken])
	if id == "" || secret == "" {
		return nil, access.Lacks(b.spec.SecretRef.Name, "the keys "+accessKey+" and "+secretKey)
	}
	b.client.Hide(id, secret, token)
	return credentials.NewStaticV4(id, secret, token), nil
}

// workloadKeys trades the Pod's token for keys. The SDK's provider falls back
// on the node's role, so it is asked only if the Pod has been given an identity.
func (b *bucket) workloadKeys() (*credentials.Credentials, error) {
	tokenFile := os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE")
	if os.Getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI") != "" && os.Getenv("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI") == "" {
		tokenFile = cmp.Or(tokenFile, os.Getenv("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE"))
	}
	token, err := os.ReadFile(tokenFile)
	if err != nil {
		return nil, problem.New(problem.CredentialsNotFound,
			"The worker has no workload identity; set spec.job.serviceAccountName, on the TraceLog and on all that refers to it, to an account with an IAM role.")
	}
	b.client.Hide(strings.TrimSpace(string(token)))
	keys := credentials.New(&credentials.IAM{
		// No Region: it is part of the host that gets the token, so it comes from AWS_REGION and never from a spec.
		Endpoint: os.Getenv("AWS_ENDPOINT_URL_STS"),
		Client: &http.Client{
			Transport: identityTransport, Timeout: identityTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	})
	granted, err := keys.GetWithContext(nil)
	if err != nil {
		return nil, problem.New(problem.SourceRefused,
			"The workload identity gets no keys (%s); check that its role trusts the worker's ServiceAccount.", b.client.Quote(err.Error()))
	}
	b.client.Hide(granted.AccessKeyID, granted.SecretAccessKey, granted.SessionToken)
	return keys, nil
}
