package run

import (
	"bytes"
	"io"
	"os"
	"testing"
)

// BenchmarkOpen is for profiling: TRANSCRIPT=big.jsonl go test -bench Open -cpuprofile cpu.out
func BenchmarkOpen(b *testing.B) {
	data, err := os.ReadFile(os.Getenv("TRANSCRIPT"))
	if err != nil {
		b.Skip("set TRANSCRIPT to a file")
	}
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	file := File{Name: "big.jsonl", Open: func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}
	for b.Loop() {
		if opened, err := Open([]File{file}, Options{}); err != nil || opened.Replay() == nil {
			b.Fatal(err)
		}
	}
}
