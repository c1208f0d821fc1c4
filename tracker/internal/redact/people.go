package redact

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// E-mail addresses, and the names of home directories.

func personRules() []*rule {
	const (
		name   = `([^\s/\\"'` + "`" + `<>|:;,*?$%#&=()\[\]{}]+)`
		part   = `[\pL\pN.'-]*[\pL\pN.]`
		root   = `(?:^|[^\w.)\]}@]|\\[nrt]|[/-][A-Za-z]|/(?:var|usr|export|Data|file|@fs)|\.localhost\\\w+)`
		spaced = `(` + part + `(?: ` + part + `){1,2})`
	)
	homes := []string{"/users/", "/home/"}
	home := func(before, pattern string, hints ...string) *rule {
		return &rule{kind: user, hints: hints, before: ending(before), pattern: anchored(pattern), spares: isNoHome}
	}
	const escapedSpaces = `(` + part + `(?:(?:\\ |%20)` + part + `)+)`            // Ann\ Lee, Ann%20Lee
	const capitalised = `(\p{Lu}` + part + `(?: \p{Lu}` + part + `){1,2})(?:/|$)` // Ann Lee/
	inAddress := anchored(`%2[Ff](?:Users|home)%2[Ff]([\w.-]+)`)
	return []*rule{
		home(`(?i)\b[a-z]:[\\/]*`, `(?i)[\\/]users[\\/]+(?:`+spaced+`[\\/"]|`+name+`)`, "/users/", `\users\`),
		home(root, `/(?:Users|home)/(?:`+escapedSpaces+`|`+capitalised+`|`+name+`)`, homes...),
		// Where a path is quoted or stands alone, a space does not end it.
		home(`(?:^|["'`+"`"+`])(?:/mnt/\w)?`, `/(?:Users|home)/`+spaced+`[/"']`, homes...),
		{kind: user, hints: []string{"%2fusers", "%2fhome"}, pattern: inAddress, spares: isPage},
		// Claude Code names a project's folder after its path, with dashes for slashes.
		home(`^|\W|\b[A-Za-z]-`, `-(?:Users|home)-([\pL\pN_]+)`, "-users-", "-home-"),
	}
}

// What can stand before a route: an address or a request's method, an attribute, or a call.
const (
	routeRequest   = `\bhttps?://\S*|\b(?:GET|POST|PUT|PATCH|DELETE) `
	routeAttribute = `\b(?:href|to|action|route|url)[=:] ?\{?["']?`
	routeCall      = `\b(?:get|post|route|push|navigate|redirect|fetch|goto|visit)\(["'` + "`]"
)

var (
	// route is what comes before a path that a web server answers.
	route = text.Pattern(`(?:` + routeRequest + `|` + routeAttribute + `|` + routeCall + `)/(?:Users|home)/$`)
	pages = strings.Fields(`about dashboard feed index login overview page profile settings`)
)

func isPage(p place) bool { return slices.Contains(pages, p.value) }

func isNoHome(p place) bool {
	if strings.Trim(p.value, ".…") == "" || isPage(p) {
		return true
	}
	return route().MatchString(p.before) && !strings.Contains(p.before, "/@fs/")
}

var (
	mailbox = text.Pattern(`(?:\\[nrt])?([\pL\pN][\pL\pN_.%+-]*)$`)
	domain  = text.Pattern(`^@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`)
)

func findAddresses(s string, matches []match) []match {
	const longest = 100
	for at := 0; ; at++ {
		next := strings.IndexByte(s[at:], '@')
		if next < 0 {
			return matches
		}
		at += next
		host := domain().FindString(s[at:min(len(s), at+longest)])
		// A call after it makes it code, and 2x a picture for a dense screen.
		isPicture := strings.HasPrefix(host, "@2x.") || strings.HasPrefix(host, "@3x.")
		if host == "" || strings.HasPrefix(s[at+len(host):], "(") || isPicture {
			continue
		}
		if found := mailbox().FindStringSubmatch(s[max(0, at-longest):at]); found != nil && found[1] != "git" {
			matches = append(matches, match{at - len(found[1]), at + len(host), email})
		}
	}
}
