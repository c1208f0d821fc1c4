// Command lookups prints what Go's look-ups say of some runs at every step, for
// site/tests/twins.spec.ts to hold their TypeScript twins to. Each argument is
// the files of one run, with commas between.
package main

import (
	"cmp"
	"encoding/json"
	"log"
	"os"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

type object = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func listAt(r *replay.Replay, step int) object {
	var rows, jobs []string
	for _, g := range r.ListAt(step) {
		if g.Heading != "" {
			rows = append(rows, g.Heading)
		}
		for _, row := range g.Rows {
			cells := append([]string{row.Key, string(row.Status), row.Title}, row.Notes...)
			rows = append(rows, strings.Join(cells, "|"))
		}
	}
	for _, job := range r.JobsAt(step) {
		jobs = append(jobs, job.ID+"|"+string(job.Status))
	}
	done, active, total := replay.Progress(r.StatesAt(step))
	return object{
		"rows": strings.Join(rows, "\n"), "jobs": strings.Join(jobs, "\n"),
		"done": done, "active": active, "total": total,
	}
}

func lookUp(paths string) object {
	var files []run.File
	for path := range strings.SplitSeq(paths, ",") {
		files = append(files, open.File(path, must(os.ReadFile(path))))
	}
	transcript := must(run.Open(files, run.Options{Whole: true, NewStore: run.InMemory}))
	everything := share.Options{Format: "json", Detail: replay.DetailFull, NoRedact: true}
	exported := must(share.Of(transcript).Make(everything)).Content
	saved := must(open.Try(open.File("replay.json", exported)))
	r := saved.Replay()

	lists, changed, findings, searches := []object{}, [][]replay.FileChange{}, []string{}, object{}
	for step := range len(r.Steps) + 1 {
		lists = append(lists, listAt(r, step))
	}
	for i := range r.Steps {
		changed = append(changed, append([]replay.FileChange{}, r.Steps[i].Changed()...))
	}
	for _, group := range rules.Group(r.Findings) {
		findings = append(findings, cmp.Or(group.Title, group.Findings[0].Sentence()))
	}
	for _, query := range []string{"TASK", "é", "test", "+", `"`} {
		searches[query] = must(saved.Search(query, 1, len(r.Steps)))
	}
	return object{
		"replay": json.RawMessage(exported), "lists": lists, "changed": changed,
		"facts": r.Outcome.Facts(), "findings": findings, "searches": searches,
	}
}

func main() {
	var runs []object
	for _, paths := range os.Args[1:] {
		runs = append(runs, lookUp(paths))
	}
	var figures [][]any
	for n := 1; n < 1e10; n += 1 + n/40 {
		for _, m := range []int{n, n / 1000 * 1000, n / 60_000 * 60_000} {
			count, duration, dollars := text.Count(m, "file"), text.Duration(int64(m)), text.Dollars(float64(m)/1000)
			figures = append(figures, []any{m, count, duration, dollars})
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(object{"runs": runs, "figures": figures}); err != nil {
		log.Fatal(err)
	}
}
