package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"taskreplay/tracker/internal/text"
)

// A rule hides the first group of its pattern that took part in a match. Go's
// regexp reads a few megabytes a second, so a rule is tried only where one of
// its hints stands, and only from there.
type rule struct {
	kind  string
	hints []string // in lower case, of three bytes or more
	// afterName tries the pattern from the end of the name that holds the hint.
	afterName bool
	pattern   *regexp.Regexp
	// before, if set, must match the end of the text before the pattern.
	before *regexp.Regexp
	// spares, if set, tells a value that is no secret.
	spares func(place) bool
	// settingsOnly keeps the rule out of code and prose.
	settingsOnly bool
}

// A place is a value with the text around it.
type place struct {
	before, value string
	rest          string // of its line
	name          string // of a rule that is tried after one
	from          Source
}

// How far from a hint a rule looks, in bytes.
const (
	lookBack  = 200
	lookAhead = 2000
)

// hinted gives the rules for each hint.
// They are compiled on first use, so that opening a transcript does not pay for them.
var hinted = sync.OnceValue(func() *text.Finder[[]*rule] {
	f := &text.Finder[[]*rule]{}
	for _, r := range slices.Concat(tokenRules(), commandRules(), assignmentRules(), announcedRules(), personRules()) {
		for _, hint := range r.hints {
			f.Add(hint, append(f.Value(hint), r))
		}
	}
	return f
})

func anchored(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)`) }
func ending(pattern string) *regexp.Regexp   { return regexp.MustCompile(`(?:` + pattern + `)$`) }

func findPatterns(s string, from Source) []match {
	matches := findDataSources(s, findAddresses(s, findRandomTokens(s, findKeys(s))))
	var done map[*rule]int // where each rule's last try ended
	names := map[string]bool{}
	hinted().Each(lowerASCII(s), func(hint, _ int, rules []*rule) {
		for _, r := range rules {
			if r.afterName && !isSecretName(s, hint, names) {
				continue
			}
			if done == nil {
				done = map[*rule]int{}
			}
			if hint >= done[r] && (!r.settingsOnly || from.file != otherFile) {
				matches, done[r] = r.try(s, hint, from, matches)
			}
		}
	})
	return findDoubtful(s, from, matches)
}

func (r *rule) try(s string, at int, from Source, matches []match) (_ []match, done int) {
	var name string
	if r.afterName {
		name, at = nameAround(s, at)
	}
	limit := min(len(s), at+lookAhead)
	found := r.pattern.FindStringSubmatchIndex(s[at:limit])
	if found == nil {
		return matches, at
	}
	group := 2
	for found[group] < 0 {
		group += 2
	}
	start, end := at+found[group], at+found[group+1]
	if r.before != nil && !r.before.MatchString(r.lead(s, at, name)) {
		return matches, at
	}
	for end == limit && limit < len(s) && s[end] > ' ' && s[end] != '"' { // it is longer than the window
		end, limit = end+1, limit+1
	}
	rest, _, _ := strings.Cut(s[end:min(len(s), end+lookBack)], "\n")
	if r.spares != nil && r.spares(place{s[max(0, start-lookBack):start], s[start:end], rest, name, from}) {
		return matches, max(at, end-lookBack)
	}
	return append(matches, match{start, end, r.kind}), end
}

// nameAround returns the name that holds a hint, and where it ends.
func nameAround(s string, hint int) (name string, end int) {
	start, end := hint+1, hint+1
	for start > 0 && hint-start < lookBack && isNameByte(s[start-1]) {
		start--
	}
	for end < len(s) && end-hint < lookBack && isNameByte(s[end]) {
		end++
	}
	return s[start:end], end
}

var namesSecret = text.Pattern(`(?i)(?:` + secretName +
	`|pass|passcode|pwd?|key|keys|auth|authenticate|login|pin|psk)$|(?-i:SECRET|TOKEN|PASS|_KEY)`)

// isSecretName spares the rules most of their hints, such as those in "passed" and "mapping". It notes its answers.
func isSecretName(s string, hint int, answers map[string]bool) bool {
	name, _ := nameAround(s, hint)
	answer, known := answers[name]
	if !known {
		answer = namesSecret().MatchString(name)
		answers[name] = answer
	}
	return answer
}

// lead returns what the rule's before is tried on.
func (r *rule) lead(s string, at int, name string) string {
	if r.afterName {
		return s[max(0, at-len(name)-40):at]
	}
	return s[max(0, at-lookBack):at]
}

func isAlphanumeric(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }
func isNameByte(c byte) bool     { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// atEdge reports whether a word can begin at an offset. It can after an escape such as \n or %3D.
func atEdge(s string, at int) bool {
	if at == 0 || !isAlphanumeric(s[at-1]) {
		return true
	}
	return at > 1 && s[at-2] == '\\' && strings.IndexByte("nrt", s[at-1]) >= 0 || at > 2 && s[at-3] == '%'
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}
