package codex

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A scriptOutput is what answers a script, or a call of wait. It is zero for a script that was never answered.
type scriptOutput struct {
	parts     []string // one for each time that it printed
	completed bool
	failure   string
	cell      string // if it is still running
	unclear   bool
}

var cellLine = text.Pattern(`^Script running with cell ID (\S+)`)

func (p *payload) scriptOutput() (out scriptOutput) {
	parts := p.texts()
	if len(parts) == 0 {
		return scriptOutput{unclear: true}
	}
	opening := parts[0]
	header := headerLines().FindString(opening)
	if parts[0] = opening[len(header):]; parts[0] == "" {
		parts = parts[1:]
	}
	switch found := cellLine().FindStringSubmatch(opening); {
	case found != nil:
		out.cell = found[1]
	case strings.HasPrefix(opening, "Script completed"):
		out.completed = true
	case strings.HasPrefix(opening, "Script failed"):
		out.failure = "Script failed"
		if last := len(parts) - 1; last >= 0 {
			before, reason, _ := strings.Cut(parts[last], "Script error:")
			out.failure = cmp.Or(strings.TrimSpace(reason), out.failure)
			if parts[last] = before; before == "" {
				parts = parts[:last]
			}
		}
	case strings.HasPrefix(opening, "Script terminated") || stopped().MatchString(opening):
	case header == "" && isRefusal(opening):
		return scriptOutput{failure: opening}
	default:
		out.unclear = true
	}
	out.parts = parts
	return out
}

// A told is the outcome of a script's call, and the index of the last part of the output that tells it.
type told struct {
	outcome
	part int
}

// attribute finds the outcomes of a script's commands and polls in its output, by the index of each call.
// It goes by what the script prints. Failing that, results in JSON are taken in order, and a lone command gets all.
// If whole is not set, the output has more of their results than was found.
func (s *scriptRun) attribute(parts []string, finished bool) (outcomes map[int]*told, whole bool) {
	var sources []int
	followsOwn := false // it polls a command that it started
	for i, n := range s.nested {
		if n.isPolled && rawjson.String(argumentsOf(n.Use).Session) == "" {
			followsOwn = true
		} else if n.isPolled || n.Step == replay.CommandStep {
			sources = append(sources, i)
		}
	}
	outcomes, whole = s.sighted(parts, finished)
	isFound := func(i int) bool { return outcomes[i] != nil && !outcomes[i].cut }
	if !followsOwn && (whole || !slices.ContainsFunc(sources, func(i int) bool { return !isFound(i) })) {
		return outcomes, true
	}
	results := resultsIn(parts)
	switch {
	case len(sources) == 1 && len(parts) > 0:
		all := merged(parts)
		if known := outcomes[sources[0]]; known != nil && !followsOwn {
			all.exit, all.session = cmp.Or(known.exit, all.exit), cmp.Or(known.session, all.session)
		}
		return map[int]*told{sources[0]: {all, len(parts) - 1}}, true
	case len(results) == len(sources) && len(outcomes) == 0 && !followsOwn:
		for n, i := range sources {
			outcomes[i] = &results[n]
		}
		return outcomes, true
	}
	return outcomes, whole && !followsOwn
}

// sighted returns the outcomes that stand where the script prints them. One whose output is not among them is cut.
func (s *scriptRun) sighted(parts []string, finished bool) (outcomes map[int]*told, whole bool) {
	outcomes = map[int]*told{}
	sightings, whole := s.Find(parts, finished)
	for _, seen := range sightings {
		t := cmp.Or(outcomes[seen.Call], &told{outcome: outcome{ran: true, cut: true}})
		switch t.part = seen.Part; seen.Field {
		case "output":
			t.output, t.cut = seen.Text, false
		case "exit_code":
			t.exit = number(seen.Text)
		case "session_id":
			if number(seen.Text) != nil {
				t.session = seen.Text
			}
		default:
			if n := s.nested[seen.Call]; n.Step != replay.CommandStep && !n.isPolled {
				continue
			} else if t.outcome = readOutcome(seen.Text); !t.ran {
				whole = false
				continue
			}
		}
		outcomes[seen.Call] = t
	}
	return outcomes, whole
}

// resultsIn returns the whole results that some parts are, or have on lines of their own.
func resultsIn(parts []string) (results []told) {
	for i, part := range parts {
		if o := readOutcome(part); o.exit != nil || o.session != "" {
			results = append(results, told{o, i})
			continue
		}
		for line := range strings.Lines(part) {
			if o, ok := jsonOutcome(line); ok && strings.Contains(line, `"wall_time_seconds"`) {
				results = append(results, told{o, i})
			}
		}
	}
	return results
}

// merged reads all of a script's output as that of one command. Plain text may be only a piece of it.
func merged(parts []string) (all outcome) {
	results := resultsIn(parts)
	if results == nil {
		return outcome{output: strings.Join(parts, "\n"), ran: true, cut: true}
	}
	for _, next := range results {
		next.output = all.output + next.output
		all = next.outcome
	}
	return all
}
