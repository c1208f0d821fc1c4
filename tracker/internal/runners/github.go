package runners

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

var _ = register(Runner{
	Commands: "gh pr checks, gh run view, gh run watch, gh pr view",
	Role:     ShowsCI, Jobs: githubJobs, Unprefixed: withoutJobAndTime,
	Read: func(in *Invocation, args []string) {
		if Words("--log --log-failed").HasAny(args) {
			in.Perhaps = IfAnyShows
		}
	},
	Samples: []Sample{
		{"gh pr checks 18", 1, "test\tfail\t7m\thttps://a.example\t\nlint\tpass\t1m\thttps://a.example\t",
			"tests failed in CI"},
		{"gh pr checks", 0, "test (ubuntu)\tpass\t7m\thttps://a.example\t", "tests passed in CI"},
		{"gh pr checks --watch", 0, "test\tpending\t0\thttps://a.example\ntest\tpass\t7m\thttps://a.example",
			"tests passed in CI"},
		{"gh pr checks", 8, "test\tpending\t0\thttps://a.example\t", "test result unknown in CI"},
		{"gh pr checks | head -1", 0, "test (ubuntu)\tpass\t7m\thttps://a.example\t", "test result unknown in CI"},
		{"gh pr checks --json name,state", 0, `[{"name":"Unit Tests","state":"FAILURE"}]`, "tests failed in CI"},
		{"gh run view 7", 0, "JOBS\n✓ lint in 9s (ID 1)\nX test in 2m (ID 2)", "tests failed in CI"},
		{"gh run view 7", 0, "X build in 2m (ID 2)\n  ✓ Set up job\n  ✓ Compile\n  X Run tests", "tests failed in CI"},
		{"gh run view 7", 0, "X test in 2s (ID 2)\n  X Set up Go\n  - Run tests", "test result unknown in CI"},
		{"gh run view 7 --log-failed", 0, "go\tRun\t2026-03-01T10:00:00.1Z FAIL\tshop/cart\t0.1s",
			"tests failed in CI"},
		{"gh pr checks", 1, "Review bot\tfail\t1m\thttps://a.example\t", ""},
		{"gh pr view 18", 0, "title:\tFix the sums\n--\nTests: 1 failed, 1 total", ""},
	},
})

// A Job is one job of a project's CI, or one step of a job.
type Job struct {
	Kind   Kinds // 0 if its name does not tell
	Result replay.CheckResult
}

var (
	// checksRow is a row of "gh pr checks": the name, the state and the time, with tabs between them.
	checksRow = text.Pattern(`^([^\t]+)\t(pass|fail|pending|skipping|cancel)\t`)
	// jobRow and stepRow are those of "gh run view", as in "X test in 2m (ID 7)" and "  ✓ Run tests".
	jobRow  = text.Pattern(`^([X✓*-]) (.+?)(?: in [\dhms]+)? \(ID \d+\)$`)
	stepRow = text.Pattern(`^  ([X✓*-]) (.+)$`)
	// logPrefix is the job, the step and the time before each line of "gh run view --log".
	logPrefix = text.Pattern(`^[^\t]+\t[^\t]+\t\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z ?`)
)

func withoutJobAndTime(line string) string {
	if !strings.Contains(line, "Z") || strings.Count(line, "\t") < 2 {
		return line
	}
	return line[len(logPrefix().FindString(line)):]
}

// resultOfState returns "" for a job that was skipped.
func resultOfState(state string) replay.CheckResult {
	switch strings.ToLower(state) {
	case "pass", "success", "✓":
		return replay.CheckPassed
	case "fail", "failure", "x":
		return replay.CheckFailed
	case "skipping", "skipped", "neutral", "-":
		return ""
	}
	return replay.CheckUnknown
}

// githubJobs reads the jobs that gh lists. One that is watched is listed many times, and its last state counts.
func githubJobs(output string) (jobs []Job) {
	byName, current := map[string]Job{}, ""
	note := func(name, state string) { byName[name] = Job{meaningOf(name).kind, resultOfState(state)} }
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, " \n")
		if row := checksRow().FindStringSubmatch(line); row != nil {
			note(row[1], row[2])
		} else if row := jobRow().FindStringSubmatch(line); row != nil {
			current = row[2]
			note(current, row[1])
		} else if row := stepRow().FindStringSubmatch(line); row != nil && current != "" {
			byName[current] = withStep(byName[current], row[2], row[1])
		}
	}
	var listed any
	if json.Unmarshal([]byte(output), &listed) == nil {
		eachNamedState(listed, note)
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		jobs = append(jobs, byName[name])
	}
	return jobs
}

// withStep lets the step at which a job failed say what failed. If that was a chore, the job's own check never ran.
func withStep(job Job, name, state string) Job {
	if job.Result != replay.CheckFailed || resultOfState(state) != replay.CheckFailed {
		return job
	}
	if step := meaningOf(name); step.kind != 0 {
		job.Kind = step.kind
	} else if step.chore {
		job.Result = replay.CheckUnknown
	}
	return job
}

// eachNamedState finds the jobs in what "--json" prints.
func eachNamedState(value any, note func(name, state string)) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			eachNamedState(item, note)
		}
	case map[string]any:
		name, _ := v["name"].(string)
		for _, key := range []string{"bucket", "conclusion", "state"} {
			if state, found := v[key].(string); found && name != "" {
				note(name, state)
				return
			}
		}
		eachNamedState(v["jobs"], note)
		eachNamedState(v["statusCheckRollup"], note)
	}
}
