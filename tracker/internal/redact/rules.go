package redact

import (
	"regexp"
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
	// The line after it is searched along with it.
	hints   []string
	pattern *regexp.Regexp
	// keep, if set, spares a value that is no secret, given the text just before it.
	keep func(before, value string) bool
}

const (
	// edge is a word boundary, or an escape such as \n or %3D that ends in a letter.
	edge = `(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-Fa-f]{2})`
	// quoted is a value in quotes, which JSON inside JSON escapes.
	quoted     = `\\"([^"\n]+?)\\"|"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|` + "`([^`\n]+)`"
	secretName = `(?:secret|token|passw(?:or)?d|passphrase|credentials?|[_.-]pass|[_.-]pwd|_auth|` +
		`(?:api|access|private|secret|signing|encryption|account|auth|master|license|client|app|session)[_. -]?keys?|(?-i:_KEY))` +
		`(?:(?-i:S?_[A-Z0-9_]+)|[_.-]?(?:base|value|hash|id|prod|live|\d+))?`
	homeName = `([^\s/\\"'` + "`" + `<>|:;,*?$%()\[\]{}]+)`
)

var secretHints = []string{"secret", "token", "pass", "pwd", "credential", "key", "auth"}

func shape(pattern string, hints ...string) rule {
	return rule{kind: token, hints: hints, pattern: regexp.MustCompile(edge + `(` + pattern + `)`)}
}

func assignment(pattern string) rule {
	return rule{secret, secretHints, regexp.MustCompile(`(?i)` + pattern), isCode}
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
		// The first line of a key, which a step's title can show without its markers
		{key, []string{"mii"}, regexp.MustCompile(edge + `(MII[A-Za-z0-9+/]{56,})`), nil},
		{token, []string{"hooks.slack.com"}, regexp.MustCompile(`(?i)hooks\.slack\.com/\w+/([\w/-]{16,})`), nil},
		{password, []string{"://"}, regexp.MustCompile(`://[^\s/:"']*:([^\s/"']+|\d*[^\s\d/"'][^\s"'@]*)@`), isReference},
		{password, []string{" -u", " --user"}, regexp.MustCompile(`(?m)(?:\bcurl\b.*?|^\+? *) (?:-u|--user)[ =]*["']?[^\s:"']*:([^\s"']+)`), isReference},
		{password, []string{" -p"}, regexp.MustCompile(`(?:\bmysql\w* .*?-p|\b(?:docker login|sshpass) (?:.*? )?-p +)["']?([^\s"'-][^\s"']*)`), isReference},
		{secret, []string{"authorization"}, regexp.MustCompile(
			`(?i)authorization[\\"'\]]*\s*[:=,]\s*[\\"'` + "`" + `]*(?:(?:digest|aws4-\S+|oauth) ([^\n']+)|(?:bearer|basic|token|bot|api-?key|negotiate|ntlm) +([^\s\\"'` + "`" + `]+)|([\w.~+/=-]{12,}))`), isReference},
		{secret, []string{"bearer "}, regexp.MustCompile(`(?i)\bbearer ([\w.~+/=-]{20,})`), nil},
		{secret, []string{"cookie"}, regexp.MustCompile(`(?i)\bcookie[\\"']*: *[\\"']*([\w.-]+=[^\n"']+)`), isReference},
		// name = value, name: value
		assignment(secretName + `[\\"'\]*]*[ \t]*(?::=|=>|:-|[:=])[ \t*]*(?:[br]?(?:` + quoted + `)|([^\s"'` + "`" + `,;&\\=][^\s"'` + "`" + `,;\\]*))`),
		// NAME=value in a shell or a .env file, where only a space ends the value
		assignment(`(?-i:[A-Z_]*(?:SECRET|TOKEN|PASS|_KEY)[A-Z0-9_]*)=([^\s"'=\\][^\s"'\\]*)`),
		// A quoted value after a type, on the next line, or as a default
		assignment(secretName + `(?:(?:: ?| )[\w&\[\]<>|?' ]{2,24} =|\s*=\s*\n\+?|["'\])]* (?:\|\||\?\?))\s*(?:` + quoted + `)`),
		assignment(`(?-i:[A-Z_]*(?:SECRET|TOKEN|PASSWORD|API_KEY)[A-Z_]*)["']?(?:, *(?:` + quoted + `)\s*\)|\s*\n[+ ]*value: *["']?([^\s"']+))`),
		// Names that are also ordinary words
		assignment(`\b(?:pass|pwd|auth)(?:["']? ?[:=] ?(?:` + quoted + `)|=([^\s"';/=][^\s"';]*))`),
		assignment(`(?:(?:^|\s)--|\bENV |\bconfigure set )[\w.-]*?` + secretName + ` +(?:` + quoted + `|([^\s"'-][^\s"']*))`),
		assignment(`<[\w-]*?` + secretName + `>([^<\s]+)</`),
		{email, []string{"@"}, regexp.MustCompile(`(?:\\[nrt])?([\pL\pN_.%+-]+@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,})`), isNoAddress},
		{user, []string{"users", "/home/", "%2fhome"}, regexp.MustCompile(
			`(?i:\b[a-z]:[\\/]+users[\\/]+)(?:([\pL\pN.]+(?: [\pL\pN.]+){1,2})[\\/]|` + homeName + `)|(?:^|[^\w.)\]}@]|\\[nrt]|[/-][A-Za-z]|/(?:var|usr|export|Data|file)|\.localhost\\\w+)/(?:Users|home)/` + homeName + `|%2F(?:Users|home)%2F([\w.-]+)`), isNoName},
		// Claude Code names a project's folder after its path, with dashes for slashes.
		{user, []string{"-users-", "-home-"}, regexp.MustCompile(`(?:^|[^\w]|\b[A-Za-z]-)-(?:Users|home)-([\pL\pN_]+)`), nil},
	}
})

// privateKey matches a whole key, or the part of one that a diff or a cut output
// shows. Code that only mentions a marker has brackets after it, or no key.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	const (
		begin = `-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
		end   = `-----END [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
		line  = `[A-Za-z0-9+/]{40,}=*`
	)
	return regexp.MustCompile(`(?s)(` + begin + `(?:[^()]*?` + end + `|(?:.{1,100}?` + line + `)+(?:.{0,120}?` + end + `|\s+[A-Za-z0-9+/=]+$)?|\s+[A-Za-z0-9+/]{8,})` +
		`|(?:` + line + `.{1,40}?)+.{0,70}?` + end + `)`)
})
