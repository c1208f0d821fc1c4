package share

import (
	"fmt"
	"strings"
	"unicode"

	"taskreplay/tracker/internal/text"
)

// An inventory lists the texts that leave, for an export that cannot be read as it is. Each is listed once, under the
// first field that holds it.
type inventory struct {
	fields []string
	texts  map[string][]string
	listed map[string]bool
}

func (v *inventory) add(field string, value any) {
	s, isText := value.(string)
	if !isText {
		data, _ := text.JSON(value)
		s = string(data)
	}
	if v.listed == nil {
		v.texts, v.listed = map[string][]string{}, map[string]bool{}
	}
	if v.listed[s] || !strings.ContainsFunc(s, unicode.IsLetter) && len(s) < 4 { // such as a task's number
		return
	}
	if v.texts[field] == nil {
		v.fields = append(v.fields, field)
	}
	v.texts[field], v.listed[s] = append(v.texts[field], s), true
}

func (v *inventory) String() string {
	var out strings.Builder
	for _, field := range v.fields {
		fmt.Fprintf(&out, "%s\n", heading(field))
		for _, s := range v.texts[field] {
			fmt.Fprintf(&out, "- %s\n", strings.ReplaceAll(strings.TrimRight(text.Clean(s), "\n"), "\n", "\n  "))
		}
		out.WriteString("\n")
	}
	return out.String()
}

var (
	wordStart  = text.Pattern(`([a-z])\.?([A-Z])`)
	plainNames = strings.NewReplacer("Revision", "Task", "Body", "Step", "Replay", "File", "Excerpt", "RequestOrReply")
)

// heading turns "Revision.ActiveForm" into "Task active form".
func heading(field string) string {
	return text.Capital(strings.ToLower(wordStart().ReplaceAllString(plainNames.Replace(field), "$1 $2")))
}
