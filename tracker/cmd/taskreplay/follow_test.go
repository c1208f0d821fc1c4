package main

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/term"
)

// A watched is a running `tasks --follow FILE`.
type watched struct {
	*os.File
	lines  *bufio.Scanner
	errOut bytes.Buffer
	status int
	stop   func()
}

func watch(t *testing.T, screen term.Screen) *watched {
	return watchFile(t, screen, filepath.Join(t.TempDir(), "run.jsonl"))
}

func watchFile(t *testing.T, screen term.Screen, path string) *watched {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	ctx, stop := context.WithCancel(t.Context())
	out, in := io.Pipe()
	w := &watched{File: file, lines: bufio.NewScanner(out), stop: stop}
	go func() {
		defer in.Close()
		w.status = execute(&console{Context: ctx, out: bufio.NewWriter(in), errOut: &w.errOut, screen: func() term.Screen { return screen }},
			[]string{"tasks", "--follow", file.Name()})
	}()
	return w
}

// until returns the output up to the first line that has some text, or all of it.
func (w *watched) until(text string) (output string) {
	for w.lines.Scan() {
		if output += w.lines.Text() + "\n"; strings.Contains(w.lines.Text(), text) {
			break
		}
	}
	return output
}

func TestFollowWaitsForAGrowingFile(t *testing.T) {
	w := watch(t, term.Screen{})
	all := new(sample.Script).Plan("first").Do(sample.Set("1", "in_progress")).Bytes()
	cut := len(all) - 30
	w.Write(all[:cut])
	sample.Equal(t, w.until("Created"), "step 1    Created #1 first\n")
	w.Write(append(all[cut:], `{"type":"assis`...))
	sample.Equal(t, w.until("Started"), "step 2    Started #1 first\n")
	w.stop()
	sample.Contains(t, w.until("the end"), "0 of 1 done · 1 active")
	sample.Equal(t, w.errOut.String(), "")
	sample.Equal(t, w.status, 0)
}

func TestFollowRedrawsInATerminalAndStartsOverOnAShorterFile(t *testing.T) {
	w := watch(t, term.Screen{Width: 80, Height: 24})
	script := new(sample.Script).Plan("first")
	script.WriteTo(w)
	w.until("○ #1 first")
	script.Do(sample.Update("1", sample.M{"status": "in_progress", "activeForm": "Working"})).WriteTo(w)
	sample.Contains(t, w.until("▸ #1 Working"), "\r\x1b[2K\x1b[A\x1b[2K\x1b[A\x1b[2K0 of 1 done · 1 active")
	w.Truncate(0)
	new(sample.Script).Plan("anew").WriteTo(w)
	w.until("○ #1 anew")
	w.stop()
	sample.Lacks(t, w.until("the end"), "Working")
	sample.Contains(t, w.errOut.String(), "was replaced")
}

func TestFollowReadsSubagentsThatAreThereAndThatComeLater(t *testing.T) {
	folder := t.TempDir()
	main, agents := filepath.Join(folder, "s.jsonl"), filepath.Join(folder, "s", "subagents")
	os.WriteFile(main, sample.Read(t, "recorded/subagents.saved.jsonl"), 0o666)
	os.CopyFS(agents, os.DirFS(sample.Path("recorded/subagents.subagents")))
	logged, _, _ := strings.Cut(command(t, nil, "log", main).out, "Completed #1")
	w := watchFile(t, term.Screen{}, main)
	sample.Contains(t, w.until("Completed #1"), logged, "Created #3 Fix the open redirect")
	os.WriteFile(filepath.Join(agents, "agent-late.jsonl"), []byte(lateSubagent), 0o666)
	sample.Contains(t, w.until("Found later"), "Created #9 Found later")
	w.stop()
	w.until("the end")
}

const lateSubagent = `{"type":"assistant","agentId":"late","isSidechain":true,"message":{"content":[` +
	`{"type":"tool_use","id":"c9","name":"TaskCreate","input":{"subject":"Found later"}}]}}` + "\n" +
	`{"type":"user","agentId":"late","isSidechain":true,"toolUseResult":{"task":{"id":"9","subject":"Found later"}},` +
	`"message":{"content":[{"type":"tool_result","tool_use_id":"c9","content":""}]}}` + "\n"
