package claude

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/rawjson"
)

// blocksOf reads content that is a string or a list of blocks.
func blocksOf(content []byte) []block {
	if len(content) > 0 && content[0] == '"' {
		return []block{{Type: "text", Text: rawjson.String(content)}}
	}
	var blocks []block
	rawjson.Decode(content, &blocks)
	for i := range blocks {
		switch b := &blocks[i]; {
		case b.Type != "":
		case b.CallID != "":
			b.Type = "tool_result"
		case b.ID != "" && b.Name != "":
			b.Type = "tool_use"
		case b.Thinking != "":
			b.Type = "thinking"
		default:
			b.Type = "text"
		}
	}
	return blocks
}

// textOf returns the text in content, with a word in place of each picture.
func textOf(content []byte) string {
	if len(content) > 0 && content[0] == '"' {
		return rawjson.String(content)
	}
	if rawjson.IsObject(content) { // a server's tool
		var said struct{ Text string }
		rawjson.Decode(content, &said)
		return cmp.Or(said.Text, rawjson.Show(content))
	}
	return joinText(blocksOf(content))
}

func joinText(blocks []block) string {
	var parts []string
	for i := range blocks {
		switch b := &blocks[i]; b.Type {
		case "text":
			parts = append(parts, b.Text)
		case "image", "document":
			parts = append(parts, "["+b.Type+"]")
		case "web_search_result":
			parts = append(parts, b.URL)
		case "tool_reference":
			parts = append(parts, "[tool "+b.Tool+"]")
		}
	}
	return strings.Join(parts, "\n")
}

// isCall covers the tools that the API's server runs too, as isResult does.
func (b *block) isCall() bool   { return strings.HasSuffix(b.Type, "tool_use") }
func (b *block) isResult() bool { return strings.HasSuffix(b.Type, "tool_result") }
