package share

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// markdown writes a pull request comment.
func markdown(r *replay.Replay) []byte {
	var out strings.Builder
	var heading []string
	for _, v := range verdictOf(r) {
		heading = append(heading, marks[v.mark]+escape(v.words))
	}
	about := append([]string{text.Title(nameOf(r))}, r.Outcome.Facts()...)
	fmt.Fprintf(&out, "### %s\n\n%s\n", strings.Join(heading, " · "), escape(strings.Join(about, " · ")))
	for _, n := range r.Notices {
		if n.Kind != replay.NoTasksNotice {
			fmt.Fprintf(&out, "\n> %s\n", escape(n.Message))
		}
	}
	out.WriteString(summaryTable(r))
	sections := slices.Concat([]section{story(r), findings(r)}, checklists(r), []section{changedFiles(r)})
	for _, s := range append(sections, transcript(r)...) {
		s.write(&out, min(s.size, commentSize-out.Len()))
	}
	if r.Detail != replay.DetailTasks || len(r.Tasks) > 0 {
		out.WriteString(footnote)
	}
	return []byte(out.String())
}

const footnote = "\n<sub>Made by taskreplay. " +
	"Work is attributed by time: it happened while the task was active.</sub>\n"

var marks = map[replay.Mark]string{
	replay.GoodMark: "✅ ", replay.BadMark: "❌ ", replay.WarningMark: "⚠️ ", replay.UnknownMark: "❔ ",
}

// summaryTable has the lines of the Summary, but for those that the heading and the sections below say.
func summaryTable(r *replay.Replay) string {
	var rows strings.Builder
	for _, l := range summary.Of(r) {
		if l.Topic == replay.FindingTopic || l.Topic == replay.EffortTopic {
			continue
		}
		fmt.Fprintf(&rows, "| **%s** | %s | %s |\n", l.Label, lineText(l), only(l.Step > 0, strconv.Itoa(l.Step)))
	}
	return "\n| Summary | | Step |\n|---|---|--:|\n" + rows.String()
}

// lineText returns all of a line of the Summary or the story but its label.
func lineText(l replay.SummaryLine) string {
	if l.Topic == replay.RemarkTopic {
		l.Text, l.Code = l.Phrase(), ""
	}
	parts := []string{marks[l.Mark] + escape(l.Text)}
	for _, name := range l.Names {
		parts = append(parts, "· "+escape(name))
	}
	for _, more := range append([]string{l.Code}, l.Details...) {
		if more != "" {
			parts = append(parts, "<sub>"+escape(more)+"</sub>")
		}
	}
	return strings.Join(parts, "<br>")
}

// story tells a run that has several prompts. The Summary tells all of one that has not.
func story(r *replay.Replay) section {
	entries := summary.Story(r)
	if len(entries) < 2 {
		return section{}
	}
	return section{title: "Story, by prompt", noun: "prompt", folded: true, size: 20_000, count: len(entries),
		item: func(i int) string { return storyItem(i+1, &entries[i]) },
	}
}

func storyItem(number int, entry *replay.StoryEntry) string {
	var item strings.Builder
	fmt.Fprintf(&item, "%d. **%s**%s", number, escape(entry.Title), only(entry.Rewound, " (taken back)"))
	for _, fact := range []string{marks[entry.Mark] + escape(entry.Verdict), entry.Changes, escape(entry.Effort)} {
		item.WriteString(only(fact != "", " · "+fact))
	}
	indent := strings.Repeat(" ", len(strconv.Itoa(number))+2)
	for _, l := range entry.Lines {
		fmt.Fprintf(&item, "\n%s- _%s_ %s", indent, l.Label, lineText(l))
	}
	return item.String() + "\n"
}

func findings(r *replay.Replay) section {
	var lines []string
	for _, group := range rules.Group(r.Findings) {
		label := "Note"
		if group.Findings[0].Level == replay.Warning {
			label = "⚠️ **Warning**"
		}
		lines = append(lines, fmt.Sprintf("- %s: %s\n", label, escape(group.Line())))
	}
	return section{
		title: "Findings", noun: "finding", folded: len(lines) > unfolded, size: 10_000, count: len(lines),
		item: func(i int) string { return lines[i] },
	}
}

// netFiles returns the net diff of the run. A replay that was saved without one has its single edits in that form.
func netFiles(r *replay.Replay) (files []replay.FileDiff) {
	if len(r.Diffs) > 0 {
		return r.Diffs[0].Files
	}
	places := map[string]int{}
	for i := range r.Steps {
		for j, f := range r.Steps[i].Changed() {
			if _, known := places[f.Path]; !known {
				places[f.Path] = len(files)
				files = append(files, replay.FileDiff{Path: f.Path, Change: replay.FileModified})
			}
			d := &files[places[f.Path]]
			d.Added, d.Removed = d.Added+int(f.Added), d.Removed+int(f.Removed)
			body := cmp.Or(r.Steps[i].Body, &replay.Body{})
			d.Hunks = append(d.Hunks, replay.ParseHunks(body.DiffOf(j))...)
		}
	}
	return files
}

func changedFiles(r *replay.Replay) section {
	files := netFiles(r)
	return section{
		title: "Changed files", noun: "file", header: "| File | | Added | Removed |\n|---|---|--:|--:|\n",
		folded: len(files) > unfolded, size: 8000, count: len(files),
		item: func(i int) string {
			f := &files[i]
			path := escape(text.Clip(f.Path, 300))
			return fmt.Sprintf("| %s | %s | +%d | −%d |\n", path, escape(f.Words()), f.Added, f.Removed)
		},
	}
}

// transcript returns the sections that quote steps' bodies.
func transcript(r *replay.Replay) []section {
	type step = *replay.Step
	quote := func(title, noun string, size int, wanted func(step) bool, show func(step) string) section {
		var steps []int
		for i := range r.Steps {
			if s := &r.Steps[i]; s.Body != nil && wanted(s) {
				steps = append(steps, i)
			}
		}
		return section{title: title, noun: noun, folded: true, size: size, count: len(steps), item: func(i int) string {
			return fmt.Sprintf("Step %d%s\n", steps[i]+1, show(&r.Steps[steps[i]]))
		}}
	}
	files := slices.DeleteFunc(slices.Clone(netFiles(r)), func(f replay.FileDiff) bool { return f.Hunks == nil })
	return []section{
		quote("Commands", "command", 8000,
			func(s *replay.Step) bool { return s.Kind == replay.CommandStep },
			func(s *replay.Step) string {
				outcome := only(outcomeOf(s) != "", ", **"+escape(outcomeOf(s))+"**")
				return outcome + "\n" + fenced("sh", s.Body.Command, 600) + fenced("", s.Body.Output, 600)
			}),
		quote("Prompts and replies", "message", 10_000,
			func(s *replay.Step) bool {
				return s.Agent == 0 && (s.Kind == replay.PromptStep || s.Kind == replay.ReplyStep)
			},
			func(s *replay.Step) string { return ", " + string(s.Kind) + "\n" + fenced("", s.Body.Text, 1500) }),
		{title: "Diffs", noun: "diff", folded: true, size: commentSize, count: len(files), item: func(i int) string {
			return escape(text.Clip(files[i].Path, 300)) + "\n" + fenced("diff", files[i].Hunks.String(), 6000) + "\n"
		}},
	}
}

func only(wanted bool, s string) string {
	if wanted {
		return s
	}
	return ""
}

func outcomeOf(s *replay.Step) string {
	if s.Check != nil {
		return s.Check.Summary
	}
	return string(s.Fault)
}
