package evidence

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

type delivery struct {
	step int
	command.Delivery
}

func stepOfDelivery(d delivery) int { return d.step }

func (d delivery) mayHaveGone() bool {
	return d.Result == command.Delivered || d.Result == command.Unconfirmed
}

func (d delivery) failedToCommit() bool {
	return d.Kind == command.Commit && d.Result != command.Delivered && d.Result != command.Needless
}

func deliveriesOf(run *facts.Run) (all []delivery) {
	for i := range run.Details {
		if c := run.Details[i].Command; c != nil {
			for _, d := range c.Deliveries {
				all = append(all, delivery{i + 1, d})
			}
		}
	}
	return all
}

// Deliveries returns the span's commits, pushes and pull requests, but for those that are known not to have
// gone through.
func (s *Span) Deliveries() (made []replay.Delivery) {
	for _, d := range Within(s, s.deliveries, stepOfDelivery) {
		if d.mayHaveGone() {
			made = append(made, replay.Delivery{
				Kind: string(d.Kind), Step: d.step, Name: d.Name, Ref: d.Ref,
				Unconfirmed: d.Result == command.Unconfirmed,
			})
		}
	}
	return made
}

// lastDelivery returns the index of the latest that passes a test, up to a step, or -1.
func (f *Facts) lastDelivery(step int, is func(delivery) bool) int {
	for i, d := range slices.Backward(f.deliveries[:LastAt(f.deliveries, step, stepOfDelivery)+1]) {
		if is(d) {
			return i
		}
	}
	return -1
}

// lastPush returns the step of the latest push up to a step, or 0.
func (f *Facts) lastPush(step int) int {
	if i := f.lastDelivery(step, func(d delivery) bool { return d.Kind == command.Push && d.mayHaveGone() }); i >= 0 {
		return f.deliveries[i].step
	}
	return 0
}

// judgeDelivery sets the word that work was committed, or pushed, against the last attempt at that.
func (s *Span) judgeDelivery(kind command.DeliveryKind) (replay.ClaimVerdict, string) {
	at := s.lastDelivery(s.Last, func(d delivery) bool {
		// A commit that found nothing to do says nothing new, and opening a pull request takes a push.
		return d.Kind == kind && (d.Result != command.Needless || kind == command.Push) ||
			kind == command.Push && d.Kind == command.PullRequest && d.Result == command.Delivered
	})
	if at < 0 {
		return replay.Unbacked, fmt.Sprintf("no %s is in the transcript", kind)
	}
	d := s.deliveries[at]
	that := fmt.Sprintf("the %s at step %d", d.Kind, d.step)
	if d.Kind == command.PullRequest {
		that = fmt.Sprintf("the pull request at step %d", d.step)
	}
	commits := func(d delivery) bool { return d.Kind == command.Commit && d.mayHaveGone() }
	switch edits := len(s.Edits(replay.TestCheck, d.step, s.Last)); {
	case d.Result == command.Unconfirmed, d.Result == command.Doubtful,
		d.Result == command.Rejected && s.UnseenIn(d.step, s.Last):
		return replay.Unbacked, "nothing shows that " + that + " went through"
	case d.Result == command.Rejected:
		return replay.Contradicted, that + " failed"
	case d.Result == command.Needless && at > 0 && s.deliveries[at-1].failedToCommit():
		return replay.Unbacked, that + " had nothing to send, after a commit that did not go through"
	case kind == command.Push && s.lastDelivery(s.Last, commits) > at:
		return replay.Stale, "a commit came after " + that
	case kind == command.Commit && edits > 0:
		return replay.Stale, text.Count(edits, "edit") + " to code came after " + that
	}
	return replay.Backed, that + " went through"
}
