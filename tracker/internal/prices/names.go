package prices

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// Name returns what all spellings of a model have in common: "claude-sonnet-4-5" for
// "us.anthropic.claude-sonnet-4-5-20250929-v1:0".
func Name(model string) string { return withoutSnapshot(plainName(model)) }

var (
	// bedrockName matches a region and a maker before the name, and a revision after it.
	bedrockName = text.Pattern(`^(?:[a-z-]+\.)?(?:anthropic|openai|mistral)\.(.+?)(?:-v\d+(?::\d+)?)?$`)
	// snapshot matches an ending that names no other model: a date, with the revision that Vertex puts before it, the
	// day of a preview, "latest", or Gemini's variant for an agent's own tools.
	snapshot = text.Pattern(`(?:-v\d)?-20\d\d-?\d\d-?\d\d$|(-preview)-\d\d-\d\d$|-(?:latest|customtools)$`)

	dashes = strings.NewReplacer(".", "-", " ", "-", "@", "-")
)

// plainName spells a name as the table does, without what tells who serves the model.
func plainName(model string) string {
	name := strings.ToLower(model[strings.LastIndexByte(model, '/')+1:])
	name = strings.TrimSuffix(name, "[1m]") // Claude Code's mark of the long context
	return dashes.Replace(bedrockName().ReplaceAllString(name, "$1"))
}

func withoutSnapshot(name string) string { return snapshot().ReplaceAllString(name, "$1") }
