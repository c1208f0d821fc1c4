package compare

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
	"unicode"
)

type task struct {
	key, subject, status string
	words                []string
}

func tasksOf(r *replay.Replay) (tasks []task) {
	separates := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for _, s := range r.StatesAt(len(r.Steps)) {
		if subject := text.Title(s.Subject); s.Counts() {
			words := strings.FieldsFunc(strings.ToLower(subject), separates)
			tasks = append(tasks, task{s.Key, subject, string(s.Status), words})
		}
	}
	return tasks
}

// mostLoose bounds the tasks that are each set against every other.
const mostLoose = 200

// pairTasks pairs subjects that have the same words, in order, and then those of the rest that are alike.
func pairTasks(first, second *replay.Replay) []TaskPair {
	ours, theirs := tasksOf(first), tasksOf(second)
	pairs, unpaired := make([]TaskPair, len(ours)), map[string][]int{}
	for i, t := range ours {
		key := strings.Join(t.words, " ")
		pairs[i] = TaskPair{t.subject, [2]string{t.status}, [2]string{t.key}}
		unpaired[key] = append(unpaired[key], i)
	}
	theirs = slices.DeleteFunc(theirs, func(t task) bool {
		key := strings.Join(t.words, " ")
		same := unpaired[key]
		if len(same) == 0 || key == "" {
			return false
		}
		pairs[same[0]].Statuses[1], pairs[same[0]].Keys[1], unpaired[key] = t.status, t.key, same[1:]
		return true
	})
	for _, t := range theirs {
		var alike []int
		for i := range ours {
			if len(ours)+len(theirs) <= mostLoose && pairs[i].Statuses[1] == "" && areAlike(ours[i].words, t.words) {
				alike = append(alike, i)
			}
		}
		// A task that could be either of two is paired with neither.
		if len(alike) == 1 && !slices.ContainsFunc(theirs, func(other task) bool {
			return other.subject != t.subject && areAlike(ours[alike[0]].words, other.words)
		}) {
			pair := &pairs[alike[0]]
			pair.Subject, pair.Statuses[1], pair.Keys[1] = pair.Subject+" ≈ "+t.subject, t.status, t.key
		} else {
			pairs = append(pairs, TaskPair{t.subject, [2]string{1: t.status}, [2]string{1: t.key}})
		}
	}
	return pairs
}

// plainWords are in the subject of any task.
var plainWords = strings.Fields("a an the and for to of in with add write create implement update fix run test tests")

// areAlike reports whether two subjects share two telling words, which are most of the shorter one's.
func areAlike(a, b []string) bool {
	telling := func(words []string) []string {
		distinct := slices.Compact(slices.Sorted(slices.Values(words)))
		return slices.DeleteFunc(distinct, func(word string) bool { return slices.Contains(plainWords, word) })
	}
	a, b = telling(a), telling(b)
	fewest := min(len(a), len(b))
	shared := len(slices.DeleteFunc(a, func(word string) bool { return !slices.Contains(b, word) }))
	return shared >= 2 && 2*shared > fewest
}
