package redact

import (
	"regexp"
	"strings"
	"sync"
)

// These tell a secret from what only stands where one could. In doubt they hide.

func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	reference = lazy(`^(?:\$[A-Z_][A-Z0-9_]*|\$[a-z_]+|\$[{(].*|\{.*|<.*|%\w+%?|\[hidden\b.*|\*+|\.\.\.|…)$`)
	literal   = lazy(`^(?:\d{1,5}|[~^]?\d+\.\d+\.\d+|(?i:true|false|null|none|nil|undefined|string|number|boolean|await|required|optional|write|read))\W*$`)
	// expression is a call, an index, a field, a negation or a type's name.
	expression = lazy(`^(?:[\w.?]*[(\[<{].*|!?[A-Za-z_]\w*(?:\??\.[A-Za-z_]+\d?)+[)!]*|![A-Za-z]+|(?:[A-Z][a-z]{2,}){3,})$`)
	// harmless is the name of something about a secret, or of a key that is none.
	harmless = lazy(`_(?:URL|URI|FILE|PATH|DIR|NAME|TYPE|LIMIT|TTL|HEADER|ENDPOINT|PREFIX)\b|(?:SORT|PRIMARY|FOREIGN|PARTITION|CACHE|STORAGE|PUBLIC)_KEY\b`)
	setting  = lazy(`^[A-Z0-9_]+=$`)
)

// isReference spares a value that stands for a secret, such as $TOKEN.
func isReference(_, value string) bool { return reference().MatchString(value) }

// isCode spares what programs and prose put after a name like "token".
func isCode(before, value string) bool {
	name := before[strings.LastIndexAny(strings.TrimRight(before, " \t\n\"'`\\:=>*"), " \t\n\"'(.")+1:]
	switch {
	case len(value) < 4 || isReference(before, value) || literal().MatchString(value) || harmless().MatchString(name):
		return true
	case strings.ContainsAny(before[len(before)-1:], "\"'`>"):
		return false
	case setting().MatchString(name):
		return strings.HasPrefix(value, "os.") || strings.HasPrefix(value, "process.")
	case expression().MatchString(value) || strings.EqualFold(name, strings.TrimRight(value, ")")+"="):
		return true
	}
	// With a space before it, a short plain word is a variable or prose.
	plain := len(value) < 20 && !strings.ContainsAny(value, "0123456789!@#$%^*+/-")
	password := strings.Contains(strings.ToLower(name), "pass") && len(value) >= 8 && !strings.Contains(strings.ToLower(value), "pass")
	return plain && strings.HasSuffix(before, " ") && !password
}

// isNoAddress spares git@host and picture names such as logo@2x.png.
func isNoAddress(_, value string) bool {
	return strings.HasPrefix(value, "git@") || strings.Contains(value, "@2x.") || strings.Contains(value, "@3x.")
}

func isNoName(_, value string) bool { return strings.Trim(value, ".…") == "" }
