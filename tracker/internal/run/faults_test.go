package run_test

// Inputs from bug reports and the SDK's declarations, each with what its user expects.

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"slices"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func fault(t *testing.T, name string) *replay.Replay { return open.Path(t, "faults/"+name).Replay() }

func titles(r *replay.Replay, wanted func(replay.Step) bool) (all []string) {
	for _, s := range r.Steps {
		if wanted(s) {
			all = append(all, s.Title)
		}
	}
	return all
}

func TestEndingsAreReadAsRecorded(t *testing.T) {
	for name, want := range map[string]replay.Ending{
		"both-session-keys": replay.Unrecorded, "get-session-messages": replay.Unrecorded, "cut-second-turn": replay.CutOff,
		"ending-interrupt": replay.Interrupted, "ending-hook_stopped": replay.Interrupted,
	} {
		r := fault(t, name+".jsonl")
		sample.Equal(t, r.Outcome.Ending, want)
		sample.Equal(t, slices.ContainsFunc(r.Findings, func(f replay.Finding) bool { return f.Kind == "stopped-early" }), want != replay.Unrecorded)
		sample.Lacks(t, fmt.Sprint(r.Steps, r.Findings), "ede_diagnostic")
	}
}

func TestAnActionsShortLogNamesTheSetting(t *testing.T) {
	_, err := open.Try(open.File("log", sample.Read(t, "faults/action-default-log.jsonl")))
	sample.Contains(t, fmt.Sprint(err), "show_full_output")
}

func TestACallThatNeverRanIsRefusedNotFailed(t *testing.T) {
	failed := func(tool, text string) sample.Call { return sample.Call{Tool: tool, Text: text, IsError: true} }
	s := new(sample.Script).Do(failed("Edit", "The user doesn't want to proceed with this tool use."), failed("WebFetch", "Not here"), failed("WebFetch", "404"),
		failed("TaskUpdate", "<tool_use_error>Cancelled: parallel tool call Bash(x) errored</tool_use_error>"))
	s.Add(sample.M{"type": "result", "subtype": "success", "permission_denials": []sample.M{{"tool_use_id": "call2"}}})
	r := open.Bytes(t, s.Bytes()).Replay()
	sample.Equal(t, []replay.Fault{r.Steps[0].Fault, r.Steps[1].Fault, r.Steps[2].Fault}, []replay.Fault{replay.Refused, replay.Refused, replay.Failed})
	sample.Equal(t, r.Findings, nil)
	refused := func(s replay.Step) bool { return s.Fault == replay.Refused }
	sample.Equal(t, titles(fault(t, "denied-by-host.jsonl"), refused), []string{"git push"})
	sample.Equal(t, titles(fault(t, "edit-staged.jsonl"), refused), []string{"a.txt"})
}

func TestEveryPromptIsShownOnce(t *testing.T) {
	run := open.Path(t, "faults/queued-removed.jsonl")
	prompts := titles(run.Replay(), func(s replay.Step) bool { return s.Kind == replay.PromptStep })
	sample.Equal(t, prompts, []string{"Run the slow tests", "skip the browser suite", "now lint", "leave the docs alone"})
	body, _ := run.Body(7)
	sample.Equal(t, body.Text, "leave the docs alone")

	enqueue, remove := sample.M{"type": "queue-operation", "operation": "enqueue", "content": "stop"}, sample.M{"type": "queue-operation", "operation": "remove"}
	attached := sample.M{"type": "attachment", "attachment": sample.M{"type": "queued_command", "prompt": "stop"}}
	for _, s := range []*sample.Script{new(sample.Script).Add(enqueue).Add(remove).Add(attached), new(sample.Script).Add(enqueue).Add(attached).Add(remove)} {
		sample.Equal(t, len(open.Bytes(t, s.Bytes()).Replay().Steps), 1)
	}
}

func TestRewoundStepsAreMarked(t *testing.T) {
	rewound := titles(fault(t, "rewind-branch.jsonl"), func(s replay.Step) bool { return s.Rewound })
	sample.Equal(t, rewound, []string{"Store carts in Redis", "redis.js", "Carts are in Redis."})
}

