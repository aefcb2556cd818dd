package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"tracegate.dev/tracegate/internal/testenv"
	"tracegate.dev/tracegate/internal/testenv/apiserver"
)

const ownNamespace = "tracegate-system"

// install applies the rendered chart, and returns the operator that its Deployment describes.
func install(ctx context.Context, server *apiserver.Server, folder string) (*operator, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: ownNamespace, Name: "tracegate"}}
	objects, err := renderedChart()
	if err != nil {
		return nil, err
	}
	objects = append([]client.Object{
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: ownNamespace}},
		&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}},
		bind(account, "tracegate"), bind(account, "tracegate-metrics-reader"),
	}, objects...)
	o := &operator{program: filepath.Join(folder, "tracegate"), logFile: filepath.Join(folder, "log")}
	if err := unpack(*program, o.program); err != nil {
		return nil, err
	}
	for _, object := range objects {
		if err := server.Admin.Create(ctx, object); client.IgnoreAlreadyExists(err) != nil {
			return nil, err
		}
		if deployment, ok := object.(*appsv1.Deployment); ok {
			o.adopt(deployment.Spec.Template.Spec.Containers[0])
		}
	}
	token := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(24 * 3600))}}
	if err := server.Admin.SubResource("token").Create(ctx, account, token); err != nil {
		return nil, err
	}
	config, path := server.As(""), filepath.Join(folder, "kubeconfig")
	o.token, o.env = token.Status.Token, append(o.env, "KUBECONFIG="+path)
	return o, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"bench": {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"bench": {Token: o.token}},
		Contexts:       map[string]*clientcmdapi.Context{"bench": {Cluster: "bench", AuthInfo: "bench"}},
		CurrentContext: "bench",
	}, path)
}

// unpack copies the program in pieces of 32 KiB, as a node unpacks an image. Linux may cache what the linker
// wrote in pieces of megabytes, and then counts all of a piece as resident once a page of it is used.
func unpack(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(to, os.O_CREATE|os.O_WRONLY, 0o700)
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(content, 32<<10) {
		if _, err = file.Write(piece); err != nil {
			break
		}
	}
	return errors.Join(err, file.Close())
}

func renderedChart() (objects []client.Object, err error) {
	text, err := os.ReadFile(testenv.Root("config/manager/operator.yaml"))
	for _, document := range strings.Split(string(text), "\n---\n")[1:] {
		object, _, fault := scheme.Codecs.UniversalDeserializer().Decode([]byte(document), nil, nil)
		if fault == nil {
			objects = append(objects, object.(client.Object))
		}
		err = errors.Join(err, fault)
	}
	return objects, err
}

func bind(account *corev1.ServiceAccount, role string) client.Object {
	return &rbacv1.ClusterRoleBinding{
		ObjectMeta: metav1.ObjectMeta{Name: "bench-" + role},
		RoleRef:    rbacv1.RoleRef{Kind: "ClusterRole", Name: role},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name}},
	}
}
