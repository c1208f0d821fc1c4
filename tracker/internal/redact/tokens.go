package redact

import (
	"regexp"
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// Secrets that are known by their shape.

// prefixes begin vendors' tokens. They follow the rules of gitleaks 8.30 and vendors' own pages.
var prefixes = strings.Fields(`
	sk- pplx- gsk_ xai- r8_ hf_ api_org_ nvapi- fw_ tvly- pcsk_ lsv2_ AIza ya29. GOCSPX- 1//0 ABSK bedrock-api-key- LTAI
	ghp_ gho_ ghu_ ghs_ ghr_ github_pat_
	glpat- gldt- glcbt- glffct- glft- glimt- glagent- gloas- glptt- glrt- glsoat- GR1348941
	ATATT ATBB ATCTT npm_ pypi- rubygems_ CLOJARS_ dckr_pat_ AKCp cmVmd sgp_ sqp_ squ_ sqa_ CCIPAT_ bkua_ API- sha256~
	sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ pk_live_ pk_test_ whsec_
	sq0atp- sq0csp- EAAA EAAM EAAC FLWSECK
	shpat_ shpca_ shppa_ shpss_ shippo_live_ shippo_test_ duffel_test_ duffel_live_ EZAK EZTK
	xoxa- xoxb- xoxc- xoxd- xoxe- xoxe. xoxo- xoxp- xoxr- xoxs- xapp-
	SG. xkeysib- key- re_ ntn_ secret_ lin_api_ figd_ rdme_ fio-u- PMAK- tfp_
	dop_v1_ doo_v1_ dor_v1_ HRKU- fo1_ fm1a_ fm1r_ fm2_ nfp_ sbp_ sb_secret_ pscale_ dapi pul- pnu_ tk-us-
	tskey- dnkey- v1.0- glc_ glsa_ eyJrIjoi sntrys_ sntryu_ dt0c01. NRAK- NRII- NRJS- phx_
	hvs. hvb. hvr. dp.pt. dp.st. dp.ct. dp.sa. ops_eyJ AGE-SECRET-KEY-
	p8e- ico- s-s4t2 sm_aat_ sm_pat_ sm_sat_ pat. sat. pat- ZXlK`)

func tokenRules() (rules []*rule) {
	shape := func(pattern string, spares func(place) bool, hints ...string) {
		for i := range hints {
			hints[i] = strings.ToLower(hints[i])
		}
		isSpared := func(p place) bool {
			return !atEdge(p.before+p.value[:1], len(p.before)) || spares != nil && spares(p)
		}
		whole := anchored(`(` + pattern + `)`)
		rules = append(rules, &rule{kind: token, hints: hints, pattern: whole, spares: isSpared})
	}
	for _, prefix := range prefixes {
		isName := func(p place) bool { return !isRandom().MatchString(p.value[len(prefix):]) }
		shape(regexp.QuoteMeta(prefix)+`[\w+-]{8,}(?:[./][\w+-]{8,}|\.\w{2}\.\w{6,})*=*`, isName, prefix)
	}
	// These shapes are tokens even where they do not look random.
	const (
		modelKey = `sk-(?:ant|proj|svcacct|admin)-[\w-]{8,}`
		gitHost  = `gh[pousr]_[A-Za-z0-9]{20,}|(?:github_pat_|glpat-)[\w-]{20,}`
		slack    = `xox[a-z]-[\w-]{10,}`
		stripe   = `[sr]k_live_\w{10,}`
		aws      = `(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16,}`
		google   = `AIza[\w-]{30,}`
		sendGrid = `SG\.[\w-]{16,}\.[\w-]{16,}`
	)
	shape(modelKey+`|`+gitHost+`|`+slack+`|`+stripe, nil,
		"sk-", "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "sk_live_", "rk_live_")
	shape(aws+`|`+google+`|`+sendGrid, nil, "akia", "asia", "abia", "acca", "a3t", "aiza", "sg.")
	shape(`eyJ[\w-]{6,}\.[\w-]{6,}(?:\.[\w-]*|$)|eyJ[\w-]{900,}$`, nil, "eyj")
	shape(`pat[A-Za-z0-9]{14}\.[a-f0-9]{64}|A3-[A-Z0-9-]{34,}`, nil, "pat", "a3-")
	const (
		keyLine = `((?:MII|LS0tLS1CRUdJTi)[A-Za-z0-9+/]{56,}=*)`
		webhook = `(?:hooks\.slack\.com/\w+|/api/webhooks/\d{5,}|/webhookb2|hooks\.zapier\.com/hooks/catch)`
	)
	isMidWord := func(p place) bool { return !atEdge(p.before+"M", len(p.before)) }
	return append(rules,
		// The first line of a key, which a step's title can show without its markers, and a whole one in base64
		&rule{kind: key, hints: []string{"mii", "ls0tls1crudjti"}, pattern: anchored(keyLine), spares: isMidWord},
		&rule{kind: token, hints: []string{".atlasv1."}, pattern: anchored(`\.atlasv1\.([\w=-]{40,})`)},
		// Addresses that are the credential themselves
		&rule{kind: token, hints: []string{"hooks.slack.com", "/api/webhooks/", "/webhookb2/", "hooks.zapier.com"},
			pattern: anchored(`(?i)` + webhook + `/([\w/@-]{12,})`)},
		// A Telegram bot's token follows its number.
		&rule{kind: token, hints: []string{":aa"}, pattern: anchored(`:(AA[\w-]{30,})`), before: ending(`\d{7,}`)},
	)
}

const (
	digitsAmongLetters = `\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]\d+[A-Za-z]+\d` // 4f9x, a1b2
	oddCapitals        = `(?:[a-z][A-Z]{2}|[A-Z][a-z][A-Z])`             // aBC, AbC
	// vendorPrefix is up to three short words, each with a dash or an underscore after it: "acme_live_".
	vendorPrefix = `(?:[a-z][a-z0-9]{1,11}|[A-Z][A-Z0-9]{1,11})(?:[_-](?:[a-z0-9]{1,10}|[A-Z]{2,8})){0,2}[_-]`
)

var (
	// isRandom finds a stretch that no name or sentence has.
	isRandom = text.Pattern(`[A-Za-z0-9]{24}|` + digitsAmongLetters + `|` +
		oddCapitals + `.*` + oddCapitals + `|\d{10}`)
	prefixed = text.Pattern(`^(` + vendorPrefix + `)([\w-]{24,})$`)
	// idPrefix begins the id of a call or message, or a hash.
	idPrefix = text.Pattern(`(?i)^(?:(?:srv|mcp)?tool(?:u|use)?|call|msg|req|resp|rs|fc|ctc|ws|ses|sess|session|prt|` +
		`evt|chatcmpl|gen|item|thread|run|wf|agent|task|file|sha\d*|md5|blake\w*|hash|commit|chunk|index)[_-]`)
	hexOrID = text.Pattern(`^[0-9a-fA-F_-]+$`)
	keyWord = text.Pattern(`(?i)key|tok|sec|live|api|\b(?:[a-z]k|pat)[_-]|_pat_`)
	uuid    = text.Pattern(`[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`)
)

// findRandomTokens finds a short prefix followed by a long random string, whoever issued it.
func findRandomTokens(s string, matches []match) []match {
	const shortest, longest = 27, 400
	for start, end := 0, 0; end < len(s); start = end + 1 {
		for end = start; end < len(s) && isNameByte(s[end]) && s[end] != '.'; {
			end++
		}
		if end-start < shortest || end-start > longest {
			continue
		}
		if start > 0 && s[start-1] == '\\' && strings.IndexByte("nrt", s[start]) >= 0 {
			start++
		} else if start > 0 && s[start-1] == '%' {
			start += 2
		}
		for start < end && !isAlphanumeric(s[start]) {
			start++
		}
		if parts := prefixed().FindStringSubmatch(s[start:end]); parts != nil && isToken(parts[1], parts[2]) {
			matches = append(matches, match{start, end, token})
		}
	}
	return matches
}

func isToken(prefix, body string) bool {
	switch {
	case idPrefix().MatchString(prefix) || uuid().MatchString(prefix+body):
		return false
	case hexOrID().MatchString(body):
		return len(body) >= 32 && keyWord().MatchString(prefix)
	}
	// In random text the kind of character changes at every other one or so, and in names once a word.
	changes, stretch, longest := 0, 0, 0
	for i := 1; i < len(body); i++ {
		if a, b := body[i-1], body[i]; !isAlphanumeric(a) || !isAlphanumeric(b) {
			stretch = 0
			continue
		} else if (a <= '9') != (b <= '9') || a >= 'a' && b < 'a' {
			changes++
		}
		stretch++
		longest = max(longest, stretch)
	}
	if longest < 14 || changes*4 < len(body) {
		return false
	}
	return strings.ContainsAny(body, "0123456789") || isRandom().MatchString(body) && !camelCase().MatchString(body)
}

var camelCase = text.Pattern(`^(?:[A-Z]*[a-z]{2,}|[_-])+[A-Z]*$`)

// privateKey matches a whole key, or the part of one that a diff or a cut output
// shows. Code that only mentions a marker has brackets after it, or no key.
var privateKey = sync.OnceValue(func() *regexp.Regexp {
	const (
		begin = `-----BEGIN [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
		end   = `-----END [A-Z0-9 ]*PRIVATE KEY(?: BLOCK)?-----`
		line  = `[A-Za-z0-9+/]{40,}=*`

		// What can follow the first marker: all of the key, some lines of it, or the start of its first line.
		whole      = `[^()]*?` + end
		someLines  = `(?:.{1,100}?` + line + `)+(?:.{0,120}?` + end + `|\s+[A-Za-z0-9+/=]+$)?`
		firstBytes = `\s+[A-Za-z0-9+/]{8,}`
		// lastLines is a key whose beginning is not shown.
		lastLines = `(?:` + line + `.{1,40}?)+.{0,70}?` + end
	)
	return regexp.MustCompile(`(?s)` + begin + `(?:` + whole + `|` + someLines + `|` + firstBytes + `)|` + lastLines)
})

// findKeys searches the text around the markers of private keys.
func findKeys(s string) (matches []match) {
	const marker, reach = "PRIVATE KEY", 16 << 10
	for done := 0; ; {
		next := strings.Index(s[done:], marker)
		if next < 0 {
			return matches
		}
		from, to := max(done, done+next-reach), done
		for next >= 0 {
			to += next + len(marker)
			next = strings.Index(s[to:min(len(s), to+reach)], marker)
		}
		done = min(len(s), to+reach-len(marker))
		for _, at := range privateKey().FindAllStringIndex(s[from:done], -1) {
			matches = append(matches, match{from + at[0], from + at[1], key})
		}
	}
}