func TestEveryCallHasATitle(t *testing.T) {
	calls := func(s replay.Step) bool { return s.Tool != "" }
	sample.Equal(t, titles(fault(t, "empty-titles.jsonl"), calls), []string{"Should coupons stack?", "Add coupon codes", `id: "SHOP-7"`})
	sample.Equal(t, titles(open.Bytes(t, new(sample.Script).Do(sample.Call{Tool: "EnterPlanMode", Input: sample.M{}}).Bytes()).Replay(), calls), []string{"enter plan mode"})
}

func TestALongOutputIsReadFromItsFile(t *testing.T) {
	whole, _ := open.Path(t, "faults/persisted-output").Body(2)
	part, _ := open.Samples(t, sample.Names(t, "faults/persisted-output/*.jsonl")...).Body(2)
	sample.Contains(t, whole.Output, "SUMMARY 200 passed")
	sample.Contains(t, part.Output, "ok 1 cart case", "tool-results/b1x.txt")
	sample.Lacks(t, whole.Output+part.Output, "<persisted-output>")
}

func TestAWorkflowsAgentsStandUnderItsCall(t *testing.T) {
	r := fault(t, "workflow-nested")
	sample.Equal(t, r.Agents, []replay.Agent{{ID: "a0000000000000001", Name: "Fix cart 1", Step: 4}, {ID: "a0000000000000002", Name: "Fix cart 2", Step: 4}})
	sample.Equal(t, r.Steps[3].Title, "Fix both carts")
	sample.Equal(t, r.Notices, nil)
}

func TestAJobIsOneJobWithItsLatestOutcome(t *testing.T) {
	for name, want := range map[string]string{"agent-remote": "running ", "job-resumed": "failed second run crashed", "stop-by-name": "stopped Check links"} {
		jobs := fault(t, name+".jsonl").Jobs
		sample.Equal(t, fmt.Sprint(len(jobs), " ", jobs[0].Status, " ", jobs[0].Summary), "1 "+want)
	}
}

func TestRarerRecordsAreRead(t *testing.T) {
	sample.Equal(t, fault(t, "write-too-large-to-diff.jsonl").Steps[0].Added, 3)
	sample.Equal(t, fault(t, "reset-python.jsonl").Tasks[0].Revisions[1].Removed, replay.Cleared)
	advice, _ := open.Path(t, "faults/advisor-python.jsonl").Body(1)
	sample.Equal(t, advice.Output, "Looks right")
}

func TestALogsPrefixCanLookLikeJSON(t *testing.T) {
	clean := sample.Read(t, "recorded/checkout.stream.jsonl")
	for _, prefix := range []string{`[worker "a":1] `, `level=info "msg": `, `"stream":"stdout","line":`} {
		var logged []byte
		for line := range bytes.Lines(clean) {
			logged = append(append(logged, prefix...), line...)
		}
		sample.Equal(t, open.Bytes(t, logged).Replay(), open.Bytes(t, clean).Replay())
	}
}

func TestAnArchiveIsNamed(t *testing.T) {
	var packed bytes.Buffer
	transcript, zipped := sample.Read(t, "recorded/checkout.stream.jsonl"), gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	archive.WriteHeader(&tar.Header{Name: "run.jsonl", Size: int64(len(transcript))})
	archive.Write(transcript)
	archive.Close()
	zipped.Close()
	_, err := open.Try(open.File("runs.tar.gz", packed.Bytes()))
	sample.Equal(t, fmt.Sprint(err), "runs.tar.gz is a tar archive (unpack it first), not a transcript")
}

func TestSkippedLinesAreCountedPastThoseListed(t *testing.T) {
	s := new(sample.Script)
	for range 600 {
		s.Reply("a").WriteString("noise\n")
	}
	lines := 0
	for _, n := range open.Bytes(t, s.Bytes()).Replay().Notices {
		lines += cmp.Or(n.Lines, min(n.Line, 1))
	}
	sample.Equal(t, lines, 600)
}

func TestDamageIsNotBlamedOnTheModel(t *testing.T) {
	const cut = `{"type":"assistant","message":{"content":"cu` + "\n"
	s := new(sample.Script).Plan("a", "b")
	s.WriteString(cut)
	findings := open.Bytes(t, s.Do(sample.Set("1", "completed")).End("success").Bytes()).Replay().Findings
	sample.Equal(t, len(findings), 1)
	sample.Contains(t, findings[0].Message, "a damaged record may have changed that")
	sample.Contains(t, fmt.Sprint(open.Bytes(t, append([]byte(cut), new(sample.Script).Reply("a").Bytes()...)).Replay().Notices), "may have held one")
}
