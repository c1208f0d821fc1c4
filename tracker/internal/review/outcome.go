package review

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var endings = map[replay.Ending]string{
	replay.Running:     "running",
	replay.Finished:    "finished",
	replay.TurnLimit:   "stopped at the turn limit",
	replay.BudgetLimit: "stopped at the budget limit",
	replay.Errored:     "stopped by an error",
	replay.Interrupted: "interrupted",
	replay.CutOff:      "cut off with no ending",
	replay.Unrecorded:  "saved session",
}

// endingInWords says how the run ended. If that was early, it names the task that was started last of those
// in progress.
func endingInWords(known *evidence.Facts) string {
	ending, end := known.Outcome.Ending, len(known.Steps)
	if ending == replay.Running || ending == replay.Finished || ending == replay.Unrecorded {
		return endings[ending]
	}
	words, started := endings[ending], 0
	for i := range known.Stories {
		s := &known.Stories[i]
		if s.Final.Counts() && s.Final.Open() && s.Final.Status == replay.InProgress && s.LastMove(end).Step > started {
			words, started = endings[ending]+" in "+s.Final.Label(), s.LastMove(end).Step
		}
	}
	return known.Shorten(words)
}

func excerpt(known *evidence.Facts, s facts.Said) *replay.Excerpt {
	if s.Step == 0 {
		return nil
	}
	if !known.Whole { // so that a long reply is not cut into lines for nothing
		s.Text = text.Clip(s.Text, 3*replay.ExcerptLength)
	}
	lines := text.ProseLines(s.Text)
	for i, line := range lines {
		if strings.HasPrefix(line, "|") {
			line = withoutBars(line)
		}
		if last, _ := utf8.DecodeLastRuneInString(line); i+1 < len(lines) && !strings.ContainsRune(".!?:;,。", last) {
			line += " ·"
		}
		lines[i] = line
	}
	words := cmp.Or(text.Line(strings.Join(lines, " ")), known.Steps[s.Step-1].Title)
	return &replay.Excerpt{Step: s.Step, Text: shortened(known, words)}
}

// withoutBars returns the row of a table as a list of its cells.
func withoutBars(row string) string {
	var cells []string
	for cell := range strings.SplitSeq(row, "|") {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, ", ")
}

// shortened cuts some words to the length of an excerpt, unless texts are kept whole.
func shortened(known *evidence.Facts, words string) string {
	if known.Whole {
		return words
	}
	return text.Clip(words, replay.ExcerptLength)
}
