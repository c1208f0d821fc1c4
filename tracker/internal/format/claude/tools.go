package claude

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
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
	case "Task", "Agent", "Workflow":
		return replay.AgentStep
	}
	return replay.ToolStep
}

// plainTools run no check and change no code, as far as a transcript could show.
var plainTools = text.SetOf(`Read Glob Grep LS LSP NotebookRead TodoRead WebFetch WebSearch ToolSearch MCPSearch
	ListMcpResourcesTool ReadMcpResourceTool Skill SlashCommand AskUserQuestion EnterPlanMode ExitPlanMode
	exit_plan_mode EnterWorktree ExitWorktree BashOutput KillBash KillShell AgentOutputTool TaskOutput TaskStop
	Monitor Sleep ScheduleWakeup CronCreate CronDelete CronList RemoteTrigger PushNotification SendMessage
	SendUserMessage SendUserFile ListAgents Teammate TeamDelete ReportFindings StructuredOutput Config`)

var searchTools = text.SetOf("Glob Grep LS LSP NotebookRead WebFetch WebSearch ToolSearch MCPSearch")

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
	Name         string `json:"name"`
	Plan         string `json:"plan"`
	Script       string `json:"script"`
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
	c.Name, c.Description = in.Name, in.Description
	switch c.Step {
	case replay.EditStep:
		c.Title, c.Strange = cmp.Or(file, "(no file named)"), file == ""
	case replay.CommandStep:
		c.Title, c.PowerShell, c.Strange = in.Command, c.Tool == "PowerShell", in.Command == ""
	case replay.AgentStep:
		c.Prompt = text.Headline(in.Prompt)
		c.Title = cmp.Or(in.Description, c.Prompt, describedIn(in.Script), in.Name)
	default:
		c.Reads, c.Searches = c.Tool == "Read" && file != "", searchTools.Has(c.Tool)
		// The API's own tools run on its servers.
		isKnown := plainTools.Has(c.Tool) || strings.HasPrefix(c.Tool, "mcp_") || b.Type != "tool_use"
		c.Strange = !isKnown && format.MayWork(c.Tool, c.Input)
		subject := cmp.Or(file, in.Pattern, in.Query, in.URL, in.Skill, in.Description, in.Summary)
		c.Title = cmp.Or(subject, in.Command, in.Path, in.To, in.JobID, text.Headline(in.Plan))
		switch c.Tool {
		case "AskUserQuestion":
			format.Ask(c)
		case "ExitPlanMode", "exit_plan_mode":
			c.Asks = event.AsksForPlan
		}
	}
	if strings.TrimSpace(c.Title) == "" {
		c.Title = format.Title(c.Tool, c.Input)
	}
	return c
}

var scriptDescription = regexp.MustCompile(`\bdescription:\s*(?:'([^'\n]+)|"([^"\n]+))`)

// describedIn returns what a workflow's script says of itself.
func describedIn(script string) string {
	if found := scriptDescription.FindStringSubmatch(script); found != nil {
		return found[1] + found[2]
	}
	return ""
}

// An answer is a tool_result block with its record's structured result.
type answer struct {
	content    []byte
	structured *structured // see said
	isError    bool
	stdout     string // of the structured result, where a body is read
	denial     denial
	byUser     bool // the user decided whether the call may run
	attached   func(path string) (string, bool)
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
	exitCode    = regexp.MustCompile(`^(?:Error: )?Exit code (-?\d+)`)
	jobID       = regexp.MustCompile(`^Command (?:running in|was .*?) background(?:ed)?.*? with ID: (\w+)`)
	workflowIDs = regexp.MustCompile(`(?s)Task ID: (\S+).*Run ID: (\S+)`)
	agentID     = regexp.MustCompile(`\bagentId: (\w+)`)
)

// Output returns the text without the exit status that heads a failed command's.
func (a *answer) Output() string {
	output := withoutErrorTags(a.text())
	if strings.HasSuffix(output, " completed with no output)") && strings.HasPrefix(output, "(") && len(output) < 50 {
		return ""
	}
	if a.isError {
		if code := exitCode.FindString(output); code != "" {
			output = strings.TrimPrefix(output[len(code):], "\n")
		}
	}
	if moved, ok := strings.CutPrefix(strings.TrimSpace(output), "<persisted-output>"); ok {
		return a.persisted(moved)
	}
	return output
}

