package testenv

import (
	"bytes"
	"compress/gzip"
)

// Gzipped returns the bytes of a .gz file that holds the text.
func Gzipped(text string) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write([]byte(text)) // A buffer takes everything.
	_ = packer.Close()
	return packed.Bytes()
}
