package review_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func found(r *replay.Replay) (findings []string) {
	for _, f := range r.Findings {
		findings = append(findings, string(f.Level)+" "+f.Kind+" "+f.Task)
	}
	return slices.Sorted(slices.Values(findings))
}

func TestFindingsOfRecordings(t *testing.T) {
	for name, want := range map[string][]string{
		"checkout": {"note dropped 4", "warning left-open 5"},
		"overclaim": {
			"note never-started 4", "note started-blocked 3", "warning completed-after-failure 1",
			"warning tests-failing ",
		},
		"max-turns": {"warning left-open 2", "warning left-open 3", "warning stopped-early "},
		"partial":   nil,
	} {
		for _, form := range []string{".stream.jsonl", ".saved.jsonl"} {
			t.Run(name+form, func(t *testing.T) {
				sample.Equal(t, found(open.Samples(t, "recorded/"+name+form).Replay()), want)
			})
		}
	}
}

func TestFindings(t *testing.T) {
	start, finish := func(id string) sample.Call {
		return sample.Set(id, "in_progress")
	}, func(id string) sample.Call { return sample.Set(id, "completed") }
	refused := sample.Call{
		Tool: "TaskUpdate", Input: sample.M{"taskId": "1", "status": "completed"},
		Structured: sample.M{"success": false, "error": "no"},
	}
	listing := func(tasks ...sample.M) sample.Call {
		return sample.Call{Tool: "TaskList", Structured: sample.M{"tasks": append([]sample.M{}, tasks...)}}
	}
	create := func(id string) sample.Call {
		return sample.Call{Tool: "TaskCreate", Structured: sample.M{"task": sample.M{"id": id, "subject": "new"}}}
	}
	todos := func(statuses ...string) sample.Call {
		var items []sample.M
		for _, status := range statuses {
			items = append(items, sample.M{"content": "Run tests", "status": status})
		}
		return sample.Call{Tool: "TodoWrite", Structured: sample.M{"newTodos": items}}
	}
	denied := sample.Call{Tool: "Bash", Text: "Hook PreToolUse:Bash denied this tool", IsError: true}
	launch := sample.Call{Tool: "Bash", Input: sample.M{"command": "serve"}, Text: "Command running in background with ID: b1"}
	ending := func(status string) sample.M {
		return sample.M{"type": "system", "subtype": "task_notification", "task_id": "b1", "status": status}
	}
	spawn := sample.Call{Tool: "Agent"}
	as := func(agent string, s *sample.Script, calls ...sample.Call) *sample.Script {
		s.Agent = agent
		s.Do(calls...).Agent = ""
		return s
	}
	overclaim := func(id string) []string { return []string{"warning completed-after-failure " + id} }
	plan := func(subjects ...string) *sample.Script { return new(sample.Script).Plan(subjects...) }
	for name, c := range map[string]struct {
		script *sample.Script
		want   []string
	}{
		"a failure that was mended": {
			plan("a").Do(start("1"), sample.Bash("deploy", 1), sample.Bash("deploy", 0), finish("1")), nil,
		},
		"a failure before the task":    {plan("a").Do(sample.Bash("deploy", 1), start("1"), finish("1")), nil},
		"a command that a hook denied": {plan("a").Do(start("1"), denied, finish("1")), nil},
		"a failure before a denied command": {
			plan("a").Do(start("1"), sample.Bash("deploy", 1), denied, finish("1")), overclaim("1"),
		},
		"a failure mended in the background": {
			plan("a").Do(start("1"), sample.Bash("deploy", 1), launch).Add(ending("completed")).Do(finish("1")), nil},
		"a failure in the background": {
			plan("a").Do(start("1"), launch).Add(ending("failed")).Do(finish("1")), overclaim("1"),
		},
		"a background command that ends after the completion": {
			plan("a").Do(start("1"), sample.Bash("deploy", 1), launch, finish("1")).Add(ending("completed")),
			overclaim("1")},
		"a background command from before the failure": {
			plan("a").Do(start("1"), launch, sample.Bash("deploy", 1)).Add(ending("completed")).Do(finish("1")),
			overclaim("1")},
		"a failure of the task's subagent": {
			as("call3", plan("a").Do(start("1"), spawn), sample.Bash("deploy", 1)).Do(finish("1")), overclaim("1")},
		"a failure of a subagent sent just before the start": {
			as("call2", plan("a").Do(spawn, start("1")), sample.Bash("deploy", 1)).Do(finish("1")), overclaim("1")},
		"a failure of an earlier task's subagent": {
			as("call4", plan("a", "b").Do(start("1"), spawn).Turn(finish("1"), start("2")), sample.Bash("deploy", 1)).Do(finish("2")), nil},
		"a failure before a command of an earlier task's subagent": {
			as("call4", plan("a", "b").Do(start("1"), spawn, finish("1"), start("2"), sample.Bash("deploy", 1)), sample.Bash("ls", 0)).Do(finish("2")), overclaim("2")},
		"a handover in one turn": {
			plan("a", "b").Do(sample.Update("2", sample.M{"addBlockedBy": []string{"1"}}), start("1")).Turn(finish("1"), start("2")).Do(finish("2")), nil},
		"a completion that went through later": {
			plan("a").Do(start("1"), refused, finish("1")), []string{"note refused 1"},
		},
		"a completion that never did": {
			plan("a").Do(start("1"), refused), []string{"warning left-open 1", "warning refused 1"},
		},
		"a failure, a pause and a completion": {
			plan("a").Do(start("1"), sample.Bash("deploy", 1), sample.Set("1", "pending"), finish("1")),
			[]string{"warning completed-after-failure 1"}},
		"a snapshot that overtakes a completion": {plan("a").Do(start("1")).Turn(finish("1"), listing()), nil},
		"a new list whose results are swapped": {
			plan("a").Do(start("1"), finish("1")).Turn(create("1"), create("2")).Do(start("1"), finish("1")),
			[]string{"warning left-open 2"}},
		"a refused write that completes a todo": {new(sample.Script).Do(todos("in_progress"), sample.Call{
			Tool: "TodoWrite", Input: sample.M{"todos": todos("completed").Structured["newTodos"]}, IsError: true,
		}), []string{"warning left-open 1", "warning refused 1"}},
		"twin todos": {new(sample.Script).Do(todos("pending", "pending"), todos("in_progress", "pending"), todos("completed", "pending"),
			todos("in_progress"), todos("completed")), nil},
		"a reopening": {
			plan("a").Do(start("1"), finish("1"), start("1"), finish("1")), []string{"note reopened 1"},
		},
		"a completion seen only in a snapshot": {
			plan("a").Do(listing(sample.M{"id": "1", "subject": "a", "status": "completed"})), nil,
		},
		"an open task that a snapshot lacks": {plan("a").Do(listing()), []string{"warning vanished 1"}},
		"a finished list that is cleared":    {plan("a").Do(start("1"), finish("1"), listing()), nil},
		"an internal task": {
			plan("a").Do(sample.Update("1", sample.M{"metadata": sample.M{"_internal": true}})), nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			sample.Equal(t, found(open.Bytes(t, c.script.End("success").Bytes()).Replay()), c.want)
		})
	}
}

