package redact

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// Secrets that a name announces without assigning them: in a sentence, a call, a command or a settings file.

// Arguments of a call, each with the comma after it.
const (
	stringArgument = `(?:"[^"\n]*"|'[^'\n]*'),\s*`
	anyArgument    = `(?:[$\w.]+,\s*|\{[^{}]*\},\s*|` + stringArgument + `)`
)

func announcedRules() []*rule {
	named := func(name, pattern string, spares func(place) bool) *rule {
		r := afterSecretName(name, pattern)
		r.spares = spares
		return r
	}
	const (
		anyName   = `(?:` + secretName + `|pass|\bpwd?|passcode|\bpin|\bpsk|\bmasterauth)`
		ownLine   = `(?:^|\n|\d[\t→])[ \t+"'#-]*(?:export )?[\w.:/@-]*?` + anyName
		literally = `(?:` + quoted + `)`
		verbs     = `(?: (?:is|was|are|to|as|be|been|has|will|should|now|still|just|set|reset|changed|currently))+`
		fence     = "(?:```\\w*\n)?"
		subject   = `(?: (?:for|of|on|to|in|I|we|you)(?: \S+){1,5}?)?`
	)
	setting := named(ownLine, `["']?(?:[ \t]*[:=][ \t]*(?:[|>][+-]?\n[ \t]+)?([^\s"'#=](?:[^\n ]| +[^\s#])*)|`+
		`[ \t]+([^\s"'#=:]+)(?:\n|$))`, isNoValue)
	setting.settingsOnly = true
	// inCall is a rule for the string that a well-known function takes as a secret, after some other arguments.
	inCall := func(others string, functions ...string) *rule {
		pattern := anchored(`[^(\n]{1,20}\(\s*` + others + literally + `\s*[,)]`)
		return &rule{kind: secret, hints: functions, pattern: pattern, spares: isNoArgumentOfCall}
	}
	return []*rule{
		setting,
		inCall(``, "bcrypt.hash", "password_hash("),
		inCall(anyArgument, "jwt.sign(", "jwt.verify(", "jwt.encode(", "wifi.begin("),
		inCall(anyArgument+stringArgument, "getconnection(", "sqli_connect(", "new mysqli(", "new pdo(", "create_user(",
			"create_superuser("),
		// A value that has the next line to itself
		named(ownLine, `["'*]* ?(?:[:=]|= ?\\)\**[ \t]*\n\s*`+`(?:`+literally+`|(\S*[^\s:]))[ \t]*(?:\n|$)`,
			isNoLoneValue),
		// The password for staging is …
		named(anyName, `[*`+"`"+`]*`+subject+`(?:`+verbs+`:?|:|'s)[\s*]+`+fence+`(?:`+literally+`|(\S*[^\s.,;)*]))`,
			isNotTold),
		// password hunter2, and a row of a table
		named(anyName, `[*"'`+"`"+`]*[ \t]+(?:[|→-]>? +)?(?:`+literally+`|(\S*[^\s.,;)*]))`, isNotBeside),
		// -storepass …, setx API_TOKEN …, config set db.password …
		named(`(?:\s-|\b(?:set|setx|setenv|set -[a-z]+) ["']?)[\w.:/@-]*?`+anyName, `["']? +`+argument, isNoArgument),
		// storePassword "…", #define WIFI_PASSWORD "…"
		named(`(?:(?:^|\n|\d[\t→])[ \t+]*|#define +)\w+`+secretName, `[ \t]+`+literally+`[ \t]*(?:\n|$)`, isNoLiteral),
		// password = String::from("…"), char pass[] = "…"
		named(anyName, `(?:\[\d*\] *= *| *[:=] *(?:new )?(?:String(?:::from)?|Secret[\w:]*|\[\]byte|Buffer\.from)\()`+
			literally, isNoLiteral),
		// setPassword("…"), .password("…")
		named(`(?:(?:\.|\bset|\bwith|\benter|\btype)\w*?)`+secretName, `\(\s*`+literally+`\s*\)`, isNoLiteral),
		// fill("#password", "…"), put("password", "…")
		named(`(?:fill|type|keys|set|put|add)\w*\([^()\n]*?`+secretName, `[\\"'\]]{1,4}, *`+literally, isNoLiteral),
		// getByLabel("Password").fill("…")
		named(secretName, `[^\n(]{0,30}\.(?:fill|type|send_?[kK]eys|setValue|setText)\(`+literally, isNoLiteral),
		// login("ada", "…"), auth=("ada", "…")
		named(`(?:auth|authenticate|login|credentials?)`, `(?: ?[=:] ?)?[(\[](?:[\w.]+|"[^"\n]*"|'[^'\n]*'), *`+
			literally+`\s*[)\]]`, isNoLiteral),
		// A name with its value in a field of its own, as Terraform and XML have it
		named(secretName, `(?:" ?\{[^{}]{0,200}?\s|["'],?\s+["']?)(?i:default|value)["']? *[:=] *`+literally+
			`|</\w+>\s*<(?:value|string)>([^<\n]+)</|["']>([^<\s]+)</(?:entry|string|property|param)`, isNoLiteral),
		// An app password, in four groups
		named(anyName, `[ :=]+([a-z]{4}(?: [a-z]{4}){3})(?:\n|$)`, func(p place) bool {
			return noise(strings.ReplaceAll(p.value, " ", "")) < doubtful
		}),
	}
}

