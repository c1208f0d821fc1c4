package redact

import (
	"regexp"
	"strings"
	"sync"
)

// The kinds of hidden text. Each is also the word in its placeholder.
const (
	token    = "token"
	key      = "private key"
	password = "password"
	secret   = "secret"
	email    = "e-mail"
	user     = "user"
	word     = "word"
)

// A rule hides the first group of its pattern that took part in a match.
type rule struct {
	kind string
	// A line is searched only if it holds a hint, in any letter case. Go's
	// regexp reads a few megabytes a second, and a hint is a hundred times faster.
	hints   []string
	pattern *regexp.Regexp
	// keep, if set, spares a match that is no secret.
	keep func(match, value string) bool
}

const (
	// edge is a word boundary, or an escape such as \n or %3D that ends in a letter.
	edge = `(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2})`
	// quoted is a value in quotes, which JSON inside JSON escapes.
	quoted     = `\\"([^"\n]+?)\\"|"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|` + "`([^`\n]+)`"
	secretName = `(?:secret|token|passw(?:or)?d|passphrase|credentials?|[_.-]pass|[_.-]pwd|_auth|` +
		`(?:api|access|private|secret|signing|encryption|account|auth|master|license|client|app|session)[_. -]?key|(?-i:_KEY))`
	homeName = `([^\s/\\"'` + "`" + `<>|:;,*?$%()\[\]{}]+)`
)

var secretHints = []string{"secret", "token", "pass", "pwd", "credential", "key", "_auth"}

func shape(pattern string, hints ...string) rule {
	return rule{kind: token, hints: hints, pattern: regexp.MustCompile(edge + `(` + pattern + `)`)}
}

// rules are compiled on first use, so that opening a transcript does not pay for them.
var rules = sync.OnceValue(func() []rule {
	return []rule{
		shape(`sk-ant-[\w-]{8,}|sk-(?:proj|svcacct|admin)-[\w-]{16,}|sk-[\w-]*[A-Za-z0-9]{20}[\w-]*`, "sk-"),
		shape(`gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}`, "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-"),
		shape(`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16,}`, "akia", "asia", "abia", "acca"),
		shape(`AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}`, "aiza", "ya29.", "gocspx-"),
		shape(`(?:xox[a-z]|xapp)-[\w-]{10,}`, "xox", "xapp-"),
		shape(`[srp]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{16,}`, "k_live_", "k_test_", "whsec_"),
		shape(`npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}|pypi-[\w-]{50,}`, "npm_", "hf_", "pypi-"),
		shape(`eyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*`, "eyj"),
		{token, []string{"hooks.slack.com"}, regexp.MustCompile(`(?i)hooks\.slack\.com/\w+/([\w/-]{16,})`), nil},
		{password, []string{"://"}, regexp.MustCompile(`://[^\s/:"']*:([^\s/"']+)@`), isReference},
		{password, []string{"curl"}, regexp.MustCompile(`\bcurl\b.*?\s(?:-u|--user)[ =]*["']?[^\s:"']*:([^\s"']+)`), isReference},
		{secret, []string{"authorization"}, regexp.MustCompile(
			`(?i)authorization[\\"'\]]*\s*[:=,]\s*[\\"'` + "`" + `]*(?:(?:digest|aws4-\S+|oauth) ([^\n']+)|(?:bearer|basic|token|bot|api-?key|negotiate|ntlm) +([^\s\\"'` + "`" + `]+)|([\w.~+/=-]{12,}))`), isReference},
		{secret, []string{"bearer "}, regexp.MustCompile(`(?i)\bbearer ([\w.~+/=-]{20,})`), nil},
		{secret, []string{"cookie:"}, regexp.MustCompile(`(?i)\bcookie: *([\w.-]+=[^\n"']+)`), isReference},
		{secret, secretHints, regexp.MustCompile(
			`(?i)` + secretName + `(?:[_.-]?(?:base|value|hash|id|prod|live|\d+))?[\\"'\]*]*(?:\s*:\s*(?:str|string)\s*=|\s*(?::=|=>|[:=]))[\s*]*(?:` + quoted + `|([^\s"'` + "`" + `,;&\\=][^\s"'` + "`" + `,;\\]*))`), isCode},
		{secret, secretHints, regexp.MustCompile(
			`(?i)(?:^|\s)--(?:[\w-]*-)?(?:secret|token|password|api-?key)\s+(?:` + quoted + `|([^\s"'-][^\s"']*))`), isCode},
		{email, []string{"@"}, regexp.MustCompile(`(?:\\[nrt])?([\pL\pN_.%+-]+@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,})`), isNoAddress},
		{user, []string{"users", "/home/"}, regexp.MustCompile(
			`(?i:\b[a-z]:[\\/]+users[\\/]+)(?:([\pL\pN.]+(?: [\pL\pN.]+){1,2})[\\/]|` + homeName + `)|(?:^|[^\w.)\]}]|\\[nrt]|/[a-z]|/var|/Data|\.localhost\\\w+)/(?:Users|home)/` + homeName), isNoName},
		// Claude Code names a project's folder after its path, with dashes for slashes.
		{user, []string{"-users-", "-home-"}, regexp.MustCompile(`(?:^|[^\w]|\b[A-Za-z]-)-(?:Users|home)-([\pL\pN_]+)`), nil},
	}
})

// A key that is cut off is hidden to the end of the text.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)(-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----.*?(?:-----END [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----|$))`)
})

var (
	reference = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\$[A-Z_][A-Z0-9_]*|\$[a-z_]+|\$[{(].*|\{.*|<.*|%\w+%?|\[hidden\b.*|\*+|\.\.\.|…)$`)
	})
	expression = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:[\w.?]*[(\[<{].*|[A-Za-z_]+(?:\??\.[A-Za-z_]+)+[)!]*|\d{1,5}|(?i:true|false|null|none|nil|undefined|string|number|boolean|await|required|optional|write|read)\W*)$`)
	})
)

// isReference spares a value that stands for a secret, such as $TOKEN.
func isReference(_, value string) bool { return reference().MatchString(value) }

// isCode spares what programs and prose put after a name like "token".
func isCode(match, value string) bool {
	if len(value) < 4 || isReference(match, value) {
		return true
	}
	if !strings.HasSuffix(match, value) { // in quotes
		return false
	}
	before := strings.TrimSuffix(match, value)
	if expression().MatchString(value) {
		return true
	}
	// NAME=value is a setting. With a space, a short plain word is a variable or prose.
	plain := !strings.ContainsAny(value, "0123456789!@#$%^*+/-")
	named := strings.HasPrefix(strings.ToLower(before), "pass") && !strings.Contains(strings.ToLower(value), "pass")
	return plain && len(value) < 20 && !strings.HasSuffix(before, "=") && !(named && len(value) >= 8)
}

// isNoAddress spares git@host and picture names such as logo@2x.png.
func isNoAddress(_, value string) bool {
	return strings.HasPrefix(value, "git@") || strings.Contains(value, "@2x.") || strings.Contains(value, "@3x.")
}

func isNoName(_, value string) bool { return strings.Trim(value, ".…") == "" }
