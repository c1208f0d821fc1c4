package redact

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// These tell a secret from what only stands where one could. In doubt they hide.

// keywords are values that programs and settings have in common.
const keywords = `true|false|null|none|nil|undefined|string|number|boolean|bytes|await|` +
	`required|optional|write|read|inherit|include|same-origin|omit`

var (
	// reference is a variable, a template's slot, or a value that was hidden already.
	reference = text.Pattern(`^(?:\$[A-Z_][A-Z0-9_]*|\$[a-z_]+|\$[{(].*|\{.*|<.*|%\w+%?|\[hidden\b.*|\*+|\.\.\.|…)$`)
	// literal is a small number, a version or a keyword.
	literal = text.Pattern(`^(?:\d{1,5}|[~^]?\d+\.\d+\.\d+|(?i:` + keywords + `))\W*$`)
	// expression is a regular expression, a call, an index, a field, a negation or a type's name.
	expression = text.Pattern(`^(?:/\^.*|[\w.?]*[(\[<{].*|!?[A-Za-z_]\w*(?:\??\.[A-Za-z_]+\d?)+[)!]*|` +
		`![A-Za-z]+|(?:[A-Z][a-z]{2,}){3,})$`)
	// harmless is the name of something about a secret, or of a key that is none.
	harmless = text.Pattern(`_(?:URL|URI|FILE|PATH|DIR|NAME|TYPE|LIMIT|TTL|HEADER|ENDPOINT|PREFIX)$|` +
		`(?:SORT|PRIMARY|FOREIGN|PARTITION|CACHE|STORAGE|PUBLIC)_KEY$`)
	// variable is a name that holds a secret, given as the value of another.
	variable = text.Pattern(`^(?:[A-Za-z]+_)*[A-Za-z]*(?i:secret|token|password|passwd|pwd|key|credentials?)[)}\]]*$`)
	// isStandIn matches what examples and tests use for a secret.
	isStandIn = text.Pattern(`(?i)^(?:(?:your|my|test|fake|dummy|example)[_ -][\pL_ -]+|change[_-]?me)$`)
	// prose has a small word of a sentence, or the punctuation of code, or is an anchor, alias or tag of YAML.
	prose = text.Pattern(`(?i)(?:^|\s)(?:the|an?|to|of|for|is|if|or|and|in|not|with|that|be)\s|` +
		`\s[=|(]|[,;{(]$|^[&*!][\w-]+(?: |$)`)
	// typeName is the type of a field, such as SecretStr, or of a column.
	typeName = text.Pattern(`^(?:[A-Z][a-z]+)*(?:Token|Secret|Password|Key|Credentials?|Str)(?:[A-Z][a-z]+)*\??$|` +
		`^(?:TEXT|VARCHAR.*)$`)
)

// isReference spares a value that stands for a secret, such as $TOKEN.
func isReference(p place) bool { return reference().MatchString(p.value) }

func isPlainlyNone(p place) bool {
	return len(p.value) < 4 || isReference(p) || literal().MatchString(p.value) || harmless().MatchString(p.name)
}

// isCode spares what programs and prose put after a name like "token".
func isCode(p place) bool {
	switch {
	case isPlainlyNone(p) || isMessage(p.value):
		return true
	case strings.ContainsAny(p.before[len(p.before)-1:], "\"'`>"):
		return false
	case strings.HasSuffix(p.before, p.name+"=") && p.name == strings.ToUpper(p.name):
		return strings.HasPrefix(p.value, "os.") || strings.HasPrefix(p.value, "process.")
	case inConnectionString().MatchString(p.before[max(0, len(p.before)-12):]):
		return false
	case isExpression(p) || typeName().MatchString(p.value) || isVariable(p):
		return true
	}
	// With a space before it, a short plain word is a variable or prose.
	plain := len(p.value) < 20 && !strings.ContainsAny(p.value, "0123456789!@#$%^*+/-")
	saysPass := func(s string) bool { return strings.Contains(strings.ToLower(s), "pass") }
	password := saysPass(p.name) && len(p.value) >= 8 && !saysPass(p.value)
	return plain && strings.HasSuffix(p.before, " ") && !password
}

// isExpression reports whether a value begins some code. A bracket that opens in the middle of a line's last word and
// never closes is none.
func isExpression(p place) bool {
	line := p.value + p.rest
	open := strings.ContainsAny(line, "([{<") && !strings.ContainsAny(line, ")]}> \"'`") &&
		!strings.ContainsAny(line[len(line)-1:], "([{<,")
	return !open && expression().MatchString(p.value)
}

var inConnectionString = text.Pattern(`; ?(?:Pwd|Password)=$`)

var message = text.Pattern(`^(?:Please|Enter|Forgot|Confirm|Your|The) .*(?i:password|token|key|secret)|` +
	`(?i)\b(?:must|should|cannot|required|invalid|incorrect|characters|missing|expired|too (?:short|long|weak)|` +
	`not (?:match|found|set|valid))\b`)

// isMessage is true of what a form says about a password: "Must be 8 characters".
func isMessage(s string) bool { return strings.Contains(s, " ") && message().MatchString(s) }

// isVariable reports whether a value is the name itself or, in a call, one like it.
func isVariable(p place) bool {
	value := strings.ToLower(strings.TrimRight(p.value, ")}]"))
	inCall := len(value) < len(p.value) || strings.HasPrefix(p.rest, ",")
	return strings.HasSuffix(strings.ToLower(p.name), value) || inCall && variable().MatchString(p.value)
}

// isNoSetting spares a line like "password: …" that is code or prose, not YAML.
func isNoSetting(p place) bool {
	first, _, _ := strings.Cut(p.value, " ")
	if isPlainlyNone(p) || literal().MatchString(first) || strings.EqualFold(p.name, p.value) || p.name == "PASS" {
		return true
	}
	firstWord := place{value: first, rest: p.value[len(first):]}
	if isExpression(firstWord) || typeName().MatchString(first) || strings.HasSuffix(first, ",") {
		return true
	}
	// Of all secrets, only a password or a passphrase has spaces.
	hasStraySpace := first != p.value && !strings.Contains(strings.ToLower(p.name), "pass")
	return prose().MatchString(p.value) || isMessage(p.value) || hasStraySpace
}
