package term

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

var marks = map[replay.Mark]struct {
	sign  string
	color string
}{
	replay.GoodMark: {"✓", green}, replay.BadMark: {"✕", red}, replay.WarningMark: {"▲", Yellow},
	replay.NoteMark: {"•", Faint}, replay.UnknownMark: {"?", Faint},
}

// Summary returns the lines of a summary, with their labels in a column.
func (s Screen) Summary(all []replay.SummaryLine) (lines []string) {
	const indent = "              "
	for _, l := range all {
		if l.Topic == replay.RemarkTopic {
			l.Text, l.Code = l.Phrase(), ""
		}
		first := s.Paint(Bold, fmt.Sprintf("%-*s", len(indent), l.Label))
		if mark, marked := marks[l.Mark]; marked {
			first += s.Paint(mark.color, mark.sign) + " "
		}
		if first += text.Line(l.Text); l.Step > 0 && l.Topic != replay.EffortTopic {
			first += s.Paint(Faint, fmt.Sprintf(" (step %d)", l.Step))
		}
		lines = append(lines, first)
		for _, name := range l.Names {
			lines = append(lines, indent+"  - "+text.Line(name))
		}
		for _, more := range append([]string{l.Code}, l.Details...) {
			if more != "" {
				lines = append(lines, indent+"  "+s.Paint(Faint, text.Line(more)))
			}
		}
	}
	return lines
}

// Story returns each chapter as a heading with its lines indented under it.
func (s Screen) Story(story []replay.StoryEntry) (lines []string) {
	const indent = "   "
	for i, entry := range story {
		if i > 0 {
			lines = append(lines, "")
		}
		heading := s.Paint(Bold, fmt.Sprintf("%-2d %s", i+1, text.Line(entry.Title)))
		if entry.Rewound {
			heading += s.Paint(Yellow, " (taken back)")
		}
		lines = append(lines, heading+s.Paint(Faint, fmt.Sprintf(" (step %d)", entry.Step)))
		verdict := s.marked(entry.Mark, entry.Verdict)
		facts := []string{verdict, entry.Changes, entry.Effort}
		facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
		if len(facts) > 0 {
			lines = append(lines, indent+strings.Join(facts, " · "))
		}
		for _, line := range s.Summary(entry.Lines) {
			lines = append(lines, indent+line)
		}
	}
	return lines
}
