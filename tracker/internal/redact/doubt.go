package redact

import (
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// Secrets that are known by no syntax: a random-looking word is hidden near a word for a secret, and wherever people
// put a password without naming it.

const (
	shortestDoubt = 8
	longestDoubt  = 130 // anything longer is data
	// delimiters part the fields of a word such as user:password@host.
	delimiters = `=:/\()[]{}<>,;|&?@%#`
)

// findDoubtful goes over the words of s, which end at spaces and quotes.
func findDoubtful(s string, from Source, matches []match) []match {
	for start, end := 0, 0; start < len(s); start = end + 1 {
		for end = start; end < len(s) && !endsWord(s, end); {
			end++
		}
		word := s[start:end]
		if len(word) >= shortestDoubt && (noise(word) >= odd || hasLongHex(word) || hasRuleSymbol(word)) {
			matches = findInWord(s, start, end, from, matches)
		}
		if end < len(s) && s[end] == '\\' {
			end++
		}
	}
	return matches
}

// endsWord is also true at an escape, as JSON inside JSON has them.
func endsWord(s string, at int) bool {
	c := s[at]
	return c <= ' ' || c > '~' || c == '"' || c == '\'' || c == '`' ||
		c == '\\' && at+1 < len(s) && strings.IndexByte(`nrt"`, s[at+1]) >= 0
}

// findInWord tries each stretch of a word between the fields that are plain names.
func findInWord(s string, start, end int, from Source, matches []match) []match {
	head := s[start:min(end, start+lookBack)]
	if filePath().MatchString(head) {
		return matches
	}
	// What follows the host of an address is in less doubt than the user before it.
	host := end
	if strings.Contains(head, "://") {
		host = start + strings.LastIndexByte(head, '@')
	}
	try := func(first, last int) {
		value := strings.TrimLeft(s[first:last], `=:/([{<>,;|*`)
		value = strings.TrimPrefix(value, "-p")
		first, value = last-len(value), strings.TrimRight(value, `.,;:)]}></\*`)
		if isInDoubt(s, first, first+len(value), from, first > host) {
			matches = append(matches, match{first, first + len(value), secret})
		}
	}
	stretch := start
	for at := start; at < end; {
		next := at
		for next < end && strings.IndexByte(delimiters, s[next]) < 0 {
			next++
		}
		label := at == start && next < end && (s[next] == '=' || s[next] == ':')
		named := len(s[at:next]) >= 4 || label || at > start && isHost(s, at, next)
		leads := next < end && beginsPassword(s[next+1:end])
		if (named || leads) && isPlainName(s[at:next]) && !beginsPassword(s[at:end]) {
			try(stretch, max(stretch, at-1))
			stretch = min(end, next+1)
		}
		at = next + 1
	}
	try(stretch, end)
	return matches
}

// isPlainName is true of "DB_HOST" and "getUser", and seldom of a few random characters.
func isPlainName(s string) bool {
	return len(s) >= 2 && noise(s) <= len(s)/8 && plainName().MatchString(s)
}

func isHost(s string, start, end int) bool {
	return s[start-1] == '@' && (end == len(s) || endsWord(s, end) || strings.IndexByte(":/(", s[end]) >= 0)
}

var (
	plainName = text.Pattern(`^[._-]*(?:[A-Za-z]?[a-z]{2,}|[A-Z]{2,}|[a-z]{2})` +
		`(?:[._-]+(?:[A-Za-z][a-z]*|[A-Z]+)|[A-Z][a-z]+)*\d?\.?$`)
	filePath = text.Pattern(`^(?:[\w-]+=|[(\[<>]|file://)?(?:(?:~|\.\.?|\$\w+)?/\.?(?:[a-z][a-z_.-]+|Users)/|[A-Z]:\\)`)
	fileName = text.Pattern(`\.(?:[cm]?[jt]sx?|css|map|html|jsonl?|md|txt|log|png|jpe?g|svg|woff2?|py|go|rs|sql|gz)` +
		`[:\d]*$`)
	// idLabel ends the text before an id or a digest.
	idLabel = text.Pattern(`(?:(?:\b|_)` +
		`(?i:ids?|uuid|etag|commit|h1|sha\d*|md5|hash|digest|checksum|integrity|base64)|[a-z](?:Id|ID|Hash))` +
		`[\\"' ]*[:=, ][\\"' \[]*$`)
	// format is part of a regular expression, the form of a date, or a file's permissions.
	format = text.Pattern(`(?:^|\[).{0,2}(?:A-Z|a-z|0-9).*[\]-]|(?:\\[dswbux].*){2}|` +
		`(?:%[-\d.]*[YmdHMSsvqf].{0,2}){3}|(?i:yy-?mm-?dd)|` +
		`^[dl-]?(?:[r-][w-][xst-]){3}[@+]?$`)
	// callOrTest is a function that is called, or the name of a test.
	callOrTest = text.Pattern(`^[a-z]+(?:[._][a-z][a-z0-9]*)+\($|^(?:Test[A-Z_]|test_)`)
)

// isNotation is true of what only looks random.
func isNotation(s string) bool {
	return idPrefix().MatchString(s) || fileName().MatchString(s) || format().MatchString(s) ||
		callOrTest().MatchString(s) || isMostlyWords(s)
}

func isInDoubt(s string, start, end int, from Source, inAddress bool) bool {
	value := s[start:end]
	if len(value) < shortestDoubt || len(value) > longestDoubt && from.file != secretFile {
		return false
	}
	level, hex := noise(value), hasLongHex(value) && isHex(value)
	ruled := followsPasswordRules(value)
	if level < odd && !hex && !ruled {
		return false
	}
	before, after := s[max(0, start-lookBack):start], s[end:min(len(s), end+lookBack/2)]
	after, _, _ = strings.Cut(after, "\n")
	if from.file == secretFile {
		return true
	}
	if isNotation(value) || idLabel().MatchString(before[max(0, len(before)-24):]) {
		return false
	}
	line := before[strings.LastIndexByte(before, '\n')+1:]
	if hex {
		return max(cueIn(line[max(0, len(line)-40):]), cueIn(after)) == secretCue
	}
	if ruled && !inAddress && isPasswordsPlace(before, after, from) {
		return true
	}
	if level < doubtful {
		return len(value) >= 12 && isQuoted(before, after) && camelWords().MatchString(value) && cueIn(line) > 0
	}
	cue := max(cueIn(before), cueIn(after))
	if cue == secretCue {
		return true
	}
	alone := len(value) >= 12 && strings.TrimSpace(line+after) == ""
	return level >= random && !inAddress &&
		(cue == accountCue || from.Typed || from.file == settingsFile || alone || isQuoted(before, after))
}

// isPasswordsPlace reports whether a word that is made like a password stands where one is likely.
func isPasswordsPlace(before, after string, from Source) bool {
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return from.Typed || from.file == settingsFile || isQuoted(before, after) ||
		cueIn(before) == secretCue || cueIn(line) > 0 || cueIn(after) > 0
}

func isQuoted(before, after string) bool {
	after = strings.TrimPrefix(after, `\`)
	return before != "" && after != "" && before[len(before)-1] == after[0] && strings.ContainsAny(after[:1], "\"'`")
}

// hasLongHex reports whether s has sixteen hexadecimal digits or more in a row, unless they are as many as a commit's.
func hasLongHex(s string) bool {
	run := 0
	for i := 0; i <= len(s) && len(s) >= 16; i++ {
		if i < len(s) && (isDigit(s[i]) || 'a' <= s[i]|0x20 && s[i]|0x20 <= 'f') {
			run++
		} else if run >= 16 && run != 40 && strings.Trim(s[i-run:i], "0123456789") != "" {
			return true
		} else {
			run = 0
		}
	}
	return false
}

// A cue is how strongly a word suggests that a secret is near.
type cue int

const (
	accountCue cue = iota + 1
	secretCue
)

var cues = sync.OnceValue(func() *text.Finder[cue] {
	f := &text.Finder[cue]{}
	for c, words := range map[cue]string{
		secretCue: `password passwd passphrase passcode pass pwd _pw pw= pw: psk secret token credential cred bearer
			apikey api_key api-key accesskey access_key auth login passwort kennwort wachtwoord passe contraseña senha
			hasło пароль Пароль 密码 密碼 密钥 パスワード 비밀번호`,
		accountCue: `key pin user username admin root account connect connection dsn sign salt license unlock decrypt`,
	} {
		for word := range strings.FieldsSeq(words) {
			f.Add(word, c)
		}
	}
	f.Add("api key", secretCue)
	f.Add("log in", secretCue)
	return f
})

// cueIn returns the strongest cue in s. One that only begins a word, as in "passed" and "author", is none.
func cueIn(s string) (strongest cue) {
	cues().Each(lowerASCII(s), func(_, end int, c cue) {
		rest := strings.TrimPrefix(s[end:], "s")
		if last := s[end-1]; rest == "" || !(isLower(rest[0]) && isLower(last) || isUpper(rest[0]) && isUpper(last)) {
			strongest = max(strongest, c)
		}
	})
	return strongest
}
