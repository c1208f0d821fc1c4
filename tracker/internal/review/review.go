// Package review is a pure function from a run's facts to its Replay. It ties
// the work to the tasks, and judges any span of steps. docs/review.md states the rules.
package review

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

// Sketch returns the Replay of a run: its facts with each task's work, and the judgement of the whole.
// It changes nothing that it is given. With whole set, it shortens no text.
//
// Reading the replies of a very long session takes as long as all the rest, so its earlier chapters get their claims
// and caveats only from finish. Until then the Replay is Unfinished.
func Sketch(run *facts.Run, whole bool) (r *replay.Replay, finish func()) {
	r, all := withoutReplies(run, whole)
	known, first := all.Facts, firstToRead(all.Facts, r)
	readReplies(known, r.Chapters[first:])
	if r.Unfinished = first > 0; r.Unfinished {
		r.Outcome.Claims = known.Span(replay.Span{r.Chapters[first].Step, all.Last}).Claims()
	} else {
		r.Outcome.Claims = all.Claims()
	}
	return r, func() {
		if r.Unfinished {
			readReplies(known, r.Chapters[:first])
			r.Outcome.Claims, r.Unfinished = all.Claims(), false
		}
	}
}

// Brief returns a Replay for a row in a list of runs. Its outcome and findings are whole, but only the closing replies
// are read, so its chapters have no claims or caveats.
func Brief(run *facts.Run) *replay.Replay {
	r, all := withoutReplies(run, false)
	r.Outcome.Claims, r.Unfinished = all.Claims(), true
	return r
}

// withoutReplies returns all of a Replay that does not come from reading its replies, and the span of all its steps.
func withoutReplies(run *facts.Run, whole bool) (*replay.Replay, *evidence.Span) {
	r := &replay.Replay{
		Format: replay.Format, Version: replay.Version, Outcome: run.Outcome,
		Steps: run.Steps, Agents: run.Agents, Tasks: slices.Clone(run.Tasks), Jobs: run.Jobs,
	}
	known, o := evidence.Of(run, whole), &r.Outcome
	o.Done, _, o.Total = replay.Progress(run.Final)
	time := clockOf(run)
	o.Summary, o.Request, o.ActiveMS = endingInWords(known), excerpt(known, run.Request), time.total
	attribute(known, r, time)
	addUsage(run, r)

	all := known.Span(replay.Span{1, len(run.Steps)})
	j := judgeEvidence(all)
	o.Tests, o.Checks, o.Suites, o.Reply = j.Tests, j.Checks, j.Suites, j.Reply
	o.Deliveries, r.Findings = j.Deliveries, j.Findings
	return r, all
}
