package codex

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// A subagent works beside its parent, in a rollout of its own. The parent's calls name it by its thread's id or,
// in newer versions, by a path such as /root/discount or the last part of that.
type subagent struct {
	event.Agent
	working bool
}

func describeSpawn(u *format.Use, message, name string) {
	if strings.HasPrefix(message, "gAAAA") { // it is encrypted
		message = ""
	}
	u.Step, u.Prompt, u.Title = replay.AgentStep, message, cmp.Or(text.Headline(message), name, "Subagent")
	u.KeptIn = "the subagent's rollout, from Codex's sessions folder"
}

func locate(u *format.Use, thread string) {
	if u.AgentID = thread; thread != "" {
		u.Location = "the file rollout-*-" + thread + ".jsonl, from Codex's sessions folder"
	}
}

// spawned is the result of spawn_agent. One that failed has plain text instead.
type spawned struct {
	ID   string `json:"agent_id"`
	Path string `json:"task_name"`
}

func completeSpawn(u *format.Use, output string) {
	var child spawned
	if rawjson.IsObject([]byte(output)) && rawjson.Decode([]byte(output), &child) {
		locate(u, child.ID)
	} else if isRefusal(output) || failure().MatchString(output) || strings.Contains(output, "limit") {
		u.Fail(output, true)
	}
}

func (r *reader) spawnReturned(callID, output string) {
	var child spawned
	if rawjson.IsObject([]byte(output)) && rawjson.Decode([]byte(output), &child) {
		r.spawn(event.Agent{ID: child.ID, Call: callID}, child.Path)
	}
}

// spawn takes the first news of a subagent, which can come both as an item and as the call's result.
func (r *reader) spawn(who event.Agent, agentPath string) {
	s := r.subagents[who.Call]
	isNew := s == nil
	if isNew {
		s = &subagent{Agent: who}
	}
	for _, name := range []string{who.Call, who.ID, agentPath, path.Base(agentPath)} {
		if name != "" && name != "." {
			r.subagents[name] = s
		}
	}
	if isNew {
		r.delegated(who.Call)
	}
}

func (r *reader) delegated(name string) { r.setWorking(name, true, event.Delegated) }
func (r *reader) reported(name string)  { r.setWorking(name, false, event.Reported) }

func (r *reader) setWorking(name string, working bool, kind event.Kind) {
	if s := r.subagents[name]; s != nil && s.working != working {
		s.working = working
		r.Send(kind, func(e *event.Event) { e.Subagent = s.Agent })
	}
}

// direct reads a call that may set a subagent to work again, or stop it.
func (r *reader) direct(tool string, in *arguments) {
	switch target := cmp.Or(in.Target, in.ID); tool {
	case "send_input", "followup_task", "assign_task":
		r.delegated(target)
	case "close_agent", "interrupt_agent":
		r.reported(target)
	}
}

// noteState takes a subagent's state, which is like "running", {"completed": "…"} or {"status": "completed"}.
func (r *reader) noteState(name string, state json.RawMessage) {
	f := fieldsOf(state)
	for _, done := range []string{"completed", "errored", "shutdown", "interrupted", "not_found"} {
		if _, has := f[done]; has || rawjson.String(state) == done || rawjson.String(f["status"]) == done {
			r.reported(name)
		}
	}
}

func (r *reader) noteStates(states fields) {
	for _, name := range slices.Sorted(maps.Keys(states)) {
		r.noteState(name, states[name])
	}
}

func (r *reader) waitReturned(output string) {
	r.noteStates(fieldsOf(fieldsOf([]byte(output))["status"]))
}

// collaborate reads the item of a call that concerns subagents. In a script, that is all there is of the call.
func (r *reader) collaborate(it *item, callID string) {
	switch it.Tool {
	case "spawn_agent":
		u := it.use()
		u.ID = callID
		r.usedSpawn(u, "")
	case "wait", "wait_agent":
		r.noteStates(it.States) // those of any other call are from before it took effect
	default:
		for _, receiver := range it.Receivers {
			if r.calls[it.ID] == "" && rawjson.String(it.Status) != "failed" {
				r.direct(it.Tool, &arguments{Target: receiver})
			}
		}
	}
}

func (r *reader) usedSpawn(u *format.Use, agentPath string) {
	for _, s := range r.scripts {
		s.spawnRecorded = true
	}
	if r.Used(u); u.Fault == "" {
		r.spawn(event.Agent{ID: u.AgentID, Call: u.ID}, agentPath)
	}
}

// activity reads newer versions' news of a subagent.
func (r *reader) activity(it *item) {
	switch name := cmp.Or(it.Agent, it.AgentPath); {
	case it.Kind == "started" && r.subagents[name] == nil:
		u := it.use()
		u.ID = r.ownID(it.ID)
		r.usedSpawn(u, it.AgentPath)
	case it.Kind == "started", it.Kind == "interacted" && r.calls[it.ID] != "send_message":
		r.delegated(name)
	case it.Kind != "interacted":
		r.noteState(name, []byte(`"`+it.Kind+`"`))
	}
}
