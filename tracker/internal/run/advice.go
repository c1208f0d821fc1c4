package run

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// advice returns the notices about the run as a whole.
func (r *Run) advice(of *replay.Replay, agent format.Description) (notices []replay.Notice) {
	if r.builder.Full() {
		notices = append(notices, replay.Notice{
			Kind:    replay.LimitNotice,
			Message: fmt.Sprintf("The run is over the size limit, so the replay stops after step %d.", len(of.Steps)),
		})
	}
	if gaps := r.builder.Gaps(); gaps != "" {
		notices = append(notices, replay.Notice{Kind: replay.GapNotice, Message: gaps})
	}
	if n := len(r.builder.Puzzles()); n > 0 {
		notices = append(notices, replay.Notice{
			Kind: replay.StrangeNotice,
			Message: fmt.Sprintf("At %s the transcript was not understood, so commands and edits may be missing. "+
				"This version of %s may be newer than taskreplay.", text.Count(n, "step"), agent.Name),
		})
	}
	if !r.ended {
		return notices
	}
	notices = append(notices, r.aboutSessions(of)...)
	if n, keptIn, id := r.builder.MissingSubagents(); n > 0 {
		noun := "subagent"
		if len(r.inputs) > 1 {
			noun = "more subagent"
		}
		notices = append(notices, replay.Notice{
			Kind: replay.SubagentsNotice, Agent: text.Title(id),
			Message: fmt.Sprintf("The work of %s is in other files, so their steps and task changes are missing. "+
				"Open the transcript together with %s",
				text.Count(n, noun), text.Line(keptIn)),
		})
	}
	if len(of.Tasks) == 0 {
		why := strings.TrimSpace(r.whyNoTasks(of.Steps, agent))
		notices = append(notices, replay.Notice{Kind: replay.NoTasksNotice, Message: why})
	}
	return notices
}

// aboutSessions says so if the files are not those of one whole session.
func (r *Run) aboutSessions(of *replay.Replay) []replay.Notice {
	sessions := r.Sessions()
	switch main := r.mainInput().about; {
	case len(sessions) > 1:
		message := fmt.Sprintf("The files are of %d different sessions, and are shown as one run.", len(sessions))
		return []replay.Notice{{Kind: replay.SessionsNotice, Message: message}}
	case !main.HasMain && len(of.Agents) > 0:
		message := "This is only the work of subagents. " +
			"For the whole run, open it together with the transcript of the session " + text.Title(main.Session) + "."
		return []replay.Notice{{Kind: replay.NoMainNotice, Message: message}}
	}
	return nil
}

func (r *Run) whyNoTasks(steps []replay.Step, agent format.Description) string {
	failed := slices.ContainsFunc(steps, func(s replay.Step) bool { return s.Kind == replay.TaskStep && s.Fault != "" })
	switch tools := r.builder.Tools(); {
	case len(steps) == 1 && steps[0].Kind == replay.EndingStep:
		return "This file holds only the run's result. Use " + agent.RecordWith + " to record its steps."
	case r.builder.Damaged() && tools != event.Withheld:
		return "There is no task list in what could be read. Some records are damaged, and may have held one."
	case tools == event.Withheld:
		return "There is no task list: the task tools were off in this run. " + agent.EnableTasks
	case failed && tools == event.Offered:
		return "There is no task list: the run's task calls were refused or never answered."
	case failed:
		return "There is no task list: the run's task calls were refused or never answered. " + agent.EnableTasks
	case tools == event.Offered:
		return "There is no task list: the task tools were on, but the model made no task. " +
			"Ask it to track its work in tasks."
	}
	return "There is no task list: the run made no task. " + agent.EnableTasks
}
