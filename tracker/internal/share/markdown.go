package share

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

const (
	// GitHub takes 65,536 characters. Counting bytes errs on the safe side,
	// and the rest is room for the lines that say what was left out.
	commentSize = 62_000
	// A section with more items than this is folded.
	unfolded = 15
)

// A section is a list of items that is cut where it passes its share of the comment.
type section struct {
	title  string
	noun   string // what an item is
	header string // of a table
	folded bool
	size   int // bytes
	count  int
	item   func(i int) string
}

// markdown writes a pull request comment.
func markdown(r *replay.Replay) []byte {
	var out strings.Builder
	facts := r.Outcome.Facts()
	fmt.Fprintf(&out, "### %s\n\n**%s** · %s\n", escape(text.Title(cmp.Or(r.Name, "Agent run"))), facts[0], escape(strings.Join(facts[1:], " · ")))
	for _, n := range r.Notices {
		fmt.Fprintf(&out, "\n> %s\n", escape(n.Message))
	}
	out.WriteString(summaryTable(r))
	sections := append(checklists(r), findings(r), changedFiles(r))
	for _, s := range append(sections, transcript(r)...) {
		s.write(&out, min(s.size, commentSize-out.Len()))
	}
	if r.Detail != replay.DetailTasks || len(r.Tasks) > 0 {
		out.WriteString("\n<sub>Made by taskreplay. Work is attributed by time: it happened while the task was active.</sub>\n")
	}
	return []byte(out.String())
}

var marks = map[replay.Mark]string{replay.GoodMark: "✅ ", replay.BadMark: "❌ ", replay.WarningMark: "⚠️ ", replay.UnknownMark: "❔ "}

// summaryTable has the lines of the Summary, but for those that the heading and the sections below say.
func summaryTable(r *replay.Replay) string {
	var rows strings.Builder
	for _, l := range summary.Of(r) {
		if l.Topic == replay.FindingTopic || l.Topic == replay.EffortTopic {
			continue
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
		fmt.Fprintf(&rows, "| **%s** | %s | %s |\n", l.Label, strings.Join(parts, "<br>"), only(l.Step > 0, strconv.Itoa(l.Step)))
	}
	return "\n| Summary | | Step |\n|---|---|--:|\n" + rows.String()
}

func (s section) write(out *strings.Builder, room int) {
	if s.count == 0 {
		return
	}
	if s.folded {
		fmt.Fprintf(out, "\n<details><summary>%s (%d)</summary>\n\n", s.title, s.count)
	} else {
		fmt.Fprintf(out, "\n**%s**\n\n", s.title)
	}
	out.WriteString(s.header)
	for i := range s.count {
		item := s.item(i)
		if room -= len(item); room < 0 {
			fmt.Fprintf(out, "\n_%s left out to fit a comment._\n", text.Count(s.count-i, s.noun))
			break
		}
		out.WriteString(item)
	}
	if s.folded {
		out.WriteString("\n</details>\n")
	}
}

func checklists(r *replay.Replay) []section {
	work := make(map[string]*replay.Work, len(r.Tasks))
	for _, t := range r.Tasks {
		work[t.Key] = t.Work
	}
	var planned, cancelled, deleted, own []replay.State
	for _, s := range r.StatesAt(len(r.Steps)) {
		switch {
		case s.Internal():
		case s.Counts():
			planned = append(planned, s)
		case s.List == "" && s.Status == replay.Cancelled:
			cancelled = append(cancelled, s)
		case s.List == "":
			deleted = append(deleted, s)
		default:
			own = append(own, s)
		}
	}
	list := func(title string, states []replay.State, most, size int) section {
		return section{title: title, noun: "task", folded: len(states) > most, size: size, count: len(states), item: func(i int) string {
			return checklistItem(&states[i], work[states[i].Key])
		}}
	}
	var sections []section
	lists := splitLists(planned)
	for i, states := range lists {
		title := "Tasks"
		if len(lists) > 1 {
			title = fmt.Sprintf("Tasks, list %d of %d", i+1, len(lists))
		}
		sections = append(sections, list(title, states, 2*unfolded, 26_000/len(lists)))
	}
	return append(sections,
		list("Cancelled tasks", cancelled, 0, 3000),
		list("Deleted tasks", deleted, 0, 3000),
		list("Subagents' own tasks", own, 0, 3000),
	)
}

// splitLists begins a new list where an id comes again. Past a few, the earliest are run together.
func splitLists(states []replay.State) (lists [][]replay.State) {
	const most = 20
	start, ids := 0, map[string]bool{}
	for i, s := range states {
		if ids[s.ID] {
			lists, start = append(lists, states[start:i]), i
			clear(ids)
		}
		ids[s.ID] = true
	}
	lists = append(lists, states[start:])
	if extra := len(lists) - most; extra > 0 {
		lists = append([][]replay.State{slices.Concat(lists[:extra+1]...)}, lists[extra+1:]...)
	}
	return lists
}

func checklistItem(s *replay.State, w *replay.Work) string {
	box, notes := " ", []string{}
	switch {
	case s.Status == replay.Completed:
		box = "x"
	case s.Removed != "":
		notes = append(notes, string(s.Removed)+" while "+s.Status.Words())
	case s.Status == replay.InProgress:
		notes = append(notes, "in progress")
	}
	if evidence := w.Evidence(replay.MaxSteps); evidence != "" {
		notes = append(notes, evidence)
	}
	line := fmt.Sprintf("- [%s] %s", box, escape(text.Clip(text.Line(s.Label()), 300)))
	if len(notes) > 0 {
		line += " — _" + strings.Join(notes, "; ") + "_"
	}
	return line + "\n"
}

func findings(r *replay.Replay) section {
	var lines []string
	for _, group := range replay.Group(r.Findings) {
		label := "Note"
		if group.Findings[0].Level == replay.Warning {
			label = "⚠️ **Warning**"
		}
		lines = append(lines, fmt.Sprintf("- %s: %s\n", label, escape(group.Line())))
	}
	return section{title: "Findings", noun: "finding", folded: len(lines) > unfolded, size: 10_000, count: len(lines), item: func(i int) string { return lines[i] }}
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
				places[f.Path], files = len(files), append(files, replay.FileDiff{Path: f.Path, Change: replay.FileModified})
			}
			d := &files[places[f.Path]]
			d.Added, d.Removed, d.Hunks = d.Added+int(f.Added), d.Removed+int(f.Removed), d.Hunks+cmp.Or(r.Steps[i].Body, &replay.Body{}).DiffOf(j)+"\n"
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
			return fmt.Sprintf("| %s | %s | +%d | −%d |\n", escape(text.Clip(files[i].Path, 300)), escape(files[i].Words()), files[i].Added, files[i].Removed)
		},
	}
}

