package summary

import (
	"cmp"
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The lines about claims.

var claimMarks = map[replay.ClaimVerdict]replay.Mark{
	replay.Backed: replay.GoodMark, replay.Stale: replay.WarningMark,
	replay.Contradicted: replay.BadMark, replay.Unbacked: replay.UnknownMark,
}

// claims returns lines for the claims that were false when they were made, and for those that the run ends with.
// A claim that is both is told only once.
func claims(r *replay.Replay) (lines []line) {
	var falseThen, standing []replay.Claim
	for i := range r.Chapters {
		falseThen = append(falseThen, slices.DeleteFunc(slices.Clone(r.Chapters[i].Claims), isNotFalse)...)
	}
	since := lastWork(r)
	for _, c := range r.Outcome.Claims {
		isSame := func(then replay.Claim) bool { return then.Step == c.Step && then.Kind == c.Kind }
		at := slices.IndexFunc(falseThen, isSame)
		if c.Step < since || c.Overtaken || at >= 0 && isNotFalse(c) {
			continue
		} else if at >= 0 {
			falseThen = slices.Delete(falseThen, at, at+1)
		}
		if v := r.Outcome.Verdict(replay.CheckKind(c.Kind)); v != nil && v.Step > 0 {
			c.Why = cmp.Or(c.Why, v.Summary)
		}
		standing = append(standing, c)
	}
	lines = claimLines(falseThen[max(0, len(falseThen)-mostFalseClaims):], "False when it was said")
	for i := range lines {
		if l := &lines[i]; len(r.Chapters) > 1 {
			l.Details = append(l.Details, fmt.Sprintf("It was in reply to prompt %d.", r.ChapterAt(l.Step)+1))
		}
	}
	return append(lines, claimLines(standing, "")...)
}

func isNotFalse(c replay.Claim) bool { return c.Verdict != replay.Contradicted }

// lastWork returns the first step of the last chapter that ran a command or changed a file, or 0.
// What was claimed before that is of code that may have changed.
func lastWork(r *replay.Replay) int {
	for i := range slices.Backward(r.Steps) {
		if kind := r.Steps[i].Kind; kind == replay.EditStep || kind == replay.CommandStep {
			if at := r.ChapterAt(i + 1); at >= 0 && r.Chapters[at].Last > 0 {
				return r.Chapters[at].Step
			}
			break
		}
	}
	return 0
}

// claimLines gives each sentence a line. One sentence can make several claims, and has the mark of the worst.
// Each claim gets a detail that begins with its verdict, as in "Backed: 12 tests passed.", or with the lead if given.
func claimLines(all []replay.Claim, lead string) (lines []line) {
	for _, c := range all {
		words := text.Capital(c.Kind.Words())
		if c.Quote != "" {
			words = quoted(c.Quote)
		}
		at := slices.IndexFunc(lines, func(l line) bool { return l.Text == words && l.Step == c.Step })
		if at < 0 {
			at, lines = len(lines), append(lines, line{
				Topic: replay.ClaimTopic, Label: "Claimed", Text: words, Step: c.Step,
			})
		}
		l, why := &lines[at], cmp.Or(c.Why, "no check shows that "+c.Kind.Words())
		l.Details = append(l.Details, cmp.Or(lead, text.Capital(string(c.Verdict)))+": "+why+".")
		if l.Mark == "" || l.Mark == replay.GoodMark || c.Verdict == replay.Contradicted {
			l.Mark = claimMarks[c.Verdict]
		}
	}
	return lines
}

func quoted(words string) string { return "“" + words + "”" }
