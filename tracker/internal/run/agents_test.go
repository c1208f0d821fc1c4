package run_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"testing"
)

func TestOtherAgentsListsAndCommands(t *testing.T) {
	for _, name := range sample.Names(t, "agents/*.s*.json*") {
		var truth struct {
			Final, FinalInStream []struct{ Subject, Status string }
			Commands             []struct {
				Command string
				Exit    int32
			}
		}
		json.Unmarshal(sample.Read(t, name[:strings.Index(name, ".")]+".truth.json"), &truth)
		r, want := open.Samples(t, name), truth.Final
		if strings.Contains(name, ".stream.") && truth.FinalInStream != nil {
			want = truth.FinalInStream
		}
		got := want[:0:0]
		for _, task := range r.Tasks() {
			if task.Removed == "" {
				got = append(got, struct{ Subject, Status string }{task.Subject, string(task.Status)})
			}
		}
		sample.Equal(t, fmt.Sprint(name, got), fmt.Sprint(name, want))
		for _, c := range truth.Commands {
			if !slices.ContainsFunc(r.Replay().Steps, func(s replay.Step) bool { return s.Title == c.Command && (s.Exit == c.Exit || s.ExitUnknown) }) {
				t.Errorf("%s has no step for %v", name, c)
			}
		}
		if strings.Contains(name, "rough") {
			sample.Equal(t, r.Replay().Outcome.Tests.Result, replay.CheckFailed)
		}
	}
}

func TestOtherAgentsOpenInEveryWrapping(t *testing.T) {
	for _, name := range sample.Names(t, "agents/*.s*.json*") {
		clean := sample.Read(t, name)
		var prefixed bytes.Buffer
		for line := range bytes.Lines(clean) {
			prefixed.WriteString("2026-01-02T03:04:05Z " + strings.Replace(string(line), "\n", "\r\n", 1))
		}
		want := open.Bytes(t, clean).Replay()
		for _, form := range [][]byte{prefixed.Bytes(), slices.Concat([]byte("\ufeffstarting up\n{\"level\":\"info\"}\n"), clean)} {
			got := open.Bytes(t, form).Replay()
			sample.Equal(t, got.Steps, want.Steps)
			sample.Equal(t, got.Producer, want.Producer)
		}
		sample.Equal(t, open.Files(t, open.File("a", clean), open.File("b", clean)).Replay().Steps, want.Steps)
	}
}

func TestACutDocumentKeepsItsWholeMessages(t *testing.T) {
	for _, name := range sample.Names(t, "agents/*.saved.json") {
		var oneLine bytes.Buffer
		json.Compact(&oneLine, sample.Read(t, name))
		for _, whole := range [][]byte{sample.Read(t, name), oneLine.Bytes()} {
			want := open.Bytes(t, whole)
			for cut := len(whole) / 2; cut < len(whole); cut += len(whole) / 23 {
				r := open.Bytes(t, whole[:cut])
				got, err := r.Body(r.Replay().Outcome.Request.Step + 3)
				body, _ := want.Body(r.Replay().Outcome.Request.Step + 3)
				sample.Equal(t, fmt.Sprint(got, err), fmt.Sprint(body, nil))
				sample.Contains(t, fmt.Sprint(r.Replay().Notices), "cut or damaged")
			}
		}
	}
}

func TestWordsAndOutputInPiecesAreOneBody(t *testing.T) {
	for name, want := range map[string]string{
		"agents/codex-old-slow.saved.jsonl": "starting\n\n> test", "agents/cursor-made-up.stream.jsonl": "A plan first.", "agents/gemini-old-checkout.stream.jsonl": "and both tests pass.",
	} {
		r := open.Samples(t, name)
		matches, _ := r.Search(want, 1, len(r.Replay().Steps))
		sample.Equal(t, len(matches), 1)
	}
}

func TestACodexPlanIsReadOnlyWhereItIsSure(t *testing.T) {
	for script, want := range map[string]string{
		"await tools.update_plan({ plan: [{ step: 'it\\'s', status: `pending`, },], }) // done": "Created #1 it's",
		"await tools.update_plan({ plan: names.map(toStep) })":                                  "cannot be read",
		"if (ok) await tools.update_plan({ plan: [] })":                                         "cannot be read",
	} {
		s := new(sample.Script)
		for _, payload := range []sample.M{{"type": "custom_tool_call", "name": "exec", "input": script}, {"type": "custom_tool_call_output", "output": "Script completed\nOutput:\n"}} {
			payload["call_id"] = "a"
			s.Add(sample.M{"type": "response_item", "timestamp": "2026-01-02T03:04:05Z", "payload": payload})
		}
		sample.Contains(t, open.Bytes(t, s.Bytes()).Replay().Steps[0].Title, want)
	}
}

func TestCallsThatAreNotUnderstoodGetANotice(t *testing.T) {
	r := open.Bytes(t, []byte(`{"type":"item.completed","item":{"id":"1","type":"teleport","command":"make"}}`))
	sample.Contains(t, fmt.Sprint(r.Replay().Notices), "At 1 step the transcript was not understood")
}

func TestCopilotsListIsFollowedAcrossFilesAndDoubtedAfterALoss(t *testing.T) {
	lines := strings.SplitAfter(string(sample.Read(t, "agents/copilot-statements.saved.jsonl")), "\n")
	at := func(parts ...string) int {
		return slices.IndexFunc(lines, func(line string) bool {
			return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) })
		})
	}
	listIn := func(files ...[]string) string {
		var opened []run.File
		for i, file := range files {
			opened = append(opened, open.File(fmt.Sprint(i), []byte(strings.Join(file, ""))))
		}
		o := open.Files(t, opened...).Replay().Outcome
		return fmt.Sprint(o.Done, " of ", o.Total, ", uncertain from ", o.UncertainFrom)
	}
	change, listing := at("execution_complete", "CASE id"), at("assistant.message", "SELECT id")
	sample.Equal(t, listIn(lines[:change+1], lines[change+1:listing]), "3 of 5, uncertain from 0")
	lines[change] = lines[change][:50] + "\n"
	sample.Equal(t, listIn(lines[:listing]), "1 of 5, uncertain from 4")
	lines[change-1] = ""
	sample.Equal(t, listIn(lines), "3 of 5, uncertain from 0")
}
