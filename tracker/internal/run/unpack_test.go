package run_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestZstdIsReadInFramesAndCutAnywhere(t *testing.T) {
	plain := sample.Read(t, "agents/codex-checkout.saved.jsonl")
	packer, _ := zstd.NewWriter(nil)
	packed := packer.EncodeAll(plain[len(plain)/2:], packer.EncodeAll(plain[:len(plain)/2], nil))
	want, live := open.Bytes(t, plain), open.Live()
	for piece := range slices.Chunk(packed, 3) {
		live.Write(piece)
	}
	sample.Equal(t, live.End(), nil)
	sample.Equal(t, live.Replay().Steps, want.Replay().Steps)
	body, _ := live.Body(1)
	sample.Contains(t, body.Text, "Add discount codes")
	sample.Contains(t, fmt.Sprint(open.Bytes(t, packed[:len(packed)-20]).Replay().Notices), "the zstd data is cut or damaged")
}
