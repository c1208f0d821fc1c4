package share

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// reviewComment writes a pull request comment: whether the code was tested, then the sessions, then the files.
func reviewComment(r *replay.Review) []byte {
	var out strings.Builder
	about := []string{only(r.Name != "", r.Name+" · ") + r.Size()}
	if r.Traced > 0 {
		about = append(about, r.Share(r.Traced)+" from "+text.Count(len(r.Sessions), "session"))
	}
	heading := marks[r.Testing.Mark] + escape(text.Capital(r.Testing.Words))
	fmt.Fprintf(&out, "### %s\n\n**Change:** %s\n", heading, escape(strings.Join(about, " · ")))
	for _, s := range []section{answer(r), sessions(r), reviewedFiles(r)} {
		s.write(&out, min(s.size, commentSize-out.Len()))
	}
	out.WriteString("\n<sub>Made by taskreplay. Lines are traced by their content. " +
		"“No session found” does not mean that a person wrote them.</sub>\n")
	return []byte(out.String())
}

func answer(r *replay.Review) section {
	return section{
		title: "Was this code tested?", noun: "line", size: 15_000, count: len(r.Answer),
		item: func(i int) string {
			return fmt.Sprintf("- **%s:** %s\n", escape(r.Answer[i].Label), lineText(r.Answer[i].SummaryLine))
		},
	}
}

func sessions(r *replay.Review) section {
	return section{
		title: "Sessions", noun: "session", folded: len(r.Sessions) > unfolded, size: 25_000, count: len(r.Sessions),
		item: func(i int) string { return sessionItem(r, &r.Sessions[i]) },
	}
}

func sessionItem(r *replay.Review, s *replay.Session) string {
	const mostPrompts, mostLooseEnds = 12, 6
	facts := []string{text.Count(s.Lines, "line") + ", " + r.Share(s.Lines)}
	for _, v := range (&replay.Outcome{Tests: s.Tests, Checks: s.Checks}).Verdicts() {
		if v.Kind == replay.TestCheck || v.Result == replay.CheckFailed {
			selection := only(v.Narrow && v.Result == replay.CheckPassed, ", of a selection only")
			facts = append(facts, marks[v.Mark]+escape(v.Summary)+selection)
		}
	}
	var prompts, looseEnds []string
	for _, p := range s.Prompts {
		title, lines := only(p.Title != "", " "+escape(p.Title)), text.Count(p.Lines, "line")
		prompts = append(prompts, fmt.Sprintf("**%s%d**%s · %s", escape(s.Label), p.Number, title, lines))
	}
	for _, l := range s.LooseEnds {
		looseEnds = append(looseEnds, "_"+l.Label+":_ "+lineText(l))
	}
	title := escape(cmp.Or(s.Title, s.Producer))
	head := fmt.Sprintf("- **%s** %s · %s", escape(s.Label), title, strings.Join(facts, " · "))
	lines := slices.Concat([]string{head}, firstFew(prompts, mostPrompts), firstFew(looseEnds, mostLooseEnds))
	return strings.Join(lines, "\n  - ") + "\n"
}

// firstFew cuts a list, and says by how much.
func firstFew(items []string, most int) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most-1], "and "+text.Number(len(items)-most+1)+" more")
}

func reviewedFiles(r *replay.Review) section {
	return section{
		title: "Files", noun: "file", folded: len(r.Files) > unfolded, size: commentSize, count: len(r.Files),
		header: "| File | Lines | From | Not known to be tested |\n|---|--:|---|---|\n",
		item:   func(i int) string { return fileRow(r, &r.Files[i]) },
	}
}

func fileRow(r *replay.Review, f *replay.ChangedFile) string {
	const most = 8
	name := escape(text.Clip(only(f.OldPath != "", f.OldPath+" → ")+f.Path, 300))
	if f.Uncounted != "" {
		return fmt.Sprintf("| %s | | _%s, not counted_ | |\n", name, escape(string(f.Uncounted)))
	}
	var from, untested []string
	counts, untraced := map[string]int{}, f.Added
	for _, o := range f.Origins {
		label := r.Label(o)
		if counts[label] == 0 {
			from = append(from, label)
		}
		counts[label], untraced = counts[label]+o.Count, untraced-o.Count
	}
	for i, label := range from {
		from[i] = escape(label) + ": " + text.Number(counts[label])
	}
	if from = firstFew(from, most); untraced > 0 {
		from = append(from, "no session found: "+text.Number(untraced))
	}
	for _, u := range f.Untested {
		untested = append(untested, fmt.Sprint(u.Line)+only(u.Count > 1, fmt.Sprint("–", u.Line+u.Count-1)))
	}
	return fmt.Sprintf("| %s | +%d −%d | %s | %s |\n",
		name, f.Added, f.Removed, strings.Join(from, " · "), strings.Join(firstFew(untested, most), ", "))
}