// transcript returns the sections that quote steps' bodies.
func transcript(r *replay.Replay) []section {
	quote := func(title, noun string, size int, wanted func(*replay.Step) bool, show func(*replay.Step) string) section {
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
	files := slices.DeleteFunc(slices.Clone(netFiles(r)), func(f replay.FileDiff) bool { return strings.TrimSpace(f.Hunks) == "" })
	return []section{
		quote("Commands", "command", 8000,
			func(s *replay.Step) bool { return s.Kind == replay.CommandStep },
			func(s *replay.Step) string {
				return only(outcomeOf(s) != "", ", **"+escape(outcomeOf(s))+"**") + "\n" + fenced("sh", s.Body.Command, 600) + fenced("", s.Body.Output, 600)
			}),
		quote("Prompts and replies", "message", 10_000,
			func(s *replay.Step) bool {
				return s.Agent == 0 && (s.Kind == replay.PromptStep || s.Kind == replay.ReplyStep)
			},
			func(s *replay.Step) string { return ", " + string(s.Kind) + "\n" + fenced("", s.Body.Text, 1500) }),
		{title: "Diffs", noun: "diff", folded: true, size: commentSize, count: len(files), item: func(i int) string {
			return escape(text.Clip(files[i].Path, 300)) + "\n" + fenced("diff", files[i].Hunks, 6000) + "\n"
		}},
	}
}

func outcomeOf(s *replay.Step) string {
	if s.Check != nil {
		return s.Check.Summary
	}
	return string(s.Fault)
}

// fenced writes a code block that no line of the code can close.
func fenced(language, code string, most int) string {
	code = strings.TrimRight(text.Clean(code), "\n")
	if code == "" {
		return ""
	}
	shown, fence := text.Clip(code, most), "```"
	for strings.Contains(shown, fence) {
		fence += fence
	}
	return "\n" + fence + language + "\n" + shown + "\n" + fence + "\n" + only(shown != code, "\n_The rest is left out._\n")
}

var (
	markup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;")
	// GitHub finds mentions, references, addresses and emoji after it has read the
	// escapes. A word joiner breaks them and shows as nothing.
	autolink = text.Pattern(`(?i)@|#|\bgh-|:/|\bwww`)
	emoji    = text.Pattern(`:(?:[\w+\\-]+:)+`)
)

// escape makes text literal in the middle of a line of Markdown.
func escape(s string) string {
	s = emoji().ReplaceAllStringFunc(markup.Replace(text.Line(s)), func(code string) string { return strings.ReplaceAll(code, ":", ":\u2060") })
	return autolink().ReplaceAllString(s, "${0}\u2060")
}
