package run_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// A truth is Claude Code's own task store, at the end and after some calls.
type truth struct {
	Final       []sample.M
	Total       *int
	Fields      []string
	Checkpoints []struct {
		After []string
		Tasks []sample.M
	}
}

func stem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem
}

// comparable keeps what a truth file knows of the current tasks.
func (tr *truth) comparable(tasks []sample.M, hasIDs bool) (rows []string) {
	fields := []string{"subject", "activeForm", "status"}
	if hasIDs {
		fields = append(fields, "id", "description", "owner", "blocks", "blockedBy", "metadata")
	}
	for _, task := range tasks {
		row := ""
		for _, field := range fields {
			if list, ok := task[field].([]any); ok {
				slices.SortFunc(list, func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
			}
			value := fmt.Sprint(task[field])
			if !slices.Contains([]string{"<nil>", "", "[]", "map[]"}, value) && (tr.Fields == nil || slices.Contains(tr.Fields, field)) {
				row += field + "=" + value + " "
			}
		}
		if task["removed"] == nil && task["list"] == nil {
			rows = append(rows, row)
		}
	}
	return rows
}

func (tr *truth) check(t *testing.T, r *replay.Replay, want []sample.M) {
	t.Helper()
	var got []sample.M
	data, _ := json.Marshal(replay.WithIDs(r.StatesAt(len(r.Steps))))
	json.Unmarshal(data, &got)
	hasIDs := len(want) == 0 || want[0]["id"] != nil
	sample.Equal(t, tr.comparable(got, hasIDs), tr.comparable(want, hasIDs))
}

func cutAfter(transcript []byte, calls []string) []byte {
	end, at := 0, 0
	for line := range bytes.Lines(transcript) {
		at += len(line)
		var record struct{ Type string }
		answers := slices.ContainsFunc(calls, func(id string) bool { return bytes.Contains(line, []byte(`"tool_use_id":"`+id+`"`)) })
		if answers && json.Unmarshal(line, &record) == nil && record.Type == "user" {
			end = at
		}
	}
	return transcript[:end]
}

func TestListsAreClaudeCodesOwn(t *testing.T) {
	for _, names := range sample.Runs(t) {
		if _, err := os.Stat(sample.Path(stem(names[0]) + ".truth.json")); err != nil || strings.HasPrefix(names[0], "agents/") {
			continue // it has only a golden, or is another agent's
		}
		t.Run(names[0], func(t *testing.T) {
			var tr truth
			if err := json.Unmarshal(sample.Read(t, stem(names[0])+".truth.json"), &tr); err != nil {
				t.Fatal(err)
			}
			r := open.Samples(t, names...).Replay()
			tr.check(t, r, tr.Final)
			if tr.Total != nil {
				sample.Equal(t, len(slices.DeleteFunc(r.Tasks, func(t replay.Task) bool { return t.List != "" })), *tr.Total)
			}
			for _, point := range tr.Checkpoints {
				if len(names) == 1 && path.Ext(names[0]) == ".jsonl" {
					tr.check(t, open.Bytes(t, cutAfter(sample.Read(t, names[0]), point.After)).Replay(), point.Tasks)
				}
			}
		})
	}
}
