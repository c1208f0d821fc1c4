package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func write(t *testing.T, name, content string) {
	os.MkdirAll(filepath.Dir(name), 0o777)
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

const change = `--- a/src/cart.js
+++ b/src/cart.js
@@ -1,4 +1,4 @@
 export function total(items) {
   const sum = items.reduce((n, item) => n + item.price * item.count, 0);
-  return sum;
+  return sum * 0.9;
 }
`

func TestEachAgentsFolderServesRunsLastAndReview(t *testing.T) {
	for path, name := range map[string]string{
		".copilot/session-state/s/events.jsonl":                      "copilot-rough.saved.jsonl",
		".pi/agent/sessions/--shop--/s.jsonl":                        "pi-rough.saved.jsonl",
		".qwen/projects/shop/chats/s.jsonl":                          "qwen-rough.saved.jsonl",
		".config/Code/User/workspaceStorage/ab/chatSessions/s.jsonl": "vscode-made-up-rough.saved.jsonl",
	} {
		t.Run(name, func(t *testing.T) {
			homeWith(t, map[string]string{path: "agents/" + name})
			sample.Equal(t, rowsOf(t)[0].Producer, name[:strings.Index(name, "-")])
			sample.Contains(t, command(t, nil, "summary", "--last").out, "1 failed")
			sample.Contains(t, command(t, []byte(change), "review", "--json", "--patch", "-").out, filepath.Base(path))
		})
	}
}

func TestOpenCodesStoreIsLikeAFolder(t *testing.T) {
	home := homeWith(t, nil)
	path := filepath.Join(home, ".local/share/opencode/opencode.db")
	write(t, path, string(sample.Read(t, "store/opencode.db")))
	sample.Contains(t, command(t, nil, "summary", path).out, "1 of 3 done")

	database, _ := sql.Open("sqlite", path)
	defer database.Close()
	database.Exec(`UPDATE session SET directory = ?`, filepath.Join(home, "shop"))
	database.Exec(`INSERT INTO session (id, project_id, slug, directory, title, version, time_created, time_updated)
		VALUES ('ses_other', '', '', '/other', '', '', 0, 0);
		INSERT INTO message VALUES ('msg_z', 'ses_other', 0, 0, '{"role":"user"}');
		INSERT INTO part VALUES ('prt_z', 'msg_z', 'ses_other', 0, 0, '{"type":"text","text":"Tidy up"}')`)
	sample.Contains(t, command(t, nil, "summary", path).errOut, "2 conversations", filepath.Join(path, "ses_other"))
	sample.Contains(t, command(t, nil, "summary", rowsOf(t, "--grep", "tidy")[0].Path).out, "Tidy up")
	sample.Contains(t, command(t, nil, "summary", "--last").out, "1 of 3 done")
	sample.Contains(t, command(t, []byte(change), "review", "--json", "--patch", "-").out, "ses_d3e8")
	for want, args := range map[string][]string{
		"has no session ses_none": {"summary", filepath.Join(path, "ses_none")},
		"choose another name":     {"export", "--last", "--format", "json", "-o", path},
		"cannot watch":            {"tasks", "--follow", "--last"},
	} {
		sample.Contains(t, command(t, nil, args...).errOut, want)
	}
}

func TestAFolderOfTrialsHasARowForEach(t *testing.T) {
	job := t.TempDir()
	trial := func(name, file, content string) { write(t, filepath.Join(job, name, "agent", file), content) }
	copyOf := func(name string) string { return string(sample.Read(t, name)) }
	terminus := func(more, command string) string {
		return fmt.Sprintf(`{"schema_version":"ATIF-v1.7","session_id":"SAME","agent":{"name":"terminus-2"},%s"steps":[`+
			`{"source":"agent","tool_calls":[{"function_name":"bash_command","arguments":{"keystrokes":%q}}]}]}`, more, command)
	}
	trial("one", "trajectory.json", terminus(`"continued_trajectory_ref":"trajectory.cont-1.json",`, "mkdir first"))
	trial("one", "trajectory.cont-1.json", terminus("", "mkdir second"))
	trial("one", "trajectory.subagent-1.json", terminus("", "mkdir third"))
	trial("one", "trajectory.summarization-1-summary.json", terminus("", "mkdir never"))
	trial("two", "trajectory.json", terminus("", "ls"))
	trial("three", "trajectory.json", copyOf("agents/atif-opencode-checkout.stream.json"))
	trial("four", "trajectory.json", copyOf("agents/atif-codex-rough.saved.json"))
	// Harbor also keeps the agent's own file, which tells more.
	trial("five", "trajectory.json", copyOf("agents/atif-claude-overclaim.saved.json"))
	trial("five", "sessions/s.jsonl", copyOf("recorded/overclaim.saved.jsonl"))

	var rows []string
	for _, row := range rowsOf(t, job) {
		rows = append(rows, fmt.Sprint(row.Producer, " ", row.Agent(), " ", row.Prompts, " ", row.Title[:3]))
	}
	sample.Equal(t, slices.Sorted(slices.Values(rows)), []string{
		"atif codex 1 The", "atif opencode 1 thr", "atif terminus-2 1 one", "atif terminus-2 1 two", "claude-code claude-code 1 Fix",
	})
	sample.Equal(t, len(rowsOf(t, job, "--agent", "terminus-2")), 2)
	sample.Contains(t, command(t, nil, "stats", job).out, "terminus-2", "opencode")

	first := filepath.Join(job, "one/agent/trajectory.json")
	whole := command(t, nil, "export", "--format", "json", first)
	_, afterFirst, _ := strings.Cut(whole.out, "mkdir first")
	sample.Contains(t, afterFirst, "mkdir second", "mkdir third")
	sample.Lacks(t, whole.out+whole.errOut, "mkdir never", "Open the two together", "different sessions")
	sample.Contains(t, command(t, nil, "summary", "--alone", first).errOut, "goes on in the next file")
}
