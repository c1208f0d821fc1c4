package share

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A row says when some fields of one type travel, and what is done to them. A field that has no row stays behind.
type row struct {
	fields  string // "Type.Field Field …"
	travels condition
	// hide redacts the field. It is nil for numbers, and for structs, whose own fields have rows.
	hide *treatment
	// shorten, if set, cuts a text after it has been redacted.
	shorten func(string) string
}

// table has every field of the Replay and the Review. A text that was taken out of a step, and has lost its Markdown
// or its other lines, is an excerpt: its type needs a field Step, or a case in copier.prepare.
var table = []row{
	{"Replay.Format Producer Detail", always, ours, nil},
	{"Replay.Name AgentName", always, prose, nil},
	{"Replay.Version Redacted View Outcome Agents Steps Tasks Unassigned Findings Notices", always, nil, nil},
	{"Replay.Chapters Jobs Diffs", withActivity, nil, nil},
	{"Replay.Files Summary Story Unfinished", never, nil, nil},

	{"View.Step", always, nil, nil},
	{"View.Task", always, id, nil},

	{"Outcome.Ending PricesDate", always, ours, nil},
	{"Outcome.Summary", always, prose, toSentence},
	{"Outcome.Title", withActivityOrQuotes, excerpt, text.Title},
	{"Outcome.Model", always, prose, nil},
	{"Outcome.Done Total UncertainFrom Start DurationMS CostUSD ActiveMS EstimatedUSD", always, nil, nil},
	{"Outcome.Usage", withActivity, nil, nil}, // which keeps a link short
	{"Outcome.Tests Checks Suites Claims Request Reply Changes Deliveries", always, nil, nil},

	{"Verdict.Kind Result Summary Why Mark", always, ours, nil},
	{"Verdict.Step EditsSince Counts Narrow Unseen", always, nil, nil},
	{"Verdict.Suite", always, excerpt, toExcerpt},
	{"Verdict.Command", withActivity, excerpt, toExcerpt},
	{"Counts.Passed Failed Skipped", always, nil, nil},

	{"Claim.Kind Verdict Why", always, ours, nil},
	{"Claim.Step Overtaken", always, nil, nil},
	{"Claim.Quote", withQuotes, excerpt, toExcerpt},

	{"Excerpt.Step", always, nil, nil},
	{"Excerpt.Text", withActivityOrQuotes, opening, toExcerpt},

	{"Changes.Files Step Measured Added Removed Partial Uncounted Incomplete", always, nil, nil},

	{"Delivery.Kind", always, ours, nil},
	{"Delivery.Step Unconfirmed", always, nil, nil},
	{"Delivery.Name", withActivity, excerpt, toExcerpt},
	{"Delivery.Ref", inFull, excerpt, toExcerpt},

	{"Agent.ID", always, id, nil},
	{"Agent.Step", always, nil, nil},
	{"Agent.Name", withActivity, excerpt, text.Title},

	{"Step.Kind Fault", withItsStep, ours, nil},
	{"Step.Title", withItsStep, title, nil},
	{"Step.Task", withItsStep, id, nil},
	{"Step.Time Agent", withItsStep, nil, nil},
	{"Step.Tool", withActivity, prose, nil},
	{"Step.Exit Added Removed Tokens Background ExitUnknown Rewound Looks Files Body", withActivity, nil, nil},
	{"Step.Check", always, nil, nil},

	{"FileChange.Path", always, path, nil},
	{"FileChange.Added Removed", always, nil, nil},

	{"Check.Kinds Result Summary", always, ours, nil},
	{"Check.Counts", always, nil, nil},
	{"Check.Failing", withQuotes, excerpt, text.Title},

	{"Body.Command", withActivity, command, nil},
	{"Body.Diff", withActivity, diff, nil},
	{"Body.Diffs", withActivity, diffOfEachFile, nil},
	{"Body.Text", inFullOrQuoted, message, nil},
	{"Body.Input", inFull, input, nil},
	{"Body.Output", inFull, output, nil},

	{"Task.Key ID List", always, id, nil},
	{"Task.Revisions Work", always, nil, nil},

	{"Revision.Status Removed", always, ours, nil},
	{"Revision.Step Order", always, nil, nil},
	{"Revision.Subject Description ActiveForm Owner", always, prose, nil},
	{"Revision.Blocks BlockedBy", always, id, nil},
	{"Revision.Metadata MetadataPatch", always, metadata, nil},

	{"Chapter.Step Last Withheld Request Reply Gist Work Usage EstimatedUSD", always, nil, nil},
	{"Chapter.Tests Checks Claims Remarks Deliveries", always, nil, nil},

	{"Remark.Kind", always, ours, nil},
	{"Remark.Step Plan", always, nil, nil},
	{"Remark.Quote Question", withQuotes, excerpt, toExcerpt},

	{"Usage.Input CacheRead CacheWrite Output", always, nil, nil},

	{"Work.Spans Inferred Together Files Added Removed Commands Failures Subagents Shared", always, nil, nil},
	{"Work.Tokens DurationMS Elsewhere Uncounted Tests", always, nil, nil},

	{"Job.ID", always, id, nil},
	{"Job.Status", always, ours, nil},
	{"Job.Started Ended", always, nil, nil},
	{"Job.Description", always, excerpt, text.Title},
	{"Job.Summary", inFull, excerpt, text.Title},

	{"Finding.Kind Level", always, ours, nil},
	{"Finding.Task", always, id, nil},
	{"Finding.Step", always, nil, nil},
	{"Finding.Message", always, excerpt, toFinding},
	{"Finding.Quote", always, excerpt, text.Title},
	{"Finding.Cause", withActivity, nil, nil},

	{"Notice.Kind", always, ours, nil},
	{"Notice.Message Agent", always, prose, nil},
	{"Notice.File Line LastLine Lines", never, nil, nil},

	{"NetDiff.Scope", always, id, nil},
	{"NetDiff.Files Whole", always, nil, nil},

	{"FileDiff.Path", always, path, nil},
	{"FileDiff.Change", always, ours, nil},
	{"FileDiff.Note", always, prose, nil},
	{"FileDiff.Hunks", always, hunks, nil},
	{"FileDiff.Added Removed Origins Partial Cause Test Generated Outside Applies MayBeCRLF", always, nil, nil},
	{"FileDiff.Text", never, nil, nil},
	{"Origin.Line Count Step", always, nil, nil},

	{"Review.Format Detail", always, ours, nil},
	{"Review.Name", always, prose, text.Title},
	{"Review.Revision", always, prose, nil},
	{"Review.Version Lines Traced Searched Testing Answer Sessions Files Redacted", always, nil, nil},
	{"Review.Replays", never, nil, nil}, // each is copied by itself

	{"Testing.Mark Words Failing", always, ours, nil},
	{"Testing.Session", always, id, nil},
	{"Testing.Step After Untraced", always, nil, nil},

	{"ReviewLine.SummaryLine", always, nil, nil},
	{"ReviewLine.Session", always, id, nil},
	{"SummaryLine.Topic Label Mark Opens", always, ours, nil},
	{"SummaryLine.Text Details", always, prose, nil},
	{"SummaryLine.Code", withActivityOrQuotes, excerpt, toExcerpt},
	{"SummaryLine.Names", withActivity, path, nil},
	{"SummaryLine.Task", always, id, nil},
	{"SummaryLine.Step", always, nil, nil},

	{"Session.ID", always, id, nil},
	{"Session.Producer Label", always, ours, nil},
	{"Session.Model", always, prose, nil},
	{"Session.Start Lines Prompts Last Tests Checks", always, nil, nil},
	{"Session.Path", never, nil, nil},
	{"Session.Title LooseEnds", never, nil, nil}, // these and a prompt's title are told again from the session's copy
	{"SessionPrompt.Title", never, nil, nil},
	{"SessionPrompt.Number Step Lines", always, nil, nil},

	{"ChangedFile.Path OldPath", always, path, nil},
	{"ChangedFile.Change Uncounted", always, ours, nil},
	{"ChangedFile.Hunks", always, hunks, nil},
	{"ChangedFile.Added Removed Test Untracked Origins Untested", always, nil, nil},
	{"LineOrigin.Session", always, id, nil},
	{"LineOrigin.Model", always, prose, nil},
	{"LineOrigin.Line Count Step Prompt", always, nil, nil},
	{"LineRange.Line Count", always, nil, nil},
}

// A condition says whether a field travels, given that what holds it does.
type condition func(*copier) bool

var never condition

func always(*copier) bool                 { return true }
func withActivity(c *copier) bool         { return c.Detail != replay.DetailTasks }
func inFull(c *copier) bool               { return c.Detail == replay.DetailFull }
func withQuotes(c *copier) bool           { return c.Quote || inFull(c) }
func withActivityOrQuotes(c *copier) bool { return withActivity(c) || withQuotes(c) }
func inFullOrQuoted(c *copier) bool       { return inFull(c) || c.quoted[c.source.Step] }

// withItsStep leaves a step empty without activity, unless it is part of the list's history.
func withItsStep(c *copier) bool {
	return withActivity(c) || c.step.Kind == replay.TaskStep || c.step.Kind == replay.EndingStep
}
