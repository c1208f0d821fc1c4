package codex

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample/read"
)

const (
	itemizedMeta = `{"timestamp":"2026-01-02T03:04:05Z","type":"session_meta",
		"payload":{"id":"t","history_mode":"paginated"}}`
	scriptDone   = "Script completed"
	scriptFailed = "Script failed"
	runMake      = `const r = await tools.exec_command({cmd: "make"});`
	patchText    = `"*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** End Patch"`
	exitedWith1  = `{"wall_time_seconds":1,"exit_code":1,"output":"no"}`
	exitedWith0  = `{"wall_time_seconds":1,"exit_code":0,"output":"yes"}`
	stillRunning = `{"wall_time_seconds":1,"session_id":7,"output":"so far "}`
	makeFailed   = `command: make → failed, exit 1, "no"`
)

func scriptCall(id, source string) string {
	const call = `"type":"custom_tool_call","call_id":%q,"name":"exec","input":%q`
	return rolloutLine("response_item", fmt.Sprintf(call, id, source))
}

func scriptSays(id, header string, parts ...string) string {
	list := fmt.Sprintf(`{"text":%q}`, header+"\nWall time 1.0 seconds\nOutput:\n")
	for _, part := range parts {
		list += fmt.Sprintf(`,{"text":%q}`, part)
	}
	return rolloutLine("response_item",
		fmt.Sprintf(`"type":"custom_tool_call_output","call_id":%q,"output":[%s]`, id, list))
}

func ran(source string, parts ...string) string {
	return scriptCall("c", source) + scriptSays("c", scriptDone, parts...)
}

func commandRecord(id, line string, exit int) string {
	const fields = `"type":"CommandExecution","id":%q,"command":["bash","-lc",%q],
		"exit_code":%d,"aggregated_output":"no"`
	return completed(fmt.Sprintf(fields, id, line, exit))
}

func lines(each ...string) string { return strings.Join(each, "\n") }

var patchRecord = happened(`"type":"patch_apply_end","call_id":"exec-1","success":true,
	"changes":{"/shop/a":{"type":"update","unified_diff":"@@ -1 +1 @@\n-x\n+y\n"}}`)

func TestACommandThatOnlyAScriptHoldsGetsItsResult(t *testing.T) {
	const both = `const [a, b] = await Promise.all([
		tools.exec_command({cmd: "lint"}), tools.exec_command({cmd: "make"})]);`
	const bothTold = `command: lint → ok, "yes"` + "\n" + makeFailed
	makeBody := &replay.Body{Command: "make", Output: "no"}
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "the result", Records: ran(runMake+"text(r)", exitedWith1), Want: makeFailed, Body: makeBody},
		{Name: "as JSON", Records: ran(runMake+"text(JSON.stringify(r))", exitedWith1), Want: makeFailed},
		{Name: "only the output", Records: ran(runMake+"text(r.output)", "no"), Body: makeBody,
			Want: `command: make → ok, exit unknown, "no"`},
		{Name: "output that resembles a result", Records: ran(runMake+"text(r.output)", "Exit code: 1\nOutput:\n"),
			Want: `command: make → ok, exit unknown, "Exit code: 1\nOutput:\n"`},
		{Name: "a template", Records: ran(runMake+"text(`${r.output}\\nexit=${r.exit_code}`)", "no\nexit=1"),
			Want: makeFailed, Body: makeBody},
		{Name: "some fields", Want: makeFailed,
			Records: ran(runMake+"text(JSON.stringify({code: r.exit_code, out: r.output}))", `{"code":1,"out":"no"}`)},
		{Name: "a status that is printed only on a failure", Want: makeFailed,
			Records: ran(runMake+`text(r.output); if (r.exit_code) text("EXIT " + r.exit_code)`, "no", "EXIT 1")},
		{Name: "the older tool", Want: makeFailed, Records: ran(`text(await tools.shell_command({command: "make"}))`,
			"Exit code: 1\nWall time: 1 seconds\nOutput:\nno")},
		{Name: "two, printed in another order", Records: ran(both+"text(b); text(a)", exitedWith1, exitedWith0),
			Want: bothTold, Body: makeBody},
		{Name: "two in one list", Want: bothTold, Body: makeBody,
			Records: ran(both+"text(JSON.stringify([a, b]))", "["+exitedWith0+","+exitedWith1+"]")},
		{Name: "two that Codex has joined", Want: bothTold,
			Records: ran(both+"text(a); text(b)", "Warning: truncated output\n\n"+exitedWith0+"\n"+exitedWith1)},
		{Name: "a loop over a list", Want: bothTold, Records: ran(`const cmds = ["lint", "make"];
			const all = await Promise.all(cmds.map(cmd => tools.exec_command({cmd})));
			for (const [i, r] of all.entries()) text("$ " + cmds[i] + " " + r.exit_code + "\n" + r.output);`,
			"$ lint 0\nyes", "$ make 1\nno")},
		{Name: "a helper", Want: bothTold, Records: ran(`await run('lint'); await run('make');
			async function run(cmd) {
				const {output, exit_code} = await tools.exec_command({cmd}); text({output, exit_code})
			}`,
			exitedWith0, exitedWith1)},
		{Name: "a script that yields", Want: makeFailed, Body: makeBody,
			Records: scriptCall("c", runMake+"text(r)") + scriptSays("c", "Script running with cell ID 3") +
				rolloutLine("response_item", `"type":"function_call","call_id":"w","name":"wait",
					"arguments":"{\"cell_id\":\"3\"}"`) + scriptSays("w", scriptDone, exitedWith1)},
		{Name: "a poll in a later script", Want: `command: make → failed, exit 1, "so far no"` + "\nmore output",
			Records: ran(runMake+"text(r)", stillRunning) +
				scriptCall("p", "text(await tools.write_stdin({session_id: 7}))") +
				scriptSays("p", scriptDone, exitedWith1)},
		{Name: "a poll that prints no status",
			Want: lines(`command: make → ok, exit unknown, "so far no"`, "more output", "more output", "end: finished"),
			Records: ran(runMake+"text(r)", stillRunning) +
				scriptCall("p", "text((await tools.write_stdin({session_id: 7})).output)") +
				scriptSays("p", scriptDone, "no") +
				happened(`"type":"task_complete","last_agent_message":"Done"`)},
		{Name: "polls in a loop", Want: makeFailed, Records: ran(`let r = await tools.exec_command({cmd: "make"});
			while (r.session_id) r = await tools.write_stdin({session_id: r.session_id}); text(r)`, exitedWith1)},
		{Name: "a rejection", Want: `command: make → refused, "rejected by user"`,
			Records: scriptCall("c", runMake) + scriptSays("c", scriptFailed, "Script error:\nrejected by user")},
		{Name: "no answer yet", Records: scriptCall("c", runMake), Want: "command: make → unanswered"},
	})
}

