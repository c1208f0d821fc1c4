package main

import (
	"fmt"
	"maps"
	"slices"
	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
	"text/tabwriter"
)

type diffCommand struct {
	Input
	At   *int   `placeholder:"STEP" help:"Stop after this step."`
	Task string `placeholder:"KEY" help:"Show only what changed while this task was active."`
	Stat bool   `xor:"form" help:"Print each file's counts in place of the patch."`
	JSON bool   `xor:"form" help:"Print each file with the origins of its lines, as a JSON array."`
}

func (d *diffCommand) Run(c *console) error {
	opened, err := d.read(c, withBodies)
	if err != nil {
		return err
	}
	r := opened.Replay()
	scope, err := d.scope(r)
	if err != nil {
		return err
	}
	files, err := opened.Diff(scope, false)
	if err != nil {
		return err
	}
	patch, remarks := changes.Patch(files)
	files = slices.DeleteFunc(slices.Clone(files), func(f replay.FileDiff) bool { return f.Outside })
	switch {
	case d.JSON:
		return c.printJSON(diffEntries(r, files))
	case d.Stat:
		c.printStat(files)
		return nil
	case c.screen().Width > 0:
		patch = text.Clean(patch)
	}
	for _, remark := range remarks {
		c.say("%s", text.Line(remark))
	}
	_, err = c.out.WriteString(patch)
	return err
}

func (d *diffCommand) scope(r *replay.Replay) (replay.Scope, error) {
	scope, known := r.Everything(), true
	if d.Task != "" {
		if scope, known = maps.Collect(r.Scopes())[d.Task]; !known {
			return scope, fmt.Errorf("the run has no task %s", d.Task)
		}
	}
	if d.At == nil {
		return scope, nil
	}
	return scope.UpTo(*d.At), checkStep(r, "--at", *d.At)
}

type diffEntry struct {
	Path    string          `json:"path"`
	Change  replay.FileFate `json:"change"`
	Partial bool            `json:"partial,omitempty"`
	Note    string          `json:"note,omitempty"`
	Cause   int             `json:"cause,omitempty"`
	Added   int             `json:"added,omitempty"`
	Removed int             `json:"removed,omitempty"`
	Origins []origin        `json:"origins,omitempty"`
}

type origin struct {
	replay.Origin
	Tasks []string `json:"tasks,omitempty"`
}

func diffEntries(r *replay.Replay, files []replay.FileDiff) []diffEntry {
	entries, active := []diffEntry{}, map[int][]string{}
	for _, f := range files {
		entry := diffEntry{f.Path, f.Change, f.Partial, f.Note, f.Cause, f.Added, f.Removed, nil}
		for _, o := range f.Origins {
			if _, known := active[o.Step]; !known {
				active[o.Step] = tasksActiveAt(r, o.Step)
			}
			if o.Line > 0 {
				entry.Origins = append(entry.Origins, origin{o, active[o.Step]})
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

func tasksActiveAt(r *replay.Replay, step int) (keys []string) {
	for _, t := range r.Tasks {
		if t.List == "" && t.Work != nil && !t.Work.Inferred && (replay.Scope{Spans: t.Work.Spans}).Holds(r, step) {
			keys = append(keys, t.Key)
		}
	}
	return keys
}

func (c *console) printStat(files []replay.FileDiff) {
	table := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, f := range files {
		fmt.Fprintf(table, "%s\t+%d\t−%d\t%s\n", text.Line(f.Path), f.Added, f.Removed, f.Words())
	}
	table.Flush()
	fmt.Fprintln(c.out, replay.Changes{}.Net(files).Words())
}