// persisted returns an output that was moved to a file, or else its preview.
func (a *answer) persisted(wrapper string) string {
	file := strings.TrimSpace(between(wrapper, "saved to:", "\n"))
	if a.attached != nil {
		if whole, ok := a.attached(file); ok {
			return whole
		}
	}
	_, preview, _ := strings.Cut(wrapper, "\nPreview")
	_, preview, _ = strings.Cut(preview, "\n")
	preview, _, _ = strings.Cut(cmp.Or(preview, wrapper), "</persisted-output>")
	preview = cmp.Or(a.stdout, strings.TrimSuffix(strings.TrimSpace(preview), "\n..."))
	whole := "tool-results/" + path.Base(strings.ReplaceAll(file, `\`, "/"))
	return preview + "\n\n[The transcript has only this part. Open it with its folder for all of " + whole + ".]"
}

// Read says what the call did.
func (a *answer) Read(c *event.Call) event.Result {
	if c.Step == replay.TaskStep {
		return a.taskResult(c)
	}
	if a.isError {
		res := a.failure(c)
		if res.Fault == replay.Refused && !res.Cancelled {
			res.Response = a.response(c)
		}
		return res
	}
	res := event.Result{Response: a.response(c)}
	if c.Step == replay.CommandStep {
		res.Files, res.Touches = a.counted(c), a.said().Stale != ""
	}
	switch said := a.said(); {
	case c.Step == replay.EditStep && said.Staged:
		res.Fault = replay.Refused
	case c.Step == replay.EditStep:
		res.Files = a.counted(c)
	case c.Step == replay.CommandStep && said.ExitMeaning != "":
		res.Exit = 1
	case c.Step == replay.CommandStep && a.startsWith("<persisted-output>"):
		res.Cut = strings.HasSuffix(a.Output(), ".]")
	case c.Step == replay.CommandStep && a.startsWith("Command "):
		if id := jobID.FindStringSubmatch(a.text()); id != nil {
			res.Job = startedJob(id[1], c)
		}
	case c.Step == replay.AgentStep && said.TaskID != nil: // a workflow, or an agent that runs elsewhere
		res.Job, res.Group = startedJob(rawjson.String(said.TaskID), c), strings.Clone(said.RunID)
	case c.Tool == "Workflow":
		if found := workflowIDs.FindStringSubmatch(a.text()); found != nil {
			res.Job, res.Group = startedJob(found[1], c), strings.Clone(found[2])
		}
	case c.Step == replay.AgentStep:
		id, async := said.AgentID, said.IsAsync || said.Status == "async_launched"
		if id == "" && said.Status == "" {
			if found := agentID.FindStringSubmatch(a.text()); found != nil {
				id, async = strings.Clone(found[1]), a.startsWith("Async agent")
			}
		}
		if res.AgentID = id; async && id != "" {
			res.Job = startedJob(id, c)
		}
	case c.Tool == "Monitor":
		if id := rawjson.String(said.TaskID); id != "" {
			res.Job = startedJob(id, c)
		}
	case c.Tool == "TaskOutput":
		res.Job = a.endedJob()
	case c.Tool == "TaskStop" || c.Tool == "KillShell":
		var stop struct {
			Job   string `json:"task_id"`
			Shell string `json:"shell_id"`
		}
		if rawjson.Decode(c.Input, &stop); stop.Job+stop.Shell != "" {
			id := cmp.Or(strings.Clone(said.StoppedID), stop.Job, stop.Shell)
			res.Job = &event.Job{ID: id, Status: replay.JobStopped}
		}
	}
	return res
}

// endedJob returns the end of a subagent or a command that was waited for, if that is what a result shows.
func (a *answer) endedJob() *event.Job {
	output := a.text()
	output = output[:min(len(output), 400)]
	id, status := between(output, "<task_id>", "</task_id>"), jobEnding(between(output, "<status>", "</status>"))
	isAgent := strings.HasSuffix(between(output, "<task_type>", "</task_type>"), "agent")
	exit := between(output, "<exit_code>", "</exit_code>")
	if id == "" || status == "" || !isAgent && exit == "" {
		return nil
	} else if status == replay.JobCompleted && exit != "" && exit != "0" {
		status = replay.JobFailed
	}
	return &event.Job{ID: strings.Clone(id), Status: status, Subagent: isAgent}
}

func startedJob(id string, c *event.Call) *event.Job {
	return &event.Job{
		ID: strings.Clone(id), Name: c.Name, Description: cmp.Or(c.Description, c.Title),
		Status: replay.JobRunning, Subagent: c.Step == replay.AgentStep,
	}
}
