package term

import (
	"fmt"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

var marks = map[replay.Mark]struct {
	sign  string
	color string
}{
	replay.GoodMark: {"✓", green}, replay.BadMark: {"✕", red}, replay.WarningMark: {"▲", Yellow}, replay.NoteMark: {"•", Faint}, replay.UnknownMark: {"?", Faint},
}

// Summary returns the lines of a summary, with their labels in a column.
func (s Screen) Summary(all []replay.SummaryLine) (lines []string) {
	const indent = "            "
	for _, l := range all {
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
