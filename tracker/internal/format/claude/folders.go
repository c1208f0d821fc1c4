package claude

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"taskreplay/tracker/internal/format"
)

// Where Claude Code keeps the files of a session.

// agentInName returns the id in a name like agent-ID.meta.json.
func agentInName(name string) (string, bool) {
	id, _, _ := strings.Cut(path.Base(strings.ReplaceAll(name, `\`, "/")), ".")
	return strings.CutPrefix(id, "agent-")
}

var notAlphanumeric = regexp.MustCompile(`[^a-zA-Z0-9]`)

// subagentFolder returns where Claude Code saves the subagents of the session.
func (r *reader) subagentFolder() string {
	project := cmp.Or(notAlphanumeric.ReplaceAllString(r.cwd, "-"), "PROJECT")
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
		strings.Contains(name, "/workflows/") && (base == "journal.jsonl" || extension == ".js" || strings.HasPrefix(base, "wf_") && extension == ".json"):
		return format.Clutter
	}
	return format.Candidate
}
