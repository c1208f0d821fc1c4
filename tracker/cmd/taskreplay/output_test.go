package main

import (
	"os"
	"path/filepath"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestAnExportNeverOverwritesATranscript(t *testing.T) {
	folder, transcript := t.TempDir(), sample.Read(t, "recorded/checkout.stream.jsonl")
	input := filepath.Join(folder, "run.json")
	os.WriteFile(input, transcript, 0o666)
	for _, from := range []string{input, folder, "-"} {
		got := command(t, transcript, "export", from, "-o", input)
		sample.Equal(t, got.status, 2)
		sample.Contains(t, got.errOut, "choose another name")
	}
	for range 2 { // an earlier export in the folder is replaced
		sample.Equal(t, command(t, nil, "export", folder, "-o", filepath.Join(folder, "out.json")).status, 0)
	}
	after, _ := os.ReadFile(input)
	left, _ := os.ReadDir(folder)
	sample.Equal(t, after, transcript)
	sample.Equal(t, len(left), 2)
}

func TestATailNoticesALongerFileWrittenOverIt(t *testing.T) {
	name := filepath.Join(t.TempDir(), "run.jsonl")
	os.WriteFile(name, []byte("first run\n"), 0o666)
	file, _ := os.Open(name)
	following, buffer := &tail{ctx: t.Context(), file: file}, make([]byte, 100)
	defer func() { following.file.Close() }()
	following.Read(buffer)
	os.WriteFile(name, []byte("a second and longer run\n"), 0o666)
	_, err := following.Read(buffer)
	n, _ := following.Read(buffer)
	sample.Equal(t, err == errReplaced, true)
	sample.Equal(t, string(buffer[:n]), "a second and longer run\n")
}
