package share

import (
	"slices"

	"taskreplay/tracker/internal/replay"
)

// The net diffs of a part, which are made again from its steps alone.

// clip returns the kept steps of some spans.
func (p *part) clip(spans []replay.Span) (kept []replay.Span) {
	for _, span := range spans {
		for step := span[0]; step <= span[1]; step++ {
			if n := len(kept); p.kept[step] && n > 0 && kept[n-1][1] == step-1 && step > span[0] {
				kept[n-1][1] = step
			} else if p.kept[step] {
				kept = append(kept, replay.Span{step, step})
			}
		}
	}
	return kept
}

// addDiffs adds the net diff of all kept steps, and then that of each task or chapter that the whole run has one of.
func (p *part) addDiffs() error {
	files, err := p.diff(p.whole.Everything())
	if err != nil {
		return err
	}
	changes := replay.Changes{Incomplete: p.whole.Outcome.Changes.Incomplete}
	for i := range p.own.Steps {
		if p.own.Steps[i].Changed() != nil {
			changes.Step = i + 1
		}
	}
	p.own.Outcome.Changes, p.own.Diffs = changes.Net(files), []replay.NetDiff{{Files: files}}
	scopes := map[string]replay.Scope{}
	for name, scope := range p.whole.Scopes() {
		scopes[name] = scope
	}
	for name, scope := range p.own.Scopes() {
		if w := scope.Work; w != nil && !w.Uncounted && w.Spans != nil {
			files, err := p.diff(scopes[name])
			if err != nil {
				return err
			}
			sums := replay.Changes{}.Net(files)
			w.Files, w.Added, w.Removed = sums.Files, sums.Added, sums.Removed
			p.own.Diffs = append(p.own.Diffs, replay.NetDiff{Scope: name, Files: files})
		}
	}
	return nil
}

// diff returns the net change of the kept steps in a scope of the whole run.
func (p *part) diff(scope replay.Scope) ([]replay.FileDiff, error) {
	files, err := p.run.Diff(replay.Scope{Spans: p.clip(scope.Spans), Agent: scope.Agent}, false)
	files = slices.Clone(files)
	for i := range files {
		if f := &files[i]; f.Cause > 0 && !p.kept[f.Cause] {
			f.Note, f.Cause = "A step that is not shared may have changed it too.", 0
		}
	}
	return files, err
}
