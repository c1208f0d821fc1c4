package codex

import (
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

func TestASubagentWorksUntilItIsReportedDone(t *testing.T) {
	const spawned, working, done = "agent: Fix → ok, agent k", "at work: k", "done: k"
	spawn := function("spawn_agent", `{"message":"Fix"}`, `{"agent_id":"k"}`)
	activity := func(kind string) string {
		return completed(`"type":"SubAgentActivity","id":"spawn_agent","agent_thread_id":"k","agent_path":"/root/fix",
			"kind":"` + kind + `"`)
	}
	notified := inUsersName(`<subagent_notification>
		{"agent_path":"k","status":{"completed":"A"}}</subagent_notification>`)
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "a wait that times out", Want: lines(spawned, working, "tool: wait agent → ok"),
			Records: spawn + function("wait_agent", `{}`, `{"status":{"k":"running"}}`)},
		{Name: "a wait", Want: lines(spawned, working, "tool: wait agent → ok", done),
			Records: spawn + function("wait_agent", `{}`, `{"status":{"k":{"completed":null}}}`)},
		{Name: "more work", Want: lines(spawned, working, done, `tool: target: "k" → ok`, working),
			Records: spawn + notified + function("send_input", `{"target":"k"}`, `{}`)},
		{Name: "by its name", Records: activity("started") + activity("completed") +
			function("followup_task", `{"target":"fix"}`, ""),
			Want: lines("agent: /root/fix → ok, agent k", working, done, `tool: target: "fix" → ok`, working)},
		{Name: "an encrypted task", Want: "agent: fix → ok\nat work: tspawn_agent",
			Records: function("spawn_agent", `{"task_name":"fix","message":"gAAAAAB"}`, `{"task_name":"/root/fix"}`)},
		{Name: "one that never began", Want: "agent: Fix → refused",
			Records: function("spawn_agent", `{"message":"Fix"}`, "collab spawn failed: thread limit reached")},
	})
	const call = `"type":"collab_tool_call","receiver_thread_ids":["k"],"status":"completed",`
	read.Cases(t, Format{}, threadStarted, []read.Case{{
		Name: "in a stream", Want: lines(spawned, working, "tool: wait → ok", done), Body: &replay.Body{},
		Records: streamItem("completed", call+`"tool":"spawn_agent","prompt":"Fix"`) + threadStarted +
			streamItem("completed", call+`"tool":"wait","agents_states":{"k":{"status":"completed"}}`),
	}})
}

func TestARolloutHoldsOnlyItsOwnThreadsWork(t *testing.T) {
	const older, child, newer = "01a00000-0001-7000", "01a00000-0002-7000", "01a00000-0003-7000"
	opening := func(fields string) string { return rolloutLine("session_meta", `"id":"`+child+`",`+fields) }
	const ofParent = `"parent_thread_id":"t"`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a marked copy", Want: "message: Own",
			Records: opening(ofParent+`,"subagent_history_start_ordinal":3`) + sessionMeta + prompt("Copy") +
				prompt("Own")},
		{Name: "a copy of older turns", Want: "message: Own",
			Records: opening(ofParent) + sessionMeta + started(older) + prompt("Copy") + started(newer) +
				prompt("Own")},
		{Name: "a copy that ends within a turn", Want: "message: Own",
			Records: opening(ofParent) + sessionMeta + started("a") + prompt("Copy") + started("b") + prompt("Own")},
		{Name: "a fork", Want: "goes on from 9 records of t",
			Records: opening(`"history_base":{"thread_id":"t","end_ordinal_exclusive":9}`)},
		{Name: "an approval reviewer", Records: opening(`"source":{"subagent":{"other":"guardian"}}`) + prompt("Judge"),
			Want: "omitted: is the rollout of an approval reviewer, which only judges the calls of another thread"},
	})
	first := read.Records(t, Format{}, opening(ofParent+`,"session_id":"root","cwd":"/shop"`)).Events(event.Counted)[0]
	sample.Equal(t, []string{first.Session, first.Agent.ID, first.Cwd}, []string{"root", child, "/shop"})
}
