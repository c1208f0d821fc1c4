package fold

import (
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// rewound marks the steps that the user went back on. What they did to tasks stands. Where their
// changes to files may have been taken back too, the rewind is a step of its own.
func (b *Builder) rewound(e *event.Event) {
	first := b.prompts[e.Rewind.Since]
	if e.Rewind.Since == 0 {
		if e.Rewind.Prompts <= 0 || len(b.standing) == 0 {
			return
		}
		first = b.standing[max(0, len(b.standing)-e.Rewind.Prompts)]
	}
	if first == 0 {
		return
	}
	kept, _ := slices.BinarySearch(b.standing, first)
	b.standing = b.standing[:kept]
	changedFiles := false
	for step := first; step <= len(b.steps); step++ {
		changedFiles = changedFiles || b.mayBeTakenBack(step, e.Rewind.Files)
		b.steps[step-1].Rewound = true
		b.weight++
	}
	if !changedFiles || e.Rewind.Files == event.FilesKept {
		return
	}
	restored, title := e.Rewind.Files == event.FilesRestored, "Rewound, and the files may have been restored"
	if restored {
		title = "Undone, and the files were restored"
	}
	step := b.addStep(origin{time: e.Time}, replay.Step{Kind: replay.MessageStep, Title: title})
	b.facts.Rewinds = append(b.facts.Rewinds, facts.Rewind{First: first, Step: step, Restored: restored})
}

// retaken takes the mark off some steps that the user has returned to.
func (b *Builder) retaken(between *event.Rewind) {
	for step := b.prompts[between.Since]; step > 0 && step < b.prompts[between.Until]; step++ {
		if b.steps[step-1].Rewound && b.steps[step-1].Kind == replay.PromptStep {
			b.standing = append(b.standing, step)
		}
		b.steps[step-1].Rewound = false
		b.weight++
	}
}

// mayBeTakenBack reports whether a step may have changed files that a rewind puts back. One that is known to restore
// them does so from a snapshot, which also holds what a script or a subagent did.
func (b *Builder) mayBeTakenBack(step int, files event.Undoing) bool {
	d, kind := &b.facts.Details[step-1], b.steps[step-1].Kind
	if d.Paths() != nil || files != event.FilesRestored {
		return d.Paths() != nil
	}
	if c := d.Command; c != nil { // but a failure in files that did not change is no less true afterwards
		return c.Touches || c.Check == nil || c.Check.Result != replay.CheckFailed
	}
	return kind == replay.AgentStep || b.puzzles[step] != ""
}
