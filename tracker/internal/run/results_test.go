package run_test

import (
	"bytes"
	"slices"
	"strconv"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestAResultBeforeItsCallOutlivesItsBytes(t *testing.T) {
	start, edit := sample.Set("1", "in_progress"), sample.Write("a.go", "x\n")
	start.Structured["statusChange"] = sample.M{"from": "pending", "to": "completed"}
	edit.Structured = sample.M{"structuredPatch": []sample.M{{"lines": []string{"+a", "+b", "-c"}}}}
	same := sample.Write("b.go", "x\n")
	same.Structured = sample.M{"type": "update", "originalFile": same.Input["content"]}
	rename := sample.Update("1", sample.M{"title": "Ship"})
	rename.Structured["updatedFields"] = []string{"subject"}

	lines := slices.Collect(bytes.Lines(new(sample.Script).Plan("Build").Do(edit, same, rename, start).Bytes()))
	live := open.Live()
	for i := range lines {
		swapped := slices.Clone(lines[i^1])
		live.Push(swapped)
		clear(swapped)
	}
	steps, task := live.Replay().Steps, live.Tasks()[0]
	sample.Equal(t, []int32{steps[1].Added, steps[1].Removed, steps[2].Added}, []int32{2, 1, 0})
	sample.Equal(t, task.Subject, "Ship")
	sample.Equal(t, task.Status, replay.Completed)
}

func TestAStructuredResultThatIsNoObjectLeavesItToTheText(t *testing.T) {
	for _, odd := range []any{"text", []int{1}, 7, nil} {
		s := new(sample.Script)
		call := sample.M{"type": "tool_use", "id": "c", "name": "Agent", "input": sample.M{"description": "Look"}}
		result := sample.M{"type": "tool_result", "tool_use_id": "c", "content": "Async agent launched.\nagentId: a1"}
		s.Add(sample.M{"type": "assistant", "message": sample.M{"content": []sample.M{call}}})
		s.Add(sample.M{"type": "user", "message": sample.M{"content": []sample.M{result}}, "tool_use_result": odd})
		sample.Equal(t, open.Bytes(t, s.Bytes()).Replay().Jobs, []replay.Job{{ID: "a1", Description: "Look", Status: "running", Started: 2}})
	}
}

func TestEachNotificationEndsItsJobAndKeepsItsReport(t *testing.T) {
	notification := func(id, status string) string {
		return "<task-notification><task-id>" + id + "</task-id><result>Report \"" + id + "\"</result><status>" + status + "</status></task-notification>"
	}
	content := strconv.Quote(notification("a", "completed") + notification("b", "failed"))
	run := open.Bytes(t, []byte(`{"type":"user","message":{"content":`+content+`}}`))
	sample.Equal(t, run.Replay().Jobs, []replay.Job{
		{ID: "a", Status: "completed", Started: 1, Ended: 1}, {ID: "b", Status: "failed", Started: 2, Ended: 2},
	})
	sample.Equal(t, bodies(t, run)[0].Text, `Report "a"`)
}
