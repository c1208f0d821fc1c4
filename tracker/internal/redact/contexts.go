package redact

// Secrets that are known by where they stand.

const (
	// quoted is a value in quotes, which JSON inside JSON escapes.
	quoted     = `\\"([^"\n]+?)\\"|"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|` + "`([^`\n]+)`"
	argument   = `(?:` + quoted + `|([^\s"'|<-][^\s"'|]*))`
	secretName = `(?:secret|token|passw(?:or)?d|passphrase|credentials?|[_.-]pass|[_.-]pwd|_auth|` +
		`(?:api|access|private|secret|signing|encryption|account|auth|master|license|client|app|session|subscription)[_. -]?keys?|(?-i:_KEY))` +
		`(?:(?-i:S?_[A-Z0-9_]+)|[_.-]?(?:base|value|data|hash|id|prod|live|\d+))?`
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
	const readsSecret = `(?:--password-stdin|--with-token|--stdin|gh secret set|secrets? (?:put|create)|sudo -S|chpasswd)`
	return []*rule{
		after(password, ``, `://[^\s/:"']*:([^\s/"']+|\d*[^\s\d/"'][^\s"'@]*)@`, "://"),
		after(password, `\bcurl\b`+sameCommand+`|(?:^|\n)\+? *`, ` (?:-u|--user)[ =]*["']?[^\s:"']*:([^\s"']+)`, " -u", " --user"),
		after(secret, `\bcurl\b`+sameCommand+`|(?:^|\n)\+? *`, ` (?:-b|--cookie)[ =]*(?:\\?["']([^\n"'=]+=[^\n"']+)|([\w.-]+=[^\s"']+))`, " -b", " --cookie"),
		after(password, `\b(?:mysql|mariadb)\w*\b`+sameCommand, ` -p["']?([^\s"'-][^\s"']*)`, " -p"),
		after(password, `\b(?:(?:docker|podman|az|registry) login|sshpass|mongo\w*|redis-cli)\b`+sameCommand, ` -p *`+`(?:`+quoted+`|([^\s"'\d-]\S*|\d+[^\s\d]\S*))`, " -p"),
		after(password, `\bredis-cli\b`+sameCommand, ` -a +`+argument, " -a"),
		after(secret, `\bgh secret set\b`+sameCommand, ` (?:-b|--body)[ =]*`+argument, " -b", " --body"),
		after(password, ``, `(?:echo|printf)(?: +-[ne]+| +["']?%s(?:\\n)?["']?)* +`+argument+`\s*(?:\\\s*)?\|\s*`+sameCommand+`?`+readsSecret, "echo ", "printf "),
		after(password, readsSecret+sameCommand, `<<< *`+argument, "<<<"),
		after(password, ``, `(?i)(?:password|identified(?: with \w+)? by|password for \S+ ?=) +\\?'([^'\n]+?)\\?'`, "password ", "identified "),
		after(password, `(?i)\b(?:machine|login) \S+\s+`, `password +(\S+)`, "password "),
		after(password, ``, `(?i)password"\s+value="([^"\n]+)`, `password"`),
		after(secret, ``, `(?i)authorization[\\"'\]]*\s*[:=,]\s*[\\"'`+"`"+`]*(?:(?:digest|aws4-\S+|oauth) ([^\n']+)|(?:bearer|basic|token|bot|api-?key|negotiate|ntlm) +([^\s\\"'`+"`"+`]+)|([\w.~+/=-]{12,}))`, "authorization"),
		after(secret, ``, `(?i)bearer ([\w.~+/=-]{20,})`, "bearer "),
		after(secret, `^|\W`, `(?i)cookie[\\"']*: *[\\"']*([\w.-]+=[^\n"']+)`, "cookie"),
		after(secret, `[?&;](?i:[a-z]+-[a-z]+-)?`, `(?i)(?:key|sig|signature|jwt|hmac)=([\w%.~+/=-]{8,})|code=([\w%.~+/=-]{20,})`, "key=", "sig", "jwt=", "hmac=", "code="),
	}
}

func assignmentRules() []*rule {
	named := func(name, pattern string) *rule {
		return &rule{
			kind: secret, hints: []string{"secret", "token", "pass", "pwd", "credential", "key", "auth"}, afterName: true,
			before: ending(`(?i)` + name), pattern: anchored(pattern), spares: isCode,
		}
	}
	yaml := named(`(?:^|\n|\d[\t→])[ \t+-]*[\w.-]*?(?:`+secretName+`|pass|pwd)`, `:[ \t]+(?:[|>][+-]?\n[ \t+]+)?([^\s"'|>#](?:[^\n#]*[^\s#])?)`)
	yaml.spares = isNoSetting
	return []*rule{
		// name = value, name: value
		named(secretName, `[\\"'\]*]*[ \t]*(?::=|=>|:-|[:=])[ \t*]*(?:[br]?(?:`+quoted+`)|([^\s"'`+"`"+`,;&\\=][^\s"'`+"`"+`,;\\]*))`),
		yaml,
		// NAME=value in a shell or a .env file, where only a space ends the value
		named(`(?-i:(?:SECRET|TOKEN|PASS|_KEY)[A-Z0-9_]*)`, `=([^\s"'=\\][^\s"'\\]*)`),
		// A quoted value after a type, on the next line, or as a default
		named(secretName, `(?:(?:: ?| )[\w&\[\]<>|?' ]{2,24} =|\s*=\s*\n\+?|["'\])]* (?:\|\||\?\?))\s*(?:`+quoted+`)`),
		named(`(?-i:(?:SECRET|TOKEN|PASSWORD|API_KEY)[A-Z_]*)`, `["']?(?:, *(?:`+quoted+`)\s*\)|\s+[+ ]*value: *["']?([^\s"']+))`),
		// Names that are also ordinary words
		named(`\b(?:pass|pwd|auth)`, `["']? ?[:=] ?(?:`+quoted+`)|=([^\s"';/=][^\s"';]*)`),
		named(`(?:(?:^|\s)--|\bENV |\bconfigure set )[\w.-]*?`+secretName, ` +(?:`+quoted+`|([^\s"'-][^\s"']*))`),
		named(`<[\w-]*?`+secretName, `>([^<\s]+)</`),
	}
}
