package review

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/review/rules"
)

// A Judgement is how things stood at the end of some steps, and what to doubt in them.
type Judgement struct {
	Tests *replay.Verdict
	// Checks has the build, the type check and the lint, if they had been run.
	Checks []replay.Verdict
	Suites []replay.Verdict
	// Reply is the closing one. Claims has the latest of each kind that a chapter closes with.
	Reply      *replay.Excerpt
	Claims     []replay.Claim
	Deliveries []replay.Delivery
	Findings   []replay.Finding
}

// Judge judges a span of steps as if the run had stopped after it. The run's own judgement is that of all its steps.
// It takes time in proportion to the span, and not to the run.
func Judge(facts *evidence.Facts, steps replay.Span) Judgement {
	s := facts.Span(steps)
	j := judgeEvidence(s)
	j.Claims = s.Claims()
	return j
}

// judgeEvidence is Judge without the claims, which can take reading every closing reply.
func judgeEvidence(s *evidence.Span) Judgement {
	return Judgement{
		Tests: s.Verdict(replay.TestCheck), Checks: otherChecks(s), Suites: s.Suites(),
		Reply: excerpt(s.Facts, s.Reply()), Deliveries: s.Deliveries(), Findings: rules.Find(s),
	}
}

// otherChecks returns the verdicts of the build, the type check and the lint, if they had been run.
func otherChecks(s *evidence.Span) (all []replay.Verdict) {
	for _, kind := range replay.CheckKinds {
		if kind != replay.TestCheck && s.WasRun(kind) {
			all = append(all, *s.Verdict(kind))
		}
	}
	return all
}
