package claude

import (
	"cmp"
	"path"
	"strings"

	"taskreplay/tracker/internal/format"
)

// Where Claude Code keeps the files of a session.

// agentInName returns the id in a name like agent-ID.meta.json.
func agentInName(name string) (string, bool) {
	id, _, _ := strings.Cut(path.Base(strings.ReplaceAll(name, `\`, "/")), ".")
	return strings.CutPrefix(id, "agent-")
}

// subagentFolder returns where Claude Code saves the subagents of the session.
func (r *reader) subagentFolder() string {
	project := cmp.Or(format.Dashed(r.cwd), "PROJECT")
	return "~/.claude/projects/" + project + "/" + cmp.Or(r.base.Session, "ID") + "/subagents/"
}

// workflowInName returns the run id in a name like workflows/ID/agent-1.jsonl.
func workflowInName(name string) string {
	folder := path.Dir(strings.ReplaceAll(name, `\`, "/"))
	if id := path.Base(folder); strings.HasPrefix(id, "wf_") || path.Base(path.Dir(folder)) == "workflows" {
		return id
	}
	return ""
}

func (Format) RoleOf(name string) format.Role {
	switch base, extension := path.Base(name), path.Ext(name); {
	case strings.Contains(name, "/tool-results/") && extension != ".jsonl":
		return format.Attachment
	case extension == ".md" && strings.Contains(name, "memory/"), base == "sessions-index.json",
		strings.Contains(name, "/workflows/") && isWorkflowState(base, extension):
		return format.Clutter
	}
	return format.Candidate
}

const (
	subagents   = "subagents"
	attachments = "tool-results"
)

var layout = format.Layout{
	Subagents: subagents, Attachments: attachments, Description: ".meta.json",
	Compact: true, Haunts: haunts, SharesIDs: true,
}

func haunts(t format.Transcript) (found []format.Haunt) {
	stem := format.Stem(t.Path)
	if _, isAgent := agentInName(t.Path); isAgent || t.Stream || stem == "" || strings.HasSuffix(stem, "/") {
		return nil // a stream holds its subagents' work itself
	}
	// The folders of run.old.jsonl may be those of run.jsonl, so their files have to name the session.
	own := format.Unpacked(t.Path) == stem+".jsonl"
	// The first is Claude Code's own. People use the others when they copy a session elsewhere.
	for _, joint := range []string{"/", ".", "-"} {
		found = append(found, format.Haunt{Folder: stem + joint + subagents, Depth: 4, Own: own})
	}
	isAgents := func(name string) bool { return strings.HasPrefix(name, "agent-") }
	return append(found,
		format.Haunt{Folder: path.Join(stem, attachments), Depth: 4, Own: true},
		// Older versions keep subagents beside the sessions.
		format.Haunt{Folder: path.Dir(t.Path), Admits: isAgents, Keys: []string{"sessionId"}},
	)
}

// isWorkflowState reports whether a file in a workflow's folder is its journal, its script or its saved state.
func isWorkflowState(base, extension string) bool {
	return base == "journal.jsonl" || extension == ".js" || strings.HasPrefix(base, "wf_") && extension == ".json"
}
