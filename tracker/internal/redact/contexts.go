package redact

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// Secrets that are known by where they stand.

const (
	// quoted is a value in quotes, which JSON inside JSON escapes.
	quoted   = `\\"([^"\n]+?)\\"|"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|` + "`([^`\n]+)`"
	argument = `(?:` + quoted + `|([^\s"'|<-][^\s"'|]*))`
	// keyName is the name of a key that is secret, such as api_key.
	keyName = `(?:api|access|private|secret|signing|encryption|account|auth|master|license|client|app|session|` +
		`subscription)[_. -]?keys?|(?-i:_KEY)`
	// nameSuffix may follow the name of a secret: TOKEN_GITHUB, secret_value, password2.
	nameSuffix = `(?:(?-i:S?_[A-Z0-9_]+)|[_.-]?(?:base|value|data|hash|id|prod|live|\d+))?`
	secretName = `(?:secret|token|passw(?:or)?d|passphrase|credentials?|[_.-]pass|[_.-]pwd?|_auth|` + keyName + `)` +
		nameSuffix
	// sameCommand is the text between two words of a command, which a backslash can continue.
	sameCommand = `(?:[^\n|;]|\\\n)*`
)

func commandRules() []*rule {
	after := func(kind, before, pattern string, hints ...string) *rule {
		r := &rule{kind: kind, hints: hints, pattern: anchored(pattern), spares: isReference}
		if before != "" {
			r.before = ending(before)
		}
		return r
	}
	const (
		// inCurl is the text before an option of curl, which may be on a line of its own.
		inCurl  = `\bcurl\b` + sameCommand + `|(?:^|\n)\+? *`
		cookies = `(?:\\?["']([^\n"'=]+=[^\n"']+)|([\w.-]+=[^\s"']+))`
		// These programs take a password after -p. Digits alone are a port.
		inLogin = `\b(?:(?:docker|podman|az|registry) login|sshpass|mongo\w*|redis-cli)\b` + sameCommand
		notPort = `(?:` + quoted + `|([^\s"'\d-]\S*|\d+[^\s\d]\S*))`
		// echo hunter2 | docker login --password-stdin
		echoedInto  = `(?:echo|printf)(?: +-[ne]+| +["']?%s(?:\\n)?["']?)* +` + argument + `\s*(?:\\\s*)?\|\s*`
		readsSecret = `(?:--password-stdin|--with-token|--stdin|gh secret set|secrets? (?:put|create)|sudo -S|` +
			`chpasswd|passwd|env add)`
		// CREATE USER ann IDENTIFIED BY 'hunter2'
		inSQL = `(?i)(?:password|identified(?: with \w+)? by|password for \S+ ?=) +\\?'([^'\n]+?)\\?'`
		// An Authorization header holds a list of parameters, or one word after a scheme, or a token alone.
		header      = `(?i)authorization[\\"'\]]*\s*[:=,]\s*[\\"'` + "`]*"
		parameters  = `(?:digest|aws4-\S+|oauth) ([^\n']+)`
		afterScheme = `(?:bearer|basic|token|bot|api-?key|negotiate|ntlm) +([^\s\\"'` + "`]+)"
		// https://example.com/file?sig=…
		inQuery = `(?i)(?:key|sig|signature|jwt|hmac)=([\w%.~+/=-]{8,})|code=([\w%.~+/=-]{20,})`
	)
	return []*rule{
		after(password, ``, `://[^\s/:"']*:([^\s/"']+|\d*[^\s\d/"'][^\s"'@]*)@`, "://"),
		after(password, inCurl, ` (?:-u|--user)[ =]*["']?[^\s:"']*:([^\s"']+)`, " -u", " --user"),
		after(secret, inCurl, ` (?:-b|--cookie)[ =]*`+cookies, " -b", " --cookie"),
		after(password, `\b(?:mysql|mariadb)\w*\b`+sameCommand, ` -p["']?([^\s"'-][^\s"']*)`, " -p"),
		after(password, inLogin, ` -p *`+notPort, " -p"),
		after(password, `\bredis-cli\b`+sameCommand, ` (?:-a|(?i:auth)(?: default)?) +`+argument, " -a", " auth "),
		after(password, `\b(?:sqlcmd|bcp|(?:un)?zip) `+sameCommand+`|\b(?:un)?zip`, ` -P +`+argument, " -p"),
		after(password, `\bldap[a-z]+\b`+sameCommand, ` -w +`+argument, " -w"),
		after(password, ``, `(?i)ConvertTo-SecureString +(?:-String +)?(?:`+quoted+`)`, "convertto-securestring"),
		after(secret, `\bgh secret set\b`+sameCommand, ` (?:-b|--body)[ =]*`+argument, " -b", " --body"),
		after(password, ``, echoedInto+sameCommand+`?`+readsSecret, "echo ", "printf "),
		after(password, readsSecret+sameCommand, `<<< *`+argument, "<<<"),
		after(password, ``, inSQL, "password ", "identified "),
		after(password, `(?i)\b(?:machine|login) \S+\s+`, `password +(\S+)`, "password "),
		after(password, ``, `(?i)password"\s+value="([^"\n]+)`, `password"`),
		after(secret, ``, header+`(?:`+parameters+`|`+afterScheme+`|([\w.~+/=-]{12,}))`, "authorization"),
		after(secret, ``, `(?i)bearer ([\w.~+/=-]{20,})`, "bearer "),
		after(secret, `^|\W`, `(?i)cookie[\\"']*: *[\\"']*([\w.-]+=[^\n"']+)`, "cookie"),
		after(secret, `[?&;](?i:[a-z]+-[a-z]+-)?`, inQuery, "key=", "sig", "jwt=", "hmac=", "code="),
	}
}

