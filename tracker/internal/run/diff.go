package run

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// Diff returns the net change of some steps. With texts, each file that is wholly known has its text too.
// The first call reads back the steps that touched files.
func (r *Run) Diff(scope replay.Scope, texts bool) ([]replay.FileDiff, error) {
	if r.saved != nil {
		return r.savedDiff(scope)
	}
	current := r.Replay()
	if r.history == nil || r.historyOf != current {
		history, err := r.compose(false)
		if err != nil {
			return nil, err
		}
		r.history, r.historyOf = history, current
	}
	return r.history.Diff(current, scope, texts), nil
}

// ErrNoDiff is the answer of a saved Replay for steps whose diff it does not hold.
var ErrNoDiff = errors.New("this saved replay has no net diff of those steps; open its transcript")

func (r *Run) savedDiff(scope replay.Scope) ([]replay.FileDiff, error) {
	same := func(other replay.Scope) bool {
		return other.Agent == scope.Agent && slices.Equal(other.Spans, scope.Spans)
	}
	if len(r.saved.Diffs) == 0 {
		return nil, ErrNoDiff
	} else if same(r.saved.Everything()) {
		return r.saved.Diffs[0].Files, nil
	}
	for name, other := range r.saved.Scopes() {
		if !same(other) {
			continue
		}
		if i := slices.IndexFunc(r.saved.Diffs, func(d replay.NetDiff) bool { return d.Scope == name }); i >= 0 && r.saved.Diffs[i].Whole {
			return r.saved.Diffs[0].Files, nil
		} else if i >= 0 {
			return r.saved.Diffs[i].Files, nil
		}
	}
	return nil, ErrNoDiff
}

// Measure puts the net diff's sums into the outcome.
func (r *Run) Measure() error {
	o := &r.Replay().Outcome
	if r.saved != nil || o.Changes.Measured {
		return nil
	}
	files, err := r.Diff(r.Replay().Everything(), false)
	if err == nil {
		o.Changes = o.Changes.Net(files)
	}
	return err
}

// mostDiffWork bounds the lines that the diffs of all scopes go over. Past it, a scope has only its single edits.
const mostDiffWork = 30_000_000

// Diffs returns the net diff of the run, and then that of each scope.
func (r *Run) Diffs() ([]replay.NetDiff, error) {
	if r.saved != nil {
		return r.saved.Diffs, nil
	}
	whole, err := r.Diff(r.Replay().Everything(), false)
	if err != nil {
		return nil, err
	}
	all, start := []replay.NetDiff{{Files: whole}}, r.history.Work
	for name, scope := range r.Replay().Scopes() {
		if r.history.Work-start > mostDiffWork {
			break
		}
		d := replay.NetDiff{Scope: name, Files: r.history.Diff(r.Replay(), scope, false)}
		if len(whole) > 0 && reflect.DeepEqual(d.Files, whole) {
			d.Files, d.Whole = nil, true
		}
		all = append(all, d)
	}
	return all, nil
}

// CountChanges returns the number of files that Measure would give, in less time.
func (r *Run) CountChanges() (int, error) {
	current := r.Replay()
	if r.saved != nil {
		return current.Outcome.Changes.Files, nil
	}
	history, err := r.compose(true)
	if err == nil && history.SkippedTooMuch() {
		history, err = r.compose(false)
	}
	if err != nil {
		return 0, err
	}
	return current.Outcome.Changes.Net(history.Diff(current, current.Everything(), false)).Files, nil
}

// onlyFileOf returns the one file that a step read, or edited and left in place, or else "".
func onlyFileOf(s *replay.Step, d *facts.Detail) string {
	switch {
	case d.Command == nil && d.Files == nil:
		return d.Read
	case s.Kind == replay.EditStep && s.Files == nil && s.Added > 0:
		return s.Title
	}
	return ""
}

func (r *Run) compose(onlyToCount bool) (*changes.History, error) {
	details, history := r.builder.Facts().Details, changes.New()
	inProject, touched := r.projectOf(details), map[string]bool{}
	for i := range details {
		for _, name := range details[i].Paths() {
			touched[inProject("", name)] = true
		}
	}
	unseen := r.builder.UnseenSubagents()
	for i := range details {
		d, step := &details[i], i+1
		if unseen[step] {
			history.Sweep(step)
		}
		read := inProject("", d.Read)
		if d.Paths() == nil && (d.Command == nil || !d.Command.Touches) && (d.Read == "" || !touched[read] && !touched[path.Dir(read)]) {
			continue
		}
		if name := onlyFileOf(r.builder.Step(step), d); onlyToCount && name != "" && history.Skip(inProject("", name)) {
			continue
		}
		if err := r.addStep(history, step, d.Command, inProject); err != nil {
			return nil, err
		}
	}
	return history, nil
}

// addStep reads back what a step did to files.
func (r *Run) addStep(history *changes.History, step int, c *facts.Command, inProject func(dir, name string) string) error {
	first, result, err := r.records(step)
	if err != nil {
		return err
	}
	agent, shown, touched := r.formatOf(first, result), map[string]bool{}, map[string]bool{}
	for _, e := range agent.Edits(r.builder.Step(step), first, result) {
		if e.Path = inProject("", e.Path); e.MovedTo != "" {
			e.MovedTo = inProject("", e.MovedTo)
		}
		if touched[e.Path] = e.Op == event.Touched; e.Op != event.Touched {
			shown[e.Path] = true
			history.Edit(step, e)
		}
	}
	if c == nil {
		return nil
	}
	body := agent.Body(r.builder.Step(step), first, result)
	line := shell.Parse(body.Command)
	for _, e := range line.Effects {
		if e.Path = inProject(c.Dir, e.Path); e.From != "" {
			e.From = inProject(c.Dir, e.From)
		}
		// What the agent itself saw a command change outranks what its line says.
		if touched[e.Path] = false; !shown[e.Path] && !shown[e.From] {
			history.Effect(step, e, c.State != facts.Background && changes.Happened(e.By, line, c.State == facts.Exited && c.Exit == 0, body.Output))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(touched)) {
		if touched[name] {
			history.Effect(step, shell.Effect{Op: shell.Alter, Path: name}, false)
		}
	}
	return nil
}

// projectOf returns a function that gives a path as seen from the project. Where the
// transcript names no folder, that is the one which all edited files are in.
func (r *Run) projectOf(details []facts.Detail) func(dir, name string) string {
	root := ""
	for i := range details {
		for _, f := range details[i].Files {
			if name := slashed(f.Path); r.builder.Cwd() == "" && shell.IsAbsolute(name) && check.IsProjectCode(name+".c") {
				for root = cmp.Or(root, path.Dir(name)); !strings.HasPrefix(name, root+"/") && path.Dir(root) != root; {
					root = path.Dir(root)
				}
			}
		}
	}
	root = root[:len(root)-len(sourceFolder().FindString(root))]
	return func(dir, name string) string {
		if name = r.builder.InProject(dir, name); len(root) > 1 {
			name = strings.TrimPrefix(name, root+"/")
		}
		return strings.ToValidUTF8(name, "")
	}
}

var sourceFolder = text.Pattern(`/(?:src|lib|tests?|docs)(?:/.*)?$`)
