package job

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"

	corev1 "k8s.io/api/core/v1"
)

// signatureSuffix follows the key of an answer, in the key of its signature.
const signatureSuffix = ".sig"

// Key signs what the workers of one run write, so that the right to write a ConfigMap is no right
// to give a verdict. Only the run's Job holds it. Its public half is the run's id.
type Key string

// NewKey returns that of a new run.
func NewKey() Key { return Key(rand.Text()) }

// RunID returns the id of the run that has this key.
func (k Key) RunID() string { return hex.EncodeToString(k.private().Public().(ed25519.PublicKey)) }

// Sign adds a signature to each answer in a ConfigMap.
func (k Key) Sign(configMap *corev1.ConfigMap) {
	for _, key := range []string{ResultKey, FailureKey} {
		if packed, found := configMap.BinaryData[key]; found {
			configMap.BinaryData[key+signatureSuffix] = k.signature(key, packed)
		}
	}
}

func (k Key) private() ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(k))
	return ed25519.NewKeyFromSeed(seed[:])
}

// signature also covers the place of a message, so that none can stand in for another.
func (k Key) signature(place string, message []byte) []byte {
	return ed25519.Sign(k.private(), placed(place, message))
}

func signedBy(run, place string, message, signature []byte) bool {
	public, err := hex.DecodeString(run)
	return err == nil && len(public) == ed25519.PublicKeySize && ed25519.Verify(public, placed(place, message), signature)
}

func placed(place string, message []byte) []byte { return append([]byte(place+"\x00"), message...) }
