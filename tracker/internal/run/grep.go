package run

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Query is some words to look for in many runs, in any letter case.
type Query struct {
	Text string `json:"text"`
	// Outputs also looks in all the rest of a run: outputs, tools' inputs, thinking and messages.
	Outputs bool `json:"outputs,omitempty"`
}

// A Hit is the line of a run that matches a Query best.
type Hit struct {
	Step int             `json:"step"`
	Kind replay.StepKind `json:"kind"`
	// Line is cut to the part around the match.
	Line string `json:"line"`
}

// MayBeIn rules out a file by its bytes, which is many times faster than reading it as a run.
func (q Query) MayBeIn(file File) (may bool) {
	word := plainWord(strings.ToLower(q.Text))
	var lower []byte
	file.Scan(func(piece []byte) bool {
		// The word can lie across two pieces.
		lower = append(lower[:0], lower[max(0, len(lower)-len(word)):]...)
		lower = appendLower(lower, piece)
		may = bytes.Contains(lower, word) || q.Outputs && bytes.Contains(lower, colorEscape)
		return !may
	})
	return may
}

// bestKinds are the steps that a Query looks in, the most telling first.
var bestKinds = []replay.StepKind{replay.PromptStep, replay.ReplyStep, replay.CommandStep, replay.EditStep}

// Best returns the first match in the most telling kind of step that has one, or nil.
func (r *Run) Best(q Query) (*Hit, error) {
	query, steps := strings.ToLower(q.Text), r.Replay().Steps
	word := plainWord(query)
	look := func(step int, texts func(*replay.Step, *replay.Body) []string) (*Hit, error) {
		s := &steps[step-1]
		body, err := r.bodyWith(step, word)
		for _, part := range texts(s, &body) {
			if line := lineWith(part, query); line != "" {
				return &Hit{step, s.Kind, line}, nil
			}
		}
		return nil, err
	}
	for _, kind := range bestKinds {
		if hit := r.hitInRemarks(kind, query); hit != nil {
			return hit, nil
		}
		for i := range steps {
			if steps[i].Kind != kind {
				continue
			} else if hit, err := look(i+1, ownWords); hit != nil || err != nil {
				return hit, err
			}
		}
	}
	for i := 0; i < len(steps) && q.Outputs; i++ {
		if hit, err := look(i+1, (*replay.Step).Searched); hit != nil || err != nil {
			return hit, err
		}
	}
	return nil, nil
}

// hitInRemarks looks in what the user typed with a refusal or as an answer, which ranks between prompts and replies.
func (r *Run) hitInRemarks(before replay.StepKind, query string) *Hit {
	if before != replay.ReplyStep {
		return nil
	}
	for _, m := range r.builder.Facts().Remarks {
		if line := lineWith(m.Quote, query); line != "" {
			return &Hit{m.Step, replay.PromptStep, line}
		}
	}
	return nil
}

// ownWords returns what the user or the agent wrote in a step. Of an edit, that is its file and its changed lines.
func ownWords(s *replay.Step, body *replay.Body) []string {
	words := []string{body.Text, body.Command}
	for _, diff := range append(slices.Clip(body.Diffs), body.Diff) {
		for line := range strings.Lines(diff) {
			if line[0] == '+' || line[0] == '-' {
				words = append(words, line)
			}
		}
	}
	return append(words, s.Title)
}

// lineWith returns the part of a text's line that is around the first match of a query in lower case, or "".
func lineWith(all, query string) string {
	const before = 40 // characters
	lower := strings.ToLower(all)
	at := strings.Index(lower, query)
	if at < 0 {
		return ""
	}
	// Lower case keeps the number of characters, though not always that of bytes.
	letters, place := []rune(all), utf8.RuneCountInString(lower[:at])
	from := place
	for from > 0 && letters[from-1] != '\n' && place-from < before {
		from--
	}
	line, _, _ := strings.Cut(string(letters[from:min(len(letters), place+2*text.TitleLength)]), "\n")
	if from > 0 && letters[from-1] != '\n' {
		line = "…" + line
	}
	return text.Title(strings.TrimSpace(line))
}
