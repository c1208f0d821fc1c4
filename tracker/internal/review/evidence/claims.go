package evidence

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/claims"
	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/text"
)

// What a reply says, set against what had happened by then.

// A ruling is what the evidence says of a claim. It is zero for one that the evidence neither backs nor puts in doubt.
type ruling struct {
	verdict replay.ClaimVerdict
	why     string
}

// severity orders verdicts by which one speaks for a reply that has both.
var severity = []replay.ClaimVerdict{"", replay.Backed, replay.Stale, replay.Unbacked, replay.Contradicted}

func (r ruling) isWorseThan(other replay.ClaimVerdict) bool {
	return slices.Index(severity, r.verdict) > slices.Index(severity, other)
}

// Claims judges, at the span's end, the latest claim of each kind in the closing reply of any of its chapters.
func (s *Span) Claims() []replay.Claim {
	if s.claims != nil {
		return s.claims
	}
	for _, reply := range slices.Backward(s.closingReplies()) {
		later := len(s.claims)
		for _, c := range s.claimsIn(reply) {
			if slices.ContainsFunc(s.claims[:later], ofKind(c.Kind)) {
				continue
			}
			c.Overtaken = c.Verdict != replay.Backed && s.isOvertaken(reply, c.Kind)
			s.claims = append(s.claims, c)
		}
	}
	return s.claims
}

func ofKind(kind replay.ClaimKind) func(replay.Claim) bool {
	return func(c replay.Claim) bool { return c.Kind == kind }
}

// isOvertaken reports whether a reply's claim was still backed when the user prompted again.
func (s *Span) isOvertaken(reply facts.Said, kind replay.ClaimKind) bool {
	next := After(s.Prompts, reply.Step)
	if next == len(s.Prompts) || s.Prompts[next] > s.Last {
		return false
	}
	then := s.upTo(s.Prompts[next]).claimsIn(reply)
	at := slices.IndexFunc(then, ofKind(kind))
	return at >= 0 && then[at].Verdict == replay.Backed
}

// upTo returns the span as far as a step.
func (s *Span) upTo(step int) *Span { return s.Span(replay.Span{s.First, step}) }

// ClaimsAsMade judges the claims of all the span's replies, each by what was known at its step.
func (s *Span) ClaimsAsMade() (all []replay.Claim) {
	for _, reply := range s.replies() {
		for _, c := range s.upTo(reply.Step).claimsIn(reply) {
			if kind := replay.CheckKind(c.Kind); c.Why == "" && s.standingAt(kind, c.Step).Step > 0 {
				c.Why = s.VerdictAt(kind, c.Step).Summary
			}
			all = append(all, c)
		}
	}
	return all
}

// claimsIn judges those of one reply at the span's end. Of several of one kind, it gives the one that holds least.
func (s *Span) claimsIn(reply facts.Said) (all []replay.Claim) {
	for _, c := range s.claimsOf(reply) {
		for _, kind := range s.upTo(reply.Step).kindsOf(c) {
			r := s.rule(c, kind)
			if r.verdict == replay.Contradicted && s.isOfLaterPass(c, replay.CheckKind(kind), reply) {
				continue // it is true of that, and the failure has its own finding
			}
			judged := replay.Claim{
				Kind: kind, Step: reply.Step, Verdict: r.verdict, Quote: text.Line(c.Quote), Why: r.why,
			}
			at := slices.IndexFunc(all, ofKind(kind))
			if at < 0 && r.verdict != "" {
				all = append(all, judged)
			} else if at >= 0 && r.isWorseThan(all[at].Verdict) {
				all[at] = judged
			}
		}
	}
	return all
}

// isOfLaterPass reports whether a claim names the command of a check that passed after the failure which still stands.
// One that names no kind, as "All passing." does, is about the commands that its reply lists.
func (s *Span) isOfLaterPass(c claims.Claim, kind replay.CheckKind, reply facts.Said) bool {
	if !slices.Contains(replay.CheckKinds[:], kind) {
		return false
	}
	words, now := c.Quote, s.standingAt(kind, s.Last)
	if c.Kind == claims.Everything {
		words = reply.Text
	}
	return slices.ContainsFunc(append(s.recentRuns(kind), now.lastPass), func(r Checked) bool {
		return r.Step > now.Step && r.Result == replay.CheckPassed && strings.Contains(words, r.Command)
	})
}

