// Command squeeze compresses its standard input with zstd, for the build to put the WebAssembly into the page.
// That takes a seventh less room than gzip, whose window is too small for Go's repeats.
package main

import (
	"io"
	"log"
	"os"

	"github.com/klauspost/compress/zstd"
)

func main() {
	data, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(32<<20))
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.Write(encoder.EncodeAll(data, nil)); err != nil {
		log.Fatal(err)
	}
}
