package claude

import (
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
		case "tool_reference":
			parts = append(parts, "[tool "+b.Tool+"]")
		}
	}
	return strings.Join(parts, "\n")
}