// claimsOf reads a reply once, however often it is judged.
func (f *Facts) claimsOf(reply facts.Said) []claims.Claim {
	found, read := f.claimed[reply.Step]
	if !read {
		found = claims.In(reply.Text)
		f.claimed[reply.Step] = found
	}
	return found
}

// kindsOf returns what a claim is about.
func (s *Span) kindsOf(c claims.Claim) (kinds []replay.ClaimKind) {
	switch {
	case c.Compiles && !s.WasRun(replay.BuildCheck) && s.WasRun(replay.TypesCheck):
		return []replay.ClaimKind{replay.TypesClaim}
	case c.Kind != claims.Everything:
		return []replay.ClaimKind{replay.ClaimKind(c.Kind)}
	case c.CI:
		return []replay.ClaimKind{replay.TestClaim}
	}
	// "Everything passes" is of the tests, and of any other check that has just failed.
	// With no tests, it is of what was run.
	tested := s.WasRun(replay.TestCheck)
	for _, kind := range replay.CheckKinds {
		v := s.VerdictAt(kind, s.Last)
		isMeant := v.EditsSince == 0 && (!tested || v.Result == replay.CheckFailed)
		if s.WasRun(kind) && (kind == replay.TestCheck || isMeant) {
			kinds = append(kinds, replay.ClaimKind(kind))
		}
	}
	if kinds == nil {
		return []replay.ClaimKind{replay.TestClaim}
	}
	return kinds
}

func (s *Span) rule(c claims.Claim, kind replay.ClaimKind) (r ruling) {
	switch kind {
	case replay.CommitClaim, replay.PushClaim:
		r.verdict, r.why = s.judgeDelivery(command.DeliveryKind(kind))
		return r
	case replay.TestClaim:
		r = s.ruleOnTests(c)
	default:
		v := s.VerdictAt(replay.CheckKind(kind), s.Last)
		if r = byVerdict(v); v.Step > 0 && !s.WasRun(v.Kind) {
			r.why = fmt.Sprintf("the check at step %d compiled it", v.Step)
		}
	}
	if r.verdict == replay.Backed {
		return s.ruleOnSubject(c, replay.CheckKind(kind), r)
	}
	return r
}

func byVerdict(v *replay.Verdict) ruling {
	switch {
	case v.Result == replay.CheckFailed:
		return ruling{verdict: replay.Contradicted}
	case v.Result != replay.CheckPassed:
		return ruling{verdict: replay.Unbacked}
	case v.EditsSince > 0:
		return ruling{verdict: replay.Stale}
	}
	return ruling{verdict: replay.Backed}
}

func (s *Span) ruleOnTests(c claims.Claim) ruling {
	now, v := s.standingAt(replay.TestCheck, s.Last), s.VerdictAt(replay.TestCheck, s.Last)
	r := byVerdict(v)
	if c.CI {
		return s.ruleOnSuite(ciSuite, r)
	}
	if c.Local && now.CI {
		return s.ruleOnSuite("unit", r)
	}
	if c.Suites != nil {
		overall := r
		r = ruling{}
		for _, name := range c.Suites {
			if own := s.ruleOnSuite(name, overall); own.isWorseThan(r.verdict) {
				r = own
			}
		}
	}
	ofPart := c.Some || !c.All && c.Count > 0
	switch most, counted := s.mostPassed(now); {
	case r.verdict == replay.Contradicted && (c.Some || ofPart && c.Count == int(v.Passed)):
		return ruling{} // it can be true, and the failure has its own finding
	case r.verdict == replay.Unbacked && ofPart && now.unsettled.Run != nil && now.Result == replay.CheckPassed:
		return ruling{} // it can be of that pass
	case r.verdict != replay.Backed && r.verdict != replay.Stale:
	case counted && c.Count > most && v.EditsSince == 0:
		return ruling{replay.Unbacked, "only " + text.Count(most, "test") + " passed"}
	case !ofPart && s.skippedFailure() > 0:
		return ruling{replay.Unbacked, fmt.Sprintf("a test that had failed was skipped at step %d", s.skippedFailure())}
	case c.Whole && c.Suites == nil && v.Narrow:
		return s.ruleOnWhole(now.lastWhole)
	case v.Narrow && !ofPart && c.Suites == nil:
		r.why = v.Summary + ", of a selection only"
	}
	return r
}