var (
	// technical is a word with digits that stands beside "password" or "token" in any manual.
	technical = text.Pattern(`(?i)^(?:sha|md|base|utf|oauth|argon|pbkdf|pkcs|aes|rsa|[hre]s|ed|x[\d.]|ipv|` +
		`u?int|float|rfc|iso|http|python|v)-?\d[\w./+-]*$|` +
		`^\d+(?:[.,:x-]\d+)*-?[a-z]*$|^[0-9a-f]{7,12}$|^[0-9a-f]{40}$`)
	// located is a path, an address or a file.
	located = text.Pattern(`^[.~]*/|://|^[\w.@-]+/[\w./*-]*$|^[\w.@/\\:*$~-]*\.[a-z]{1,4}(?::\d+)*$`)
	// state is what a sentence says of a password, where it does not give one.
	state = text.Pattern(`^.\P{Lu}*(?:ed|ing|al|ive|[ai]ble|ly|ent|ect|ory|ary|less|ous|ful|ic|text|valid)$|` +
		`^(?:hidden|unknown|secret|secure|insecure|strong|public|private|present|unique|random|enough|broken|written|` +
		`chosen|forgotten|stolen|default|unsafe|simple|complex|bcrypt|scrypt|below|above|elsewhere|unset)$`)
	camelWords = text.Pattern(`^(?:[A-Z][a-z]+){2,}$`)
	codeName   = text.Pattern(`^(?:[a-z]+(?:_[a-z]+)+|[A-Z]+(?:_[A-Z0-9]+)+|[a-z]+(?:[A-Z][a-z]+)+|--?[a-z-]+)$`)
)

func isForPassword(p place) bool {
	name := strings.ToLower(p.name)
	return text.HasAny(name, "password passwd passphrase passcode") || strings.HasSuffix(name, "pw")
}

// isNoValue spares, in a settings file, only what refers to a secret or describes one.
func isNoValue(p place) bool {
	return isPlainlyNone(p) || isMessage(p.value) || p.name == "PASS" || strings.EqualFold(p.name, p.value) ||
		settingReference().MatchString(p.value)
}

var settingReference = text.Pattern(`^(?:![A-Za-z]+ |[*&][a-z_-]+$|\[\]$|[|>][+-]?$|env\(|os\.environ|process\.env)`)

func isNoLoneValue(p place) bool {
	if p.from.file != otherFile {
		return isNoValue(p)
	}
	return isNotTold(p) || codeName().MatchString(p.value)
}

// isNoLiteral spares a string that is a message, or the name of a secret.
func isNoLiteral(p place) bool {
	return isPlainlyNone(p) || isMessage(p.value) || variable().MatchString(p.value)
}

// isNoArgumentOfCall also spares the name of an algorithm, which some of those functions take in the same place.
func isNoArgumentOfCall(p place) bool {
	return isNoLiteral(p) || noise(p.value) < odd && technical().MatchString(p.value)
}

func isNoArgument(p place) bool {
	return isNoLiteral(p) || located().MatchString(p.value) && noise(p.value) < odd ||
		!p.from.Typed && isNotBeside(p) || isEnglish(p.value)
}

// isEnglish is true of what follows an option in a sentence about it.
func isEnglish(s string) bool {
	return strings.Contains(" flag option argument from when with that then which value instead ", " "+s+" ")
}

// isOrdinary is true of a word that is no secret, whatever stands before it.
func isOrdinary(p place) bool {
	if len(p.value) < 6 || isNoLiteral(p) || p.name == "PASS" {
		return true
	}
	return noise(p.value) < random && !followsPasswordRules(p.value) &&
		(technical().MatchString(p.value) || located().MatchString(p.value) || isExpression(p))
}

// isNotBeside spares the word after "password" or "token", unless it is made like a secret.
func isNotBeside(p place) bool {
	if isOrdinary(p) || strings.Contains(p.value, " ") || strings.ContainsAny(p.value, "=:\"'`") {
		return true
	}
	if isForPassword(p) && isQuoted(p.before, p.rest) && noise(p.value) >= odd {
		return false
	}
	mixed := followsPasswordRules(p.value) ||
		strings.ContainsAny(p.value, "0123456789") && !strings.ContainsAny(p.value, "_-.,")
	return noise(p.value) < doubtful && !(mixed && (isForPassword(p) || len(p.value) >= 16))
}

// isNotTold spares the rest of "the password is …", unless that gives it.
func isNotTold(p place) bool {
	if isOrdinary(p) || codeName().MatchString(p.value) && noise(p.value) < odd {
		return true
	}
	mixed := strings.ContainsAny(p.value, "0123456789") && !strings.Contains(p.value, " ")
	if noise(p.value) >= odd || mixed && (isForPassword(p) || len(p.value) >= 12) {
		return false
	}
	if !isForPassword(p) || typeName().MatchString(p.value) || state().MatchString(p.value) {
		return true
	}
	endsSentence := strings.Trim(p.rest, ".*") == "" || strings.HasPrefix(p.rest, ". ")
	told := strings.HasSuffix(p.before, " is ") && endsSentence
	return !(told || isQuoted(p.before, p.rest) || camelWords().MatchString(p.value))
}
