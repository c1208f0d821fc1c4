package share

import (
	"slices"

	"taskreplay/tracker/internal/replay"
)

// Notices name the author's files. A reviewer needs only to know that the
// replay may be incomplete.
var sharedNotices = map[string]string{
	replay.DamagedNotice: "Some records of the transcript were damaged and are missing here.",
	replay.LimitNotice:   "The transcript passed a size limit, so part of it is missing here.",
	replay.SubagentsNotice: "The subagents' own transcripts were not opened, " +
		"so their steps and task changes are missing here.",
	replay.NoMainNotice:   "This is only the work of subagents.",
	replay.SessionsNotice: "This replay was made from several sessions.",
	replay.NoTasksNotice:  "This run has no task list.",
}

func reduceNotices(from []replay.Notice) (notices []replay.Notice) {
	for _, n := range from {
		shared := replay.Notice{Kind: n.Kind, Message: sharedNotices[n.Kind]}
		switch n.Kind {
		case replay.GapNotice, replay.StrangeNotice, replay.PartNotice: // these have no words of the transcript
			shared.Message = n.Message
		}
		if n.Agent != "" {
			shared.Agent, shared.Message = n.Agent, shared.Message+" One has the id "+n.Agent+"."
		}
		if shared.Message != "" && !slices.Contains(notices, shared) {
			notices = append(notices, shared)
		}
	}
	return notices
}