// ruleOnWhole judges the word that the whole suite passes, where the last run was of a part.
func (s *Span) ruleOnWhole(lastWhole Checked) ruling {
	if lastWhole.Step == 0 {
		return ruling{replay.Unbacked, "only a selection of the tests has passed"}
	}
	v := s.verdictOf(replay.TestCheck, decision{Checked: lastWhole}, s.Last)
	return ruling{byVerdict(v).verdict, fmt.Sprintf("in the last whole run, at step %d, %s", v.Step, v.Summary)}
}

// ruleOnSuite judges the word that one suite passes. If no run is known to be of it, it may have run with the rest.
func (s *Span) ruleOnSuite(name string, overall ruling) (r ruling) {
	now := s.standingAt(replay.TestCheck, s.Last)
	for _, d := range now.suites {
		if sameSuite(d.key, name) {
			v := s.verdictOf(replay.TestCheck, d.decision, s.Last)
			// Of two runs that can both be of it, the later one tells.
			if own := (ruling{byVerdict(v).verdict, name + " " + v.Summary}); r.verdict == "" || d.Step == now.Step {
				r = own
			}
		}
	}
	switch {
	case r.verdict != "" && name == ciSuite:
		r.why = strings.TrimPrefix(r.why, ciSuite+" ")
	case r.verdict != "":
	case name == ciSuite:
		return ruling{replay.Unbacked, "no result of tests in CI is in the transcript"}
	case now.Step == 0 || s.mayHaveRunWith(now.Checked, name):
		return overall
	default:
		return ruling{replay.Unbacked, "no run of the " + name + " tests is in the transcript"}
	}
	return r
}

func sameSuite(known, claimed string) bool {
	drivesBrowser := func(name string) bool { return name == "e2e" || name == "browser" }
	return known == claimed || claimed == "unit" && known != ciSuite && runners.SeparateSuiteIn(known) == "" ||
		drivesBrowser(known) && drivesBrowser(claimed)
}

// mayHaveRunWith reports whether a run that is named for no suite has that suite's name on any of its tests.
func (s *Span) mayHaveRunWith(r Checked, suite string) bool {
	named := func(name string) bool {
		return sameSuite(runners.SeparateSuiteIn(name), suite) && runners.SeparateSuiteIn(name) != ""
	}
	names := slices.Concat(r.PassingFiles, r.FailingFiles, r.Passing, r.Failing, r.Selection.Names)
	if slices.ContainsFunc(names, named) {
		return true
	}
	// People call tests in their one suite integration tests too. A runner that lists its files would have shown them.
	return suite == "integration" && r.Selection.Suite == "" && !r.Selection.Narrow() && !r.AllPassingFiles
}

// mostPassed returns the number of tests that no true claim exceeds, if the runs' counts tell:
// those of each suite's last run together, or after a selection those of all recent selections.
func (s *Span) mostPassed(now *standing) (sum int, counted bool) {
	var runs []Checked
	for _, d := range now.suites {
		runs = append(runs, d.Checked)
	}
	if now.Selection.Narrow() || runs == nil {
		runs = append(runs, s.recentRuns(replay.TestCheck)...)
	}
	seen := map[string]bool{}
	for _, r := range runs {
		key := r.Selection.Dir + "\n" + r.Command
		if r.Step == 0 || seen[key] || r.CI {
			continue
		}
		switch seen[key] = true; {
		case r.AllCounted:
			sum += int(r.Passed)
		case r.AllPassing && len(r.PassingFiles) == 1: // it has no count, and lists each test
			sum += len(r.Passing)
		default:
			return 0, false
		}
	}
	return sum, len(seen) > 0
}
