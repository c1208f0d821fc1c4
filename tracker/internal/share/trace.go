package share

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A trace is a record of Agent Trace 0.1.0, an open format that says which lines an agent wrote.
type trace struct {
	Version   string      `json:"version"`
	ID        string      `json:"id"`
	Timestamp string      `json:"timestamp"`
	VCS       *traceVCS   `json:"vcs,omitempty"`
	Tool      traceTool   `json:"tool"`
	Files     []traceFile `json:"files"`
}

type traceVCS struct {
	Type     string `json:"type"`
	Revision string `json:"revision"`
}

type traceTool struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type traceFile struct {
	Path          string              `json:"path"`
	Conversations []traceConversation `json:"conversations"`
}

type traceConversation struct {
	Contributor contributor  `json:"contributor"`
	Ranges      []traceRange `json:"ranges"`
}

type contributor struct {
	Type  string `json:"type"`
	Model string `json:"model_id,omitempty"`
}

// A traceRange counts from 1, and includes its end.
type traceRange struct {
	Start int `json:"start_line"`
	End   int `json:"end_line"`
}

func traceOf(r *replay.Review, version string, now time.Time) trace {
	t := trace{
		Version: "0.1.0", ID: newUUID(), Timestamp: now.UTC().Format(time.RFC3339),
		Tool: traceTool{"taskreplay", cmp.Or(version, "unknown")}, Files: []traceFile{},
	}
	if r.Revision != "" {
		t.VCS = &traceVCS{"git", r.Revision}
	}
	for i := range r.Files {
		if all := conversationsOf(r, &r.Files[i]); all != nil {
			t.Files = append(t.Files, traceFile{r.Files[i].Path, all})
		}
	}
	return t
}

// conversationsOf returns one for each session and model that wrote a file's added lines, and one for the rest.
// An uncounted file has no hunks, and so none.
func conversationsOf(r *replay.Review, f *replay.ChangedFile) (all []traceConversation) {
	type author struct {
		session string
		contributor
	}
	places, origins := map[author]int{}, f.Origins
	for _, line := range f.AddedLines() {
		for len(origins) > 0 && origins[0].Line+origins[0].Count <= line {
			origins = origins[1:]
		}
		by := author{contributor: contributor{Type: "unknown"}}
		if len(origins) > 0 && origins[0].Holds(line) {
			o := &origins[0]
			by = author{o.Session, contributor{"ai", modelID(cmp.Or(o.Model, r.Session(o.Session).Model))}}
		}
		if _, known := places[by]; !known {
			places[by], all = len(all), append(all, traceConversation{Contributor: by.contributor})
		}
		c := &all[places[by]]
		if last := len(c.Ranges) - 1; last >= 0 && c.Ranges[last].End == line-1 {
			c.Ranges[last].End = line
		} else {
			c.Ranges = append(c.Ranges, traceRange{line, line})
		}
	}
	return all
}

var (
	// servedModel matches what Amazon Bedrock puts around a model's name, and Claude Code's mark of the long context.
	servedModel = text.Pattern(`^(?:[a-z-]+\.)?(?:anthropic|openai|mistral)\.|-v\d+:\d+$|\[1m\]$`)
	modelFamily = text.Pattern(`^(?:o\d|[a-z]+)`)
	makers      = map[string]string{
		"claude": "anthropic", "gpt": "openai", "codex": "openai", "o1": "openai", "o3": "openai", "o4": "openai",
		"gemini": "google", "gemma": "google", "qwen": "alibaba", "deepseek": "deepseek", "grok": "xai",
		"kimi": "moonshotai", "glm": "zai", "mistral": "mistral", "devstral": "mistral", "codestral": "mistral",
	}
)

// modelID puts its maker before a model's name: "anthropic/claude-opus-4-5-20251101". The name of a model whose maker
// is not known stays as it was recorded.
func modelID(model string) string {
	name := servedModel().ReplaceAllString(strings.ToLower(model[strings.LastIndexByte(model, '/')+1:]), "")
	if maker := makers[modelFamily().FindString(name)]; maker != "" {
		return maker + "/" + strings.ReplaceAll(name, "@", "-")
	}
	return model
}

// newUUID returns a random one, of version 4.
func newUUID() string {
	var b [16]byte
	rand.Read(b[:])
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