// dataSource ends the text before the network of a data source for Go's MySQL driver, "user:password@tcp(host)".
var dataSource = text.Pattern(`(?:^|[\s"'=` + "`" + `])[\w.%-]+:([^\s"']+)$`)

// findDataSources finds the passwords of addresses that have no scheme to know them by.
func findDataSources(s string, matches []match) []match {
	for _, network := range []string{"@tcp(", "@unix("} {
		for done := 0; ; {
			at := strings.Index(s[done:], network)
			if at < 0 {
				break
			}
			at += done
			from := max(done, at-lookBack)
			found := dataSource().FindStringSubmatchIndex(s[from:at])
			if found != nil && !isReference(place{value: s[from+found[2] : at]}) {
				matches = append(matches, match{from + found[2], at, password})
			}
			done = at + len(network)
		}
	}
	return matches
}

// nameHints are the parts of which every name of a secret has one.
var nameHints = []string{
	"secret", "token", "pass", "pwd", "_pw", ".pw", "-pw", " pw", "credential", "key", "auth", "login", "pin", "psk",
}

// afterSecretName returns a rule for what follows a name.
func afterSecretName(name, pattern string) *rule {
	return &rule{
		kind: secret, hints: nameHints, afterName: true,
		before: ending(`(?i)` + name), pattern: anchored(pattern), spares: isCode,
	}
}

func assignmentRules() []*rule {
	named := afterSecretName
	const (
		lineStart = `(?:^|\n|\d[\t→])[ \t+-]*` // which may have a listing's number or a diff's sign
		yamlValue = `:[ \t]+(?:[|>][+-]?\n[ \t+]+)?([^\s"'|>#](?:[^\n#]*[^\s#])?)`
		// getenv("TOKEN", "…"), or the "value:" on the line after a variable's name
		secondArgumentOrValue = `["']?(?:, *(?:` + quoted + `)\s*\)|\s+[+ ]*value: *["']?([^\s"']+))`
	)
	yaml := named(lineStart+`[\w.-]*?(?:`+secretName+`|pass|pwd)`, yamlValue)
	yaml.spares = isNoSetting
	return []*rule{
		// name = value, name: value
		named(secretName, `[\\"'\]*]*[ \t]*(?::=|\?=|=>|:-|[:=])[ \t*]*`+
			`(?:[br]?(?:`+quoted+`)|([^\s"'`+"`"+`,;&\\=][^\s"'`+"`"+`,;\\]*))`),
		yaml,
		// NAME=value in a shell or a .env file, where only a space ends the value
		named(`(?-i:(?:SECRET|TOKEN|PASS|_KEY)[A-Z0-9_]*)`, `=([^\s"'=\\][^\s"'\\]*)`),
		// A quoted value after a type, on the next line, or as a default
		named(secretName, `(?:(?:: ?| )[\w&\[\]<>|?' ]{2,24} =|\s*=\s*\n\+?|["'\])]* (?:\|\||\?\?))\s*(?:`+quoted+`)`),
		named(`(?-i:(?:SECRET|TOKEN|PASSWORD|API_KEY)[A-Z_]*)`, secondArgumentOrValue),
		// Names that are also ordinary words
		named(`\b(?:pass|pwd|auth|psk)`, `["']? ?[:=] ?(?:`+quoted+`)|=([^\s"';/=][^\s"';]*)`),
		named(`(?:(?:^|\s)--|\bENV |\bconfigure set )[\w.-]*?`+secretName, ` +(?:`+quoted+`|([^\s"'-][^\s"']*))`),
		named(`<[\w-]*?`+secretName, `>([^<\s]+)</`),
	}
}