func TestALiveRunHasNotEnded(t *testing.T) {
	live := open.Live()
	live.Write(new(sample.Script).Init().Plan("a").Bytes())
	sample.Equal(t, found(live.Replay()), nil)
	live.End()
	sample.Equal(t, found(live.Replay()), []string{"warning left-open 1", "warning stopped-early "})
}

func edited(r *replay.Replay, w *replay.Work) (files []string) {
	for _, span := range w.Spans {
		for _, s := range r.Steps[span[0]-1 : span[1]] {
			if s.Kind == replay.EditStep {
				files = append(files, s.Title)
			}
		}
	}
	return files
}

func TestCheckoutsEditsGoToTheirTasks(t *testing.T) {
	r := open.Samples(t, "recorded/checkout.stream.jsonl").Replay()
	sample.Equal(t, edited(r, r.Tasks[1].Work), []string{"coupons.mjs", "cart.mjs"})
	sample.Equal(t, edited(r, r.Tasks[2].Work), []string{"cart.test.mjs", "cart.mjs"})
	sample.Equal(t, edited(r, r.Tasks[5].Work), []string{"cart.mjs"})
	sample.Equal(t, []int{r.Tasks[1].Work.Shared, r.Tasks[2].Work.Shared, r.Tasks[5].Work.Shared}, []int{0, 2, 2})
}

func TestWorkOutsideAnActiveTask(t *testing.T) {
	r := open.Bytes(t, new(sample.Script).Plan("a", "b").Do(
		sample.Write("before", "x"), sample.Set("1", "in_progress"), sample.Write("during", "x"),
		sample.Set("1", "completed"),
		sample.Write("since", "x"), sample.Set("2", "completed"), sample.Write("after", "x")).Bytes()).Replay()
	sample.Equal(t, edited(r, r.Tasks[1].Work), []string{"since"})
	sample.Equal(t, r.Tasks[1].Work.Inferred, true)
	sample.Equal(t, edited(r, r.Unassigned), []string{"before", "after"})
}

func TestATaskMadeAfterItsWorkGetsThatWorkBackToThePrompt(t *testing.T) {
	r := open.Bytes(t, new(sample.Script).Plan("a").Do(sample.Set("1", "completed"), sample.Write("since", "x")).
		Plan("b").Do(sample.Set("2", "completed"), sample.Write("unrelated", "x")).
		Prompt("next").Do(sample.Write("asked", "x")).Plan("c").Do(sample.Set("3", "completed")).Bytes()).Replay()
	sample.Equal(t, edited(r, r.Tasks[1].Work), []string{"since"})
	sample.Equal(t, edited(r, r.Tasks[2].Work), []string{"asked"})
}

func TestReviewNeedsOnlyFactsAndLeavesThemAsTheyWere(t *testing.T) {
	given := func() *facts.Run {
		return &facts.Run{
			Outcome: replay.Outcome{Ending: replay.Finished},
			Steps:   []replay.Step{{}, {Title: "make", Exit: 2}, {}},
			Details: []facts.Detail{{}, {Command: &facts.Command{Line: "make", State: facts.Exited, Exit: 2, Failed: true}}, {}},
			Tasks: []replay.Task{{
				Key: "1", ID: "1",
				Revisions: []replay.Revision{{Step: 1, Status: replay.InProgress}, {Step: 3, Status: replay.Completed}},
			}},
			Final: []replay.State{{Key: "1", ID: "1", Status: replay.Completed}},
			Moves: []facts.Move{
				{Task: "1", Step: 1, To: replay.InProgress, Seen: true},
				{Task: "1", Step: 3, CalledAt: 2, From: replay.InProgress, To: replay.Completed, Seen: true},
			},
		}
	}
	f := given()
	r, finish := review.Sketch(f, true)
	finish()
	sample.Equal(t, r.Findings[0].Sentence(), "#1 was completed though its last command had failed with exit code 2: make")
	sample.Equal(t, f, given(), cmpopts.EquateComparable(project.Root{}))
}
