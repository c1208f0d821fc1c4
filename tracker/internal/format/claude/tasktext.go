package claude

import (
	"cmp"
	"regexp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
)

// The task tools' results as text, which is all that subagents and older
// streams record.

// optionalDetails matches the lines that may follow a task's status.
const optionalDetails = `(?:\nDescription: (.*?))?(?:\nBlocked by: (#[^\n]*))?(?:\nBlocks: (#[^\n]*))?`

var (
	createdText  = regexp.MustCompile(`(?s)^\s*Task #(\S+) created successfully(?:: (.*))?`)
	updatedText  = regexp.MustCompile(`(?s)^\s*Updated task #(\S+) ?([^\n]*)(.*)`)
	detailsText  = regexp.MustCompile(`(?s)^\s*Task #(\S+): (.*?)\nStatus: (\w+)` + optionalDetails + `\n*$`)
	listingEntry = regexp.MustCompile(`(?m)^#(\S+) \[(pending|in_progress|completed)\] ?`)
	blockedBy    = regexp.MustCompile(` \[blocked by (#[^\]\n]*)\]$`)
	hookFeedback = regexp.MustCompile(`^[\w:]+ hook (?:feedback|error):\s*(?:\[[^\n]*?\]: )?`)
	inputIssues  = regexp.MustCompile(`^InputValidationError: (?:\w+ failed due to the following issues?:\n)?`)
)

func parseCreated(s string) (id, subject string, ok bool) {
	if m := createdText.FindStringSubmatch(s); m != nil {
		return m[1], m[2], true
	}
	return "", "", false
}

func parseUpdated(s string) (id string, fields []string, remark string, ok bool) {
	m := updatedText.FindStringSubmatch(s)
	if m == nil {
		return "", nil, "", false
	}
	if rest := strings.TrimSpace(m[3]); strings.HasPrefix(rest, "No dependency") {
		remark = rest
	}
	return m[1], append([]string{}, strings.Fields(strings.ReplaceAll(m[2], ",", " "))...), remark, true
}

func parseDetails(s string) (event.Task, bool) {
	m := detailsText.FindStringSubmatch(s)
	if m == nil {
		return event.Task{}, false
	}
	t := event.Task{ID: m[1], Subject: &m[2], Status: statusOf(m[3])}
	t.BlockedBy, t.Blocks = references(m[5]), references(m[6])
	if m[4] != "" {
		t.Description = &m[4]
	}
	return t, true
}

func parseListing(s string) (tasks []event.Task, ok bool) {
	s = strings.TrimSpace(s)
	entries := listingEntry.FindAllStringSubmatchIndex(s, -1)
	if len(entries) == 0 || entries[0][0] != 0 {
		return nil, s == "No tasks found"
	}
	for i, at := range entries {
		end := len(s)
		if i+1 < len(entries) {
			end = entries[i+1][0]
		}
		t := event.Task{ID: strings.Clone(s[at[2]:at[3]]), Status: statusOf(s[at[4]:at[5]])}
		line := strings.Clone(strings.TrimRight(s[at[1]:end], "\r\n"))
		if m := blockedBy.FindStringSubmatch(line); m != nil {
			line, t.BlockedBy = strings.TrimSuffix(line, m[0]), references(m[1])
		}
		t.Refine = func(subject string) event.Task { return listed(line, subject) }
		tasks = append(tasks, t)
	}
	return tasks, true
}

// listed takes what a line of a listing can be trusted for. Brackets at its end
// are an owner only if the subject is known to stop before them.
func listed(line, subject string) event.Task {
	if subject == "" {
		return event.Task{Subject: &line}
	}
	if rest, ok := strings.CutPrefix(line, subject+" ("); ok && strings.HasSuffix(rest, ")") {
		return event.Task{Owner: new(strings.TrimSuffix(rest, ")"))}
	}
	return event.Task{}
}

// references reads "#1, #2".
func references(s string) (ids []string) {
	for word := range strings.FieldsSeq(s) {
		ids = append(ids, strings.Trim(word, "#,"))
	}
	return ids
}

func withoutErrorTags(s string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(s), "<tool_use_error>"), "</tool_use_error>")
}

// refusalReason returns the part of a refusal that says why.
func refusalReason(s string) string {
	s = strings.TrimPrefix(withoutErrorTags(s), "Error: ")
	s = hookFeedback.ReplaceAllString(s, "")
	invalid := inputIssues.MatchString(s)
	s, _, _ = strings.Cut(inputIssues.ReplaceAllString(s, ""), "\n\n")
	var issues []struct{ Path []any }
	if invalid && len(s) < 1<<14 && strings.HasPrefix(s, "[") && rawjson.Decode([]byte(s), &issues) && len(issues) > 0 {
		field := "input"
		for _, part := range issues[0].Path {
			if name, ok := part.(string); ok {
				field = name
			}
		}
		return "invalid " + field
	}
	if invalid {
		s = strings.ReplaceAll(s, "\n", "; ")
	}
	return cmp.Or(strings.TrimSpace(s), "no reason was given")
}
