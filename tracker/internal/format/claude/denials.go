package claude

import (
	"cmp"
	"regexp"
	"strconv"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// How a call that never ran is told from one that failed.

// A denial is what a record's markers say of a call.
type denial uint8

const (
	unmarked denial = iota
	denied
	cancelled // along with another call, or with its turn
)

func (e *envelope) denialOf(b *block) denial {
	kind := e.DenialKind
	for _, meta := range e.ResultMeta {
		if meta.ID == b.CallID {
			kind = cmp.Or(meta.Kind, kind)
		}
	}
	switch {
	case kind == "" || !b.IsError:
		return unmarked
	case kind == "cancelled" || kind == "interrupted":
		return cancelled
	}
	return denied
}

// Parts of the patterns below.
const (
	errorTag      = `(?:<tool_use_error>)?`
	byUser        = `the user doesn't want|user rejected|the agent proposed a plan that was rejected`
	byPermission  = `permission (?:to|for|denied by) |claude requested permissions|tool permission request`
	byHook        = `(?:hook )?PreToolUse`
	bySibling     = `Cancelled: parallel tool call|Sibling tool call errored`
	needsApproval = `^(?:Error: )?this (?:bash )?command (?:requires|contains)|requires? (?:explicit )?approval`
)

// Versions without markers have only their wording.
var (
	cancellation = regexp.MustCompile(`^` + errorTag + `(?:` + bySibling + `|\[Request interrupted)`)
	rejection    = regexp.MustCompile(`(?i)^` + errorTag + `(?:Error: )?` +
		`(?:` + byUser + `|` + byPermission + `|` + byHook + `)`)
	// A command that ran has an exit code, so these are of one that did not.
	unapproved = regexp.MustCompile(`(?i)^<tool_use_error>|` + needsApproval + `|was blocked`)
)

// failure reads a result that is an error.
func (a *answer) failure(c *event.Call) event.Result {
	head := a.text()
	head = head[:min(len(head), 300)]
	switch code := exitCode.FindStringSubmatch(head); {
	case code != nil && a.denial != denied:
		exit, _ := strconv.Atoi(code[1])
		return event.Result{Fault: replay.Failed, Exit: exit}
	case a.denial == cancelled || cancellation.MatchString(head):
		return event.Result{Fault: replay.Refused, Cancelled: true}
	case a.denial == denied || rejection.MatchString(head):
		return event.Result{Fault: replay.Refused}
	case (c.Step == replay.CommandStep || c.Strange) && unapproved.MatchString(head):
		return event.Result{Fault: replay.Refused}
	}
	return event.Result{Fault: replay.Failed}
}

func (r *reader) denied(callID string) {
	e := r.next(event.Denied)
	e.CallID = callID
	r.emit(e)
}
