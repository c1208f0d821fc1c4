package claude

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

func kindOf(tool string) replay.StepKind {
	switch tool {
	case "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TodoWrite", "TeamCreate":
		return replay.TaskStep
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return replay.EditStep
	case "Bash", "PowerShell":
		return replay.CommandStep
	case "Task", "Agent":
		return replay.AgentStep
	}
	return replay.ToolStep
}

// toolInput holds the inputs that say best what a call is about.
type toolInput struct {
	Command      string `json:"command"`
	FilePath     string `json:"file_path"`
	NotebookPath string `json:"notebook_path"`
	Path         string `json:"path"`
	Pattern      string `json:"pattern"`
	Query        string `json:"query"`
	URL          string `json:"url"`
	Skill        string `json:"skill"`
	Description  string `json:"description"`
	Summary      string `json:"summary"`
	Prompt       string `json:"prompt"`
	To           string `json:"to"`
	JobID        string `json:"task_id"`
}

func callOf(b *block) *event.Call {
	c := &event.Call{ID: b.ID, Tool: b.Name, Step: kindOf(b.Name), Input: b.Input}
	if c.Step == replay.TaskStep {
		if c.Tool == "TaskUpdate" {
			c.Updates = updatedID
		}
		return c
	}
	var in toolInput
	rawjson.Decode(b.Input, &in)
	file := cmp.Or(in.FilePath, in.NotebookPath)
	switch c.Step {
	case replay.EditStep:
		c.Title = cmp.Or(file, "(no file named)")
	case replay.CommandStep:
		c.Title = in.Command
	case replay.AgentStep:
		c.Prompt = text.Headline(in.Prompt)
		c.Title = cmp.Or(in.Description, c.Prompt)
	default:
		c.Title = cmp.Or(file, in.Pattern, in.Query, in.URL, in.Skill, in.Description, in.Summary, in.Command, in.Path, in.To, in.JobID)
	}
	return c
}

// An answer is a tool_result block with its record's structured result.
type answer struct {
	content    []byte
	structured *structured // nil if the record has none
	isError    bool
}

var nothingSaid structured

// said returns the structured result, or an empty one.
func (a *answer) said() *structured { return cmp.Or(a.structured, &nothingSaid) }

func (a *answer) text() string { return withoutReminders(textOf(a.content)) }

// startsWith looks at the text without decoding it, which is slow for a long output.
func (a *answer) startsWith(prefix string) bool {
	head := string(a.content[:min(len(a.content), 40+len(prefix))])
	return strings.Contains(head, `"`+prefix)
}

var (
	exitCode = regexp.MustCompile(`^(?:Error: )?Exit code (-?\d+)`)
	// neverRan matches the errors of calls that were stopped before they began.
	neverRan = regexp.MustCompile(`(?i)^<tool_use_error>|^(?:Error: )?(?:the user doesn't want|permission (?:to|for|denied by) |claude requested permissions|(?:hook )?PreToolUse|user rejected|tool permission request|\[Request interrupted|this (?:bash )?command (?:requires|contains))|requires? (?:explicit )?approval|was blocked`)
	jobID    = regexp.MustCompile(`^Command (?:running in|was .*?) background(?:ed)?.*? with ID: (\w+)`)
	agentID  = regexp.MustCompile(`\bagentId: (\w+)`)
)

// Output returns the text without the exit status that heads a failed command's.
func (a *answer) Output() string {
	output := withoutErrorTags(a.text())
	if code := exitCode.FindString(output); code != "" && a.isError {
		return strings.TrimPrefix(output[len(code):], "\n")
	}
	return output
}

// Read says what the call did.
func (a *answer) Read(c *event.Call) event.Result {
	if c.Step == replay.TaskStep {
		return a.taskResult(c)
	}
	var res event.Result
	if a.isError {
		head := a.text()
		head = head[:min(len(head), 300)]
		res.Fault = replay.Failed
		if code := exitCode.FindStringSubmatch(head); code != nil {
			res.Exit, _ = strconv.Atoi(code[1])
		} else if c.Step == replay.CommandStep && neverRan.MatchString(head) {
			res.Fault = replay.Refused
		}
		return res
	}
	switch {
	case c.Step == replay.EditStep:
		added, removed := a.countLines(c.Input)
		res.Files = []replay.FileChange{{Path: c.Title, Added: int32(added), Removed: int32(removed)}}
	case c.Step == replay.CommandStep && a.said().ExitMeaning != "":
		res.Exit = 1
	case c.Step == replay.CommandStep && a.startsWith("Command "):
		if id := jobID.FindStringSubmatch(a.text()); id != nil {
			res.Job = startedJob(id[1], c)
		}
	case c.Step == replay.AgentStep:
		id, async := a.said().AgentID, a.said().IsAsync
		if a.structured == nil {
			if found := agentID.FindStringSubmatch(a.text()); found != nil {
				id, async = strings.Clone(found[1]), a.startsWith("Async agent")
			}
		}
		if res.AgentID = id; async && id != "" {
			res.Job = startedJob(id, c)
		}
	case c.Tool == "Monitor":
		if id := rawjson.String(a.said().TaskID); id != "" {
			res.Job = startedJob(id, c)
		}
	case c.Tool == "TaskStop" || c.Tool == "KillShell":
		var stop struct {
			Job   string `json:"task_id"`
			Shell string `json:"shell_id"`
		}
		if rawjson.Decode(c.Input, &stop); stop.Job+stop.Shell != "" {
			res.Job = &event.Job{ID: cmp.Or(stop.Job, stop.Shell), Status: replay.JobStopped}
		}
	}
	return res
}

func startedJob(id string, c *event.Call) *event.Job {
	var in toolInput
	rawjson.Decode(c.Input, &in)
	return &event.Job{
		ID: strings.Clone(id), Description: cmp.Or(in.Description, c.Title),
		Status: replay.JobRunning, Subagent: c.Step == replay.AgentStep,
	}
}
