package term

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// mostRanges is how many places in a file a line of a review lists.
const mostRanges = 8

// Review returns what a reviewer should know of a change, then its sessions, and then its files.
func (s Screen) Review(r *replay.Review) []string {
	lines := []string{s.Paint(Bold, text.Line(r.Name)) + " · " + r.Size(), ""}
	for _, l := range r.Answer {
		lines = append(lines, s.Summary([]replay.SummaryLine{l.SummaryLine})...)
	}
	lines = append(append(lines, s.sessions(r, true)...), "")
	for i := range r.Files {
		lines = append(lines, s.changedFile(r, &r.Files[i])...)
	}
	return lines
}

func (s Screen) marked(mark replay.Mark, words string) string {
	if m, has := marks[mark]; has {
		return s.Paint(m.color, m.sign) + " " + text.Line(words)
	}
	return text.Line(words)
}

// sessions lists each with its prompts that wrote a line. If judged, it has its verdict and loose ends too.
func (s Screen) sessions(r *replay.Review, judged bool) (lines []string) {
	for _, one := range r.Sessions {
		facts := []string{text.Count(one.Lines, "line") + ", " + r.Share(one.Lines)}
		if judged {
			facts = append(facts, s.marked(one.Tests.Mark, one.Tests.Summary))
		}
		lines = append(lines, "",
			s.Paint(Bold, fmt.Sprintf("%-4s%s", one.Label, text.Line(cmp.Or(one.Title, one.ID)))),
			"    "+strings.Join(facts, " · "), "    "+s.Paint(Faint, text.Line(one.Path)))
		for _, p := range one.Prompts {
			count := s.Paint(Faint, " ("+text.Count(p.Lines, "line")+")")
			label := one.Label + strconv.Itoa(p.Number)
			lines = append(lines, fmt.Sprintf("    %-5s%s%s", label, text.Line(p.Title), count))
		}
		for _, line := range s.Summary(one.LooseEnds) {
			if judged {
				lines = append(lines, "    "+line)
			}
		}
	}
	return lines
}

func (s Screen) changedFile(r *replay.Review, f *replay.ChangedFile) []string {
	name := text.Line(f.Path)
	if f.OldPath != "" {
		name = text.Line(f.OldPath) + " → " + name
	}
	if f.Uncounted != "" {
		return []string{name + s.Paint(Faint, "  "+string(f.Uncounted)+", not counted")}
	}
	var labels []string
	counts, untraced := map[string]int{}, f.Added
	for _, o := range f.Origins {
		if label := r.Label(o); !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		counts[r.Label(o)], untraced = counts[r.Label(o)]+o.Count, untraced-o.Count
	}
	parts := []string{fmt.Sprintf("+%d −%d", f.Added, f.Removed)}
	for _, label := range labels {
		parts = append(parts, label+": "+text.Number(counts[label]))
	}
	if untraced > 0 {
		parts = append(parts, "no session found: "+text.Number(untraced))
	}
	lines := []string{name + s.Paint(Faint, "  "+strings.Join(parts, " · "))}
	if f.Untested != nil {
		lines = append(lines, "    "+s.marked(replay.WarningMark, "not known to be tested: "+rangesInWords(f.Untested)))
	}
	return lines
}

func rangesInWords(ranges []replay.LineRange) string {
	var places []string
	for _, r := range ranges[:min(len(ranges), mostRanges)] {
		if places = append(places, strconv.Itoa(r.Line)); r.Count > 1 {
			places[len(places)-1] += "-" + strconv.Itoa(r.Line+r.Count-1)
		}
	}
	if more := len(ranges) - mostRanges; more > 0 {
		places = append(places, "and "+text.Count(more, "more place"))
	}
	return strings.Join(places, ", ")
}

// BlamedFile returns each line of a review's one file behind its session and prompt, and then says what those are.
func (s Screen) BlamedFile(r *replay.Review) (lines []string) {
	f := &r.Files[0]
	origins, width := f.Origins, len(strconv.Itoa(f.Added))
	for i := range f.Added {
		for len(origins) > 0 && origins[0].Line+origins[0].Count <= i+1 {
			origins = origins[1:]
		}
		label := s.Paint(Faint, "–   ")
		if len(origins) > 0 && origins[0].Holds(i+1) {
			label = s.Paint(Bold, fmt.Sprintf("%-4s", r.Label(origins[0])))
		}
		lines = append(lines, label+s.Paint(Faint, fmt.Sprintf(" %*d  ", width, i+1))+sourceLine(f, i+1))
	}
	if lines = append(lines, s.sessions(r, false)...); r.Traced < r.Lines {
		lines = append(lines, "", "–   No session found for "+text.Count(r.Lines-r.Traced, "line"))
	}
	return lines
}

func sourceLine(f *replay.ChangedFile, line int) string {
	return text.Clean(strings.TrimSuffix(f.Hunks[0].Lines[line-1][1:], "\r"))
}

// BlamedLine returns one line of a review's one file, and why it is there.
func (s Screen) BlamedLine(r *replay.Review, line int, reasons []replay.SummaryLine) []string {
	f := &r.Files[0]
	lines := []string{s.Paint(Bold, fmt.Sprintf("%s:%d", text.Line(f.Path), line)), sourceLine(f, line), ""}
	if reasons == nil {
		return append(lines, "No session found for this line, among "+text.Count(r.Searched, "session")+".")
	}
	return append(lines, s.Summary(reasons)...)
}
