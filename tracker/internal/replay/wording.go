package replay

// Wording is the one table of what both the command and the page say. The
// build copies it into TypeScript. Each %s is filled in turn.
var Wording = struct {
	NoList, Done, Active, AndMore string
	Statuses                      map[Status]string
	// The notes on a task's row
	NoSubject, Was, Internal, BlockedBy, Owner, Inferred, Shared, Together string
	// The headings of a progress list
	Groups             map[string]string
	SubagentList, Jobs string
	// Fewer findings of a kind than RepeatsFrom are shown one by one.
	RepeatsFrom, MostReferences int
	// Skips are the kinds of notice about input that was passed over.
	Skips []string
}{
	NoList: "No task list", Done: "%s of %s done", Active: "%s active", AndMore: "%s and %s more",
	Statuses: map[Status]string{
		Pending: "pending", InProgress: "in progress", Completed: "completed", Cancelled: "cancelled",
	},

	NoSubject: "Subject not recorded", Was: "was %s",
	Internal: "internal", BlockedBy: "blocked by %s", Owner: "owner %s",
	Inferred: "%s since the previous completion", Shared: "%s, partly shared", Together: "one of %s completed together",

	Groups:       map[string]string{ClearedGroup: "Cleared from the list", DeletedGroup: "Deleted"},
	SubagentList: "Subagent's list: %s", Jobs: "Background",

	RepeatsFrom: 4, MostReferences: 6,
	Skips: []string{DamagedNotice, TextNotice, StrayNotice},
}