func TestAScriptThatCannotBeToldSaysSo(t *testing.T) {
	const joined = `const a = await tools.exec_command({cmd: "ls"}), b = await tools.exec_command({cmd: "make"});`
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "a computed command", Records: ran(`tools.exec_command({cmd: load("x")})`),
			Want: `tool: tools.exec_command({cmd: load("x")}) → ok, not understood`},
		{Name: "a conditional one", Records: ran(`if (x) tools.exec_command({cmd: "a"})`),
			Want: `tool: if (x) tools.exec_command({cmd: "a"}) → ok, not understood`},
		{Name: "a computed tool", Records: ran(`tools[x]()`), Want: "tool: tools[x]() → ok, not understood"},
		{Name: "a new tool", Records: ran(`tools.fly()`), Want: "tool: tools.fly() (unknown tool) → ok"},
		{Name: "an MCP tool", Records: ran(`tools.mcp__a__shell()`), Want: "tool: tools.mcp__a__shell() → ok"},
		{Name: "outputs that run together", Records: ran("//\n"+joined+"text(a.output + b.output)", "a\nno"),
			Want: lines("command: ls → ok, exit unknown", "command: make → ok, not understood, exit unknown",
				"tool: // → ok")},
	})
}

func TestAScriptsWorkCountsOnceAndInOrder(t *testing.T) {
	const patch, edited = "const p = " +
		patchText + "; await tools.apply_patch(p);", "edit: /shop/a → ok, /shop/a +1 -1"
	for _, opening := range []string{sessionMeta, itemizedMeta} {
		read.Cases(t, Format{}, opening, []read.Case{
			{Name: "a command with a record", Want: makeFailed, Body: &replay.Body{Command: "make", Output: "no"},
				Records: scriptCall("c", runMake+"text(r)") + commandRecord("e", "make", 1) +
					scriptSays("c", scriptDone, exitedWith1)},
			{Name: "a computed one", Want: makeFailed, Records: scriptCall("c", "tools.exec_command(load('x'))") +
				commandRecord("e", "make", 1) + scriptSays("c", scriptDone)},
			{Name: "a command and then a patch", Want: lines(makeFailed, edited),
				Records: scriptCall("c", runMake+patch+"text(r)") +
					patchRecord + scriptSays("c", scriptDone, exitedWith1)},
			{Name: "a patch and then a command", Want: lines(edited, makeFailed),
				Records: scriptCall("c", patch+runMake+"text(r)") +
					patchRecord + scriptSays("c", scriptDone, exitedWith1)},
			{Name: "a refused patch ends the script", Want: "edit: a → refused",
				Records: scriptCall("c", patch+runMake) +
					scriptSays("c", scriptFailed, "Script error:\napply_patch verification failed: no such line")},
			{Name: "a command that is killed after the turn",
				Want: lines(`command: make → ok, exit unknown, "no"`, "more output", "end: finished"),
				Records: ran(runMake+"text(r)", stillRunning) +
					happened(`"type":"task_complete","last_agent_message":"A"`) +
					commandRecord("e", "make", -1)},
		})
	}
	read.Cases(t, Format{}, itemizedMeta, []read.Case{
		{Name: "a record that follows the script", Want: makeFailed,
			Records: ran(runMake+"text(r.output)", "") + commandRecord("e", "make", 1)},
	})
}
