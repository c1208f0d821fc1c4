package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/term"
)

func recording(name string) string { return sample.Path("recorded/" + name + ".stream.jsonl") }

type result struct {
	status      int
	out, errOut string
}

func command(t *testing.T, stdin []byte, args ...string) result {
	var out, errOut bytes.Buffer
	status := execute(&console{Context: t.Context(), in: bytes.NewReader(stdin), out: bufio.NewWriter(&out), errOut: &errOut,
		screen: func() term.Screen { return term.Screen{} }}, args)
	return result{status, out.String(), errOut.String()}
}

func TestGoldenOutput(t *testing.T) {
	var all strings.Builder
	for _, line := range []string{
		"tasks checkout", "tasks --at=31 checkout", "tasks --at=3 --json checkout", "tasks max-turns", "tasks todowrite", "tasks scripts",
		"log refused", "check overclaim", "check --json checkout", "check partial",
		"story overclaim", "story --json overclaim",
	} {
		args := strings.Fields(line)
		args[len(args)-1] = recording(args[len(args)-1])
		all.WriteString("$ taskreplay " + line + "\n" + command(t, nil, args...).out + "\n")
	}
	sample.Golden(t, "exports/command.txt", all.String())
}

func TestStatusAndMessages(t *testing.T) {
	checkout := recording("checkout")
	for _, c := range []struct {
		args    []string
		status  int
		message string
	}{
		{[]string{"--help"}, 0, ""},
		{[]string{"--version"}, 0, ""},
		{[]string{"check", checkout}, 1, ""},
		{[]string{"check", "--ignore", "left-open", checkout}, 0, ""},
		{[]string{"check", "--ignore=left-open,stopped-early", recording("max-turns")}, 0, ""},
		{[]string{"check", sample.Path("verdicts/stale.stream.jsonl")}, 0, ""},
		{[]string{"check", "--fail-on", "untested", sample.Path("verdicts/stale.stream.jsonl")}, 1, ""},
		{[]string{"check", "--ignore", "typo", checkout}, 2, "left-open"},
		{[]string{"tasks", recording("tools-off")}, 0, "CLAUDE_CODE_ENABLE_TODO_TOOLS=1"},
		{nil, 2, "--help"},
		{[]string{"tasks", "-"}, 2, "standard input is empty"},
		{[]string{"tasks", "--follow", "-"}, 2, "standard input is empty"},
		{[]string{"tasks", "absent.jsonl"}, 2, "absent.jsonl: "},
		{[]string{"tasks", t.TempDir()}, 2, "has no files"},
		{[]string{"tasks", sample.Path("recorded")}, 2, "checkout.s"},
		{[]string{"tasks", "--at", "41", checkout}, 2, "has 40 steps"},
		{[]string{"export", "--format", "link", checkout}, 2, "--base-url"},
		{[]string{"export", "--format", "link", "--base-url", "example.com", checkout}, 2, "https://"},
		{[]string{"export", "--format", "md", "--task", "9", checkout}, 2, "no task 9"},
	} {
		t.Run(strings.Join(c.args, " "), func(t *testing.T) {
			got := command(t, nil, c.args...)
			sample.Equal(t, got.status, c.status)
			sample.Contains(t, got.errOut, c.message)
			sample.Equal(t, got.out == "", c.status == 2)
		})
	}
}

func TestNoTasksIsAnEmptyArray(t *testing.T) {
	sample.Equal(t, command(t, nil, "tasks", "--json", recording("tools-off")).out, "[]\n")
	sample.Equal(t, command(t, nil, "check", "--json", recording("partial")).out, "[]\n")
}

func TestOnlyTasksSaysWhyThereIsNoList(t *testing.T) {
	transcript := new(sample.Script).Prompt("Go.").Do(sample.Write("a.js", "x\n")).Reply("Done.").Bytes()
	for name, says := range map[string]bool{"tasks": true, "diff": false, "summary": false, "story": false} {
		sample.Equal(t, strings.Contains(command(t, transcript, name, "-").errOut, "no task list"), says)
	}
}

func TestExportReadsBodiesFromAGzippedPipe(t *testing.T) {
	got := command(t, sample.Read(t, "cases/scripts.gzipped.jsonl.gz"), "export", "--format=json", "--detail=full", "--redact=quotes", "-")
	sample.Contains(t, got.out, "created successfully", "[hidden word]")
	sample.Contains(t, got.errOut, "redacted ", "(word ")
	sample.Equal(t, json.Valid([]byte(got.out)), true)
}

func TestExportTakesItsFormatFromTheNameAndSparesItsInput(t *testing.T) {
	output := filepath.Join(t.TempDir(), "run.json")
	command(t, nil, "export", "-o", output, recording("checkout"))
	written, _ := os.ReadFile(output)
	sample.Contains(t, string(written), `{"format":"taskreplay","version":1`)
	sample.Contains(t, command(t, nil, "export", "-o", output, output).errOut, "is an input")
}

func TestNoEscapeFromATranscriptReachesTheTerminal(t *testing.T) {
	transcript := new(sample.Script).Plan("a\x1b]0;title\x07 \x1b[2J\u009b2J\rb").Bytes()
	for _, args := range [][]string{{"tasks"}, {"tasks", "--follow"}, {"tasks", "--json"}, {"log"}, {"check"}, {"check", "--json"}, {"export", "--format=json"}} {
		got := command(t, transcript, append(args, "-")...)
		sample.Lacks(t, got.out+got.errOut, "\x1b", "\u009b", "\x07", "\r")
	}
}
