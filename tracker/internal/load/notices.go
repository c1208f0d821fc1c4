package load

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// maxNotices is how many places of each kind are listed for a file.
const maxNotices = 100

// notices lists one file's problems, with neighbouring lines joined.
type notices struct {
	list   []replay.Notice
	counts map[string]int // by kind, listed or not
	last   replay.Notice
}

func (ns *notices) add(n replay.Notice) {
	if ns.counts == nil {
		ns.counts = map[string]int{}
	}
	if n.Message == ns.last.Message && n.Line > 0 && n.Line <= ns.last.LastLine+1 {
		ns.last.LastLine = max(ns.last.LastLine, n.LastLine)
		if ns.counts[n.Kind] <= maxNotices {
			ns.list[len(ns.list)-1] = ns.last
		}
		return
	}
	ns.last = n
	if ns.counts[n.Kind]++; ns.counts[n.Kind] <= maxNotices {
		ns.list = append(ns.list, n)
	}
}

// first returns the first notice of the first of the kinds that there is.
func (ns *notices) first(kinds ...string) *replay.Notice {
	for _, kind := range kinds {
		if i := slices.IndexFunc(ns.list, func(n replay.Notice) bool { return n.Kind == kind }); i >= 0 {
			return &ns.list[i]
		}
	}
	return nil
}

func (ns *notices) all() []replay.Notice {
	all := slices.Clone(ns.list)
	for i := range all {
		if all[i].LastLine == all[i].Line {
			all[i].LastLine = 0
		}
	}
	for _, kind := range []string{replay.DamagedNotice, replay.TextNotice, replay.LimitNotice} {
		if more := ns.counts[kind] - maxNotices; more > 0 {
			n := ns.first(kind)
			all = append(all, replay.Notice{Kind: kind, File: n.File, Message: n.Message + " in " + text.Count(more, "more place")})
		}
	}
	return all
}

// advice returns the notices about the run as a whole.
func (r *Run) advice(main *source) (notices []replay.Notice) {
	if r.folder.Full() {
		notices = append(notices, replay.Notice{
			Kind:    replay.LimitNotice,
			Message: fmt.Sprintf("The run is over the size limit, so the replay stops after step %d.", len(r.Replay.Steps)),
		})
	}
	if r.Replay.Outcome.Ending == replay.Running {
		return notices
	}
	if n := r.folder.MissingSubagents(); n > 0 {
		noun := "subagent"
		if len(r.files) > 1 {
			noun = "more subagent"
		}
		notices = append(notices, replay.Notice{
			Kind: replay.SubagentsNotice,
			Message: fmt.Sprintf("The work of %s is in other files, so their steps and task changes are missing. Open the transcript together with %s",
				text.Count(n, noun), text.Line(main.About.SubagentFolder())),
		})
	}
	if len(r.Replay.Tasks) == 0 {
		notices = append(notices, replay.Notice{Kind: replay.NoTasksNotice, Message: r.whyNoTasks()})
	}
	return notices
}

func (r *Run) whyNoTasks() string {
	const how = " Set CLAUDE_CODE_ENABLE_TODO_TOOLS=1, or name TaskCreate in allowedTools or tools."
	steps := r.Replay.Steps
	failed := slices.ContainsFunc(steps, func(s replay.Step) bool { return s.Kind == replay.TaskStep && s.Fault != "" })
	switch {
	case len(steps) == 1 && steps[0].Kind == replay.EndingStep:
		return "This file holds only the run's result. Use --output-format stream-json --verbose to record its steps."
	case r.folder.Tools() == event.Withheld:
		return "There is no task list: the task tools were off in this run." + how
	case failed && r.folder.Tools() == event.Offered:
		return "There is no task list: the run's task calls were refused or never answered."
	case failed:
		return "There is no task list: the run's task calls were refused or never answered. The task tools may have been off." + how
	case r.folder.Tools() == event.Offered:
		return "There is no task list: the task tools were on, but the model made no task. Ask it to track its work in tasks."
	}
	return "There is no task list: the run made no task. Newer models get the task tools only on request." + how
}
