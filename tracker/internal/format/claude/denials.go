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

// Versions without markers have only their wording.
var (
	cancellation = regexp.MustCompile(`^(?:<tool_use_error>)?(?:Cancelled: parallel tool call|Sibling tool call errored|\[Request interrupted)`)
	rejection    = regexp.MustCompile(`(?i)^(?:<tool_use_error>)?(?:Error: )?(?:the user doesn't want|permission (?:to|for|denied by) |claude requested permissions|(?:hook )?PreToolUse|user rejected|tool permission request)`)
	// A command that ran has an exit code, so these are of one that did not.
	unapproved = regexp.MustCompile(`(?i)^<tool_use_error>|^(?:Error: )?this (?:bash )?command (?:requires|contains)|requires? (?:explicit )?approval|was blocked`)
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
	case a.denial == denied || rejection.MatchString(head) || c.Step == replay.CommandStep && unapproved.MatchString(head):
		return event.Result{Fault: replay.Refused}
	}
	return event.Result{Fault: replay.Failed}
}

func (r *reader) denied(callID string) {
	e := r.next(event.Denied)
	e.CallID = callID
	r.emit(e)
}
