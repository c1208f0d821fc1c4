// Package atif reads trajectories in the Agent Trajectory Interchange Format, as Harbor and Terminal-Bench write them.
//
// A trajectory keeps the tools of the agent that it is of. Where that agent has a reader here, each call is restated
// for it (retell.go). The tools of agents that have none are in tools.go and terminus.go.
package atif

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Format is such a trajectory.
type Format struct {
	// Agents are the formats whose knowledge of their tools is used, by their Producer.
	Agents map[string]format.Restater
}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "atif", Name: "Harbor (ATIF)", Layout: layout,
		EnableTasks: "A trajectory has a list only if its agent kept one with a tool.",
	}
}

// A header is a trajectory without its steps.
type header struct {
	Version   string `json:"schema_version"`
	Session   string `json:"session_id"`
	ID        string `json:"trajectory_id"`
	Continued string `json:"continued_trajectory_ref"`
	Agent     struct {
		Name, Model string
		ModelName   string `json:"model_name"`
		Extra       struct {
			Cwd          string
			Cwds         []string
			Git          struct{ Branch string }
			Branches     []string `json:"git_branches"`
			Continuation int      `json:"continuation_index"`
		}
	}
	Totals struct {
		Input  int64   `json:"total_prompt_tokens"`
		Cached int64   `json:"total_cached_tokens"`
		Output int64   `json:"total_completion_tokens"`
		Cost   float64 `json:"total_cost_usd"`
		Extra  struct {
			Written int64                      `json:"total_cache_creation_input_tokens"`
			Copilot struct{ SessionID string } `json:"copilot_result"`
		}
	} `json:"final_metrics"`

	at frame.Span // of one that is within another
}

// metrics are those of a step. The input takes in the cache.
type metrics struct {
	Input  int64   `json:"prompt_tokens"`
	Cached int64   `json:"cached_tokens"`
	Output int64   `json:"completion_tokens"`
	Cost   float64 `json:"cost_usd"`
	Extra  struct {
		Written int64 `json:"cache_creation_input_tokens"`
	}
}

func (f Format) NewReader(fileName string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, Format: f, fileName: project.Slashed(fileName)}
}

type reader struct {
	format.Emitter
	Format
	fileName string
	record   format.Record
	// ofSteps is what the steps have used, and cost what they cost, whatever the totals say.
	ofSteps replay.Usage
	cost    float64
}

var (
	formGap = event.Gap{
		Name: "atif",
		Message: "A trajectory has neither the benchmark's verdict, nor any error or limit that ended its run. " +
			"It has an exit status only where the text of the result gives one.",
	}
	continuedGap = event.Gap{
		Name: "atif continued", NoWork: true,
		Message: "The run goes on in the next file of its trial, trajectory.cont-N.json. Open the two together.",
	}
)

func (r *reader) Read(c format.Record) frame.Verdict {
	if !format.Mentions(c.JSON, "schema_version") {
		return frame.Foreign
	} else if !rawjson.Decode(c.JSON, &struct{ Steps json.RawMessage }{}) {
		return frame.Invalid
	}
	return r.ReadCut(c)
}

// ReadCut reads a trajectory as far as its steps are whole.
func (r *reader) ReadCut(c format.Record) frame.Verdict {
	var h header
	head, steps := format.Head(c.JSON, "steps")
	rawjson.Decode(head, &h)
	if !strings.HasPrefix(h.Version, "ATIF") && (h.Version == "" || h.Agent.Name == "" || steps == nil) || c.Stub != nil {
		return frame.Foreign
	}
	r.record, r.ofSteps, r.cost = c, replay.Usage{}, 0
	r.begin(&h)
	r.newTrajectory(&h, 0).read(steps)
	r.end(&h)
	r.record = format.Record{}
	return frame.Taken
}

func (r *reader) begin(h *header) {
	about := &h.Agent.Extra
	r.Event = event.Event{
		At: r.record.At, Session: sessionOf(h, r.fileName), Model: cmp.Or(h.Agent.ModelName, h.Agent.Model),
		Cwd:    cmp.Or(append([]string{about.Cwd}, about.Cwds...)...),
		Branch: cmp.Or(append(about.Branches, about.Git.Branch)...),
	}
	if isSubagents(r.fileName) {
		r.Session, r.Agent.ID = format.Stem(r.fileName), cmp.Or(h.Session, h.ID, r.fileName)
		return
	}
	r.Retell(h.Agent.Name)
	r.Lack(formGap)
	r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = trialOf(r.fileName), true })
	if earlier := max(about.Continuation, continuationOf(r.fileName)); earlier > 0 {
		r.Send(event.Forked, func(e *event.Event) { e.Base = &event.Base{Session: r.Session, Records: earlier} })
		r.Lack(event.Gap{Name: continuedGap.Name})
	}
}

// end reads the totals, which in a continuation take in the files before it.
func (r *reader) end(h *header) {
	t := &h.Totals
	r.At, r.Turn = r.record.At, ""
	if r.Agent.ID == "" {
		written := max(t.Extra.Written, r.ofSteps.CacheWrite)
		total := format.UsageWithCache(t.Input, t.Cached, written, t.Output)
		r.Meter(event.Meter{Covers: event.SessionSoFar, Usage: total})
	}
	if cost := cmp.Or(t.Cost, r.cost); cost > 0 {
		r.Send(event.Costed, func(e *event.Event) { e.CostUSD = cost })
	}
	if h.Continued != "" {
		r.Lack(continuedGap)
	}
}

var (
	continuationSuffix = text.Pattern(`-cont-\d+$`)
	// realID matches an id that no other session has. Some exporters write the same word in every file.
	realID = text.Pattern(`(?i)[0-9a-f]{8}(?:-?[0-9a-f]{4}){4}|^ses_\w{20}`)
)

// sessionOf returns the agent's own id for the session, or else a name that the files of one trial share.
func sessionOf(h *header, fileName string) string {
	id := cmp.Or(h.Totals.Extra.Copilot.SessionID, continuationSuffix().ReplaceAllString(h.Session, ""))
	if !realID().MatchString(id) {
		return format.Stem(fileName)
	}
	return id
}
