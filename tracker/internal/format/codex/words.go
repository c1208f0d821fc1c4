package codex

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// said returns the words that a record holds, and their kind of step, which is empty if it holds none.
func (p *payload) said() (replay.StepKind, string) {
	it := p.subject()
	parts := slices.Concat(textsOf(it.Content), textsOf(it.Message), []string{it.Text})
	if plan := p.proposedPlan(); plan != "" {
		return replay.ReplyStep, plan
	}
	switch cmp.Or(p.Role, it.Type) {
	case "user_message", "UserMessage", "user":
		if strings.Join(parts, "") == "" {
			return replay.PromptStep, "(an attachment)"
		}
		return replay.PromptStep, typed(parts)
	case "agent_message", "AgentMessage", "assistant", "Plan":
		return replay.ReplyStep, strings.Join(parts, "")
	case "agent_reasoning", "Reasoning":
		return replay.ThinkingStep, strings.Join(it.Summary, "\n\n") + strings.Join(parts, "")
	}
	return "", ""
}

// proposedPlan returns the plan in what the model wrote in Plan mode. As a rule, an item has told it already.
func (p *payload) proposedPlan() string {
	if p.Role != "assistant" {
		return ""
	}
	_, rest, _ := strings.Cut("\n"+strings.Join(textsOf(p.Content), ""), "\n<proposed_plan>")
	plan, _, _ := strings.Cut(rest, "</proposed_plan>")
	return strings.TrimSpace(plan)
}

// words reads a record, and reports whether it is one of those that hold words.
func (r *reader) words(p *payload) bool {
	step, prose := p.said()
	t, kind := &r.turn, p.subject().Type
	if step == "" || strings.TrimSpace(prose) == "" {
		return step != ""
	}
	said := string(step) + strings.TrimSpace(prose)
	if said == t.lastSaid && kind != t.lastType {
		t.lastSaid = "" // some versions have both an event and an item
		return true
	}
	t.lastSaid, t.lastType = said, kind
	r.release()
	r.thread.itemized = r.thread.itemized || kind == "UserMessage"
	t.delivered = t.delivered || kind == "Plan" || p.proposedPlan() != ""
	mayBeCompacting := r.ended && t.open && !t.prompted && !t.reviewing && !t.delivered && r.Agent.ID == ""
	switch {
	case step == replay.PromptStep:
		r.Turn, r.ended, t.prompted = "", false, true
		r.Say(step, prose)
	case mayBeCompacting && t.compacted && prose == "Compact task completed":
	case mayBeCompacting && step == replay.ReplyStep:
		then := r.Emitter
		t.held = func() { then.Say(step, prose) }
	default:
		r.ended, t.modelSpoke = false, true
		r.Say(step, prose)
	}
	return true
}

// release says a reply that was held, since no compaction followed it.
func (r *reader) release() {
	if say := r.turn.held; say != nil {
		r.turn.held, r.ended = nil, false
		say()
	}
}

// injectedTags are those of the blocks that Codex, its editors and its hooks add to the user's side.
var injectedTags = strings.Fields(`environment_context user_instructions INSTRUCTIONS subagent_notification
	turn_aborted hook_prompt hook_context user_shell_command user_action skill skills_instructions goal_context
	codex_internal_context recommended_plugins in-app-browser-context ide_context image`)

var (
	openingTag     = text.Pattern(`^(?:# AGENTS\.md instructions.*\s*)?<([\w-]+)[^>]*>`)
	editorsHeading = text.Pattern(`^#+ (?:Context from my IDE|Files? (?:mentioned|pasted)|In app browser|` +
		`Selected text|(?:Diff|Browser) comments|Review findings|Applications mentioned|My request)`)
	requestHeading = text.Pattern(`(?m)^## My request(?: for Codex)?:\s*`)
)

// typed returns what the person wrote, of the parts of a message from the user's side.
func typed(parts []string) string {
	var kept []string
	for _, part := range parts {
		if part = withoutInjected(part); part != "" {
			kept = append(kept, part)
		}
	}
	prompt := strings.Join(kept, "\n")
	if found := requestHeading().FindAllStringIndex(prompt, -1); found != nil && editorsHeading().MatchString(prompt) {
		// The last, since a selection can quote one. With no words after it, the attachments are the request.
		return cmp.Or(strings.TrimSpace(prompt[found[len(found)-1][1]:]), prompt)
	}
	return prompt
}

func withoutInjected(part string) string {
	for {
		part = strings.TrimSpace(part)
		tag := openingTag().FindStringSubmatch(part)
		if tag == nil || !slices.Contains(injectedTags, tag[1]) {
			return part
		}
		_, rest, closed := strings.Cut(part, "</"+tag[1]+">")
		if !closed {
			return part
		}
		part = rest
	}
}

func between(s, opening, closing string) string {
	_, rest, _ := strings.Cut(s, opening)
	inside, _, _ := strings.Cut(rest, closing)
	return strings.TrimSpace(inside)
}

// context reads what Codex tells the model in the user's name.
func (r *reader) context(message string) {
	switch {
	case strings.HasPrefix(message, "<user_shell_command>"):
		if !r.turn.userRan { // older versions have no other record of it
			u := userCommand(message)
			u.ID = r.ownID(r.placeID())
			r.Used(u)
		}
		r.turn.userRan = true
	case strings.HasPrefix(message, "<subagent_notification>"):
		var news struct {
			ID     string `json:"agent_id"`
			Path   string `json:"agent_path"`
			Status json.RawMessage
		}
		rawjson.Decode([]byte(between(message, ">", "</subagent_notification>")), &news)
		r.noteState(cmp.Or(news.ID, news.Path), news.Status)
	case strings.Contains(message, "<environment_context>"):
		r.Cwd = cmp.Or(r.Cwd, between(message, "<cwd>", "</cwd>"), between(message, "Current working directory:", "\n"))
		if shell := between(message, "<shell>", "</shell>"); shell != "" {
			r.powerShell = isPowerShell(shell)
		}
	}
}
