package claude

import (
	"bytes"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// What Claude Code and its hooks tell the model in the user's place.

// isNotification reports whether a tag is that of the news of a job: task-, agent- or bash-notification.
func isNotification(tag string) bool { return strings.HasSuffix(tag, "-notification") }

var injected = text.Pattern(`^(?:Operation (?:stopped|blocked) by hook|\w+(?::\w+)? hook (?:feedback|error|blocking)|` +
	`\w+ operation blocked by hook|This session is being continued from a previous|` +
	`Caveat: The messages below were generated|<[\w-]*hook[\w-]*>|<user-memory-input>)`)

// isInjected reports whether a message is one that older versions did not mark as their own.
func isInjected(s string) bool { return injected().MatchString(s[:min(len(s), 80)]) }

// notification reads the text in which a saved transcript ends background jobs.
func (r *reader) notification(s string) {
	tag := leadingTag(s)
	idTag := strings.Replace(strings.TrimSuffix(tag, "-notification"), "bash", "shell", 1) + "-id"
	for part := range strings.SplitSeq(s, "</"+tag+">") {
		id, status := between(part, "<"+idTag+">", "</"+idTag+">"), jobEnding(between(part, "<status>", "</status>"))
		if id != "" && status != "" {
			r.job(event.Job{ID: strings.Clone(id), Status: status, Summary: between(part, "<summary>", "</summary>")})
		}
	}
}

// withoutReports decodes a JSON string. From notifications it first cuts the
// subagents' reports, which are long and only part of a step's body.
func withoutReports(value []byte) string {
	if !bytes.HasPrefix(value, []byte(`"<task-notification>`)) {
		return rawjson.String(value)
	}
	var kept []byte
	for {
		before, rest, _ := bytes.Cut(value, []byte("<result>"))
		_, after, closed := bytes.Cut(rest, []byte("</result>"))
		if !closed {
			return rawjson.String(append(kept, value...))
		}
		kept, value = append(kept, before...), after
	}
}

// jobEnding returns how a job ended, or "" for any other status.
func jobEnding(status string) replay.JobStatus {
	switch status {
	case "completed":
		return replay.JobCompleted
	case "failed":
		return replay.JobFailed
	case "stopped", "killed":
		return replay.JobStopped
	}
	return ""
}
