package redact

import "taskreplay/tracker/internal/text"

// A Source is where a text comes from, which decides how much of it is in doubt. The zero value is anywhere.
type Source struct {
	// Step is the one that the text is part of or was made from, or 0.
	Step int
	// Typed is set for a command or a prompt, where any random-looking word may be a password.
	Typed bool
	file  fileKind
}

type fileKind int

const (
	otherFile    fileKind = iota
	settingsFile          // has no code, so what follows "password" is one
	secretFile            // holds little but secrets
)

var (
	settingsName = text.Pattern(`(?i)(?:\.(?:ya?ml|properties|ini|toml|cfg|conf|cnf|config|env|envrc|tfvars|service|` +
		`xcconfig|npmrc|pypirc|netrc|gitconfig)|(?:^|[\s/\\])\.env\.[\w.]+|[/\\](?:credentials|config))(?:$|[\s"';|])`)
	secretsName = text.Pattern(`(?i)(?:\.(?:pem|key|p8|ppk|secret|pgpass|htpasswd)|\bid_(?:rsa|dsa|ecdsa|ed25519)|` +
		`(?:secret|password|passwd|token|key)s?\.txt|[._-](?:secret|password|token))$`)
	lockName = text.Pattern(`lock\.ya?ml`)
)

// Naming returns the source for the content of a file, given its path or a command that names it.
func (s Source) Naming(path string) Source {
	switch path = path[:min(len(path), lookAhead/4)]; {
	case secretsName().MatchString(path[max(0, len(path)-20):]):
		s.file = secretFile
	case settingsName().MatchString(path) && !lockName().MatchString(path):
		s.file = settingsFile
	default:
		s.file = otherFile
	}
	return s
}
