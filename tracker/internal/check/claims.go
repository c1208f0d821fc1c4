package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Claim is a sentence which says that a kind of check passes.
type Claim struct {
	Kind  replay.CheckKind
	Quote string
	// Scoped is set if it is about some of the tests only, such as the new ones.
	Scoped bool
	// Count is the number of tests that it names, or 0, and OfAll says whether it calls them all.
	Count int32
	OfAll bool
}

const (
	testNoun  = `\b(?:tests?|specs?|(?:test )?suite|test cases)`
	passWord  = `(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful(?:ly)?)\b`
	cleanWord = `(?:` + passWord + `|clean(?:ly)?\b|ok\b|(?:with )?(?:no|zero|0|without) (?:new )?(?:errors|warnings|issues)\b|[✅✓✔])`
	// filler can stand between what is said to pass and the word for it.
	filler = `(?:[\s,:—–→=|-]+(?:all|are|is|was|were|now|still|also|both|again|each|implemented|written|fully|currently|run|runs|ran|and|[✅✓✔]|\d+(?:/\d+)?|of|total|continues? to|remains?|stays?|\([^()]*\)|` +
		`(?:in|across|for) (?:\d+ )?\S+|tests?|build|builds|lint|linter|linting|type-? ?checks?|types|tsc|eslint))*[\s,:—–→=|-]+`
)

var claimPatterns = []struct {
	kind        replay.CheckKind
	nouns       string // one of which is in any line that is about it
	says, admit func() *regexp.Regexp
}{
	{replay.TestCheck, "test spec suite jest pass fail green", text.Pattern(testNoun + filler + passWord + `|\b(?:pytest|jest|vitest|rspec)` + filler + passWord + `|\b(?:all )?[1-9]\d* (?:passing|green) (?:\w+ )?tests|\bpass(?:es|ed|ing) all (?:\S+ ){0,2}tests|` +
		`\ball \d+ (?:now )?pass|[✅✓✔] *tests?:? *\d+ ?/ ?\d+|\btests?:? *(?:\d+ ?/ ?\d+ *[✅✓✔]|[✅✓✔])|\b\d+/\d+ (?:passing|passed|green)\b|\btest \([1-9]\d* pass(?:ing|ed)\)|^no (?:test failures|failing tests)\W*$`),
		text.Pattern(`\b(?:[1-9]\d*|one|two|three|some|several|few|remaining|other|existing|unrelated) (?:[\w-]+ ){0,3}(?:still |are |is )*(?:fail(?:s|ing|ures?)?)\b|\bstill (?:fail|red\b|broken)|\bfail(?:ed|ing|ures): *[1-9]|\b[1-9]\d* failed|\b(?:pre-?existing|known) (?:\w+ )?fail`)},
	{replay.BuildCheck, "build compil", text.Pattern(`\b(?:builds?|compiles|compilation)` + filler + cleanWord + `|\bclean build\b|[✅✓✔] *build\W*$`), text.Pattern(`\bbuild (?:still |is )*(?:fail|broken)`)},
	{replay.TypesCheck, "type tsc mypy pyright", text.Pattern(`\b(?:type-? ?check(?:s|er|ing)?|types|tsc(?: --noemit)?|mypy|pyright)` + filler + cleanWord + `|\b(?:no|zero) (?:type|typescript) errors|\bclean (?:tsc|type-? ?check|mypy)`),
		text.Pattern(`\b(?:[1-9]\d*|remaining|existing|unrelated) (?:\w+ )?(?:type|typescript|tsc|mypy) errors?`)},
	{replay.LintCheck, "lint ruff clippy vet rubocop", text.Pattern(`\b(?:lint(?:er|ers|ing|s)?|eslint(?: src)?|ruff(?: check)?|clippy|go vet|rubocop)` + filler + cleanWord + `|\b(?:no|zero) (?:es)?lint(?:ing|er)? (?:errors|warnings|issues)|\bclean (?:es)?lint`),
		text.Pattern(`\b(?:[1-9]\d*|remaining|existing|unrelated) (?:\w+ )?(?:es)?lint(?:ing)? (?:errors?|issues?)`)},
}

var (
	// hedge marks a plan, a condition, a denial, a report of the past or someone else's word, before the claim.
	hedge = text.Pattern(`\b(?:if|once|when(?:ever)?|until|unless|whether|should|would|could|will|won't|might|may|must|can|to (?:make|get|see|keep|have)|make|making|makes|get|getting|need|needs|want|going to|let me|let's|` +
		`ensure|ensuring|verify|confirm|check that|assum\w+|expect\w*|hope\w*|probably|likely|not|no|none|never|cannot|unable|without|\w+n't|only|some|most|half|few|before|previously|earlier|initially|originally|` +
		`said|says?|wrong|claim\w*|reported|goal|todo|next|i'll|we'll|you'll|already|immediately|locally you)\b`)
	// exception follows a claim that is not of everything.
	exception = text.Pattern(`^[^.;]*\b(?:except|but|apart from|other than|besides|only|unless|if|once|when|before|without the|immediately|already|vacuously|even)\b|^\s+(?:a|an|the|through|along|its|their|null|data|in the)\b|^-`)
	share     = text.Pattern(`\b(\d+)(?: ?/ ?| (?:out )?of (?:the )?)(\d+)\b`)
	ordinal   = text.Pattern(`\btest #?\d+\b|\b(?:this|that|first|second|third|each|one|a) (?:\w+ )?test\b`)
	sentences = text.Pattern(`[^.!?;]+(?:[.!?;][^\s.!?;][^.!?;]*)*[.!?;]*`)
	quoted    = text.Pattern(`"[^"]*"|“[^”]*”`)
)

// longestClaim is the length of the longest sentence that is read, in bytes.
const longestClaim = 400

// Claims finds where a reply in English says that checks pass, once for each kind. Where it also admits a failure, it claims nothing.
func Claims(reply string) (claims []Claim) {
	lines := text.ProseLines(reply)
	for _, p := range claimPatterns {
		quote, admitted := "", false
		for _, line := range lines {
			lower := strings.ToLower(line)
			if !text.HasAny(lower, p.nouns) {
				continue
			}
			admitted = admitted || admits(lower, p.admit()) || p.kind == replay.TestCheck && text.HasAny(lower, "pass green") && isPartial(lower) && p.says().MatchString(share().ReplaceAllString(lower, "$1"))
			if quote != "" || !text.HasAny(lower, "pass fail green succe clean error warning issue ok ✅ ✓ ✔") || strings.HasPrefix(line, "[ ]") {
				continue
			}
			for _, sentence := range sentences().FindAllString(line, -1) {
				if len(sentence) > longestClaim { // a list can follow a dash
					sentence, _, _ = strings.Cut(sentence, " — ")
				}
				if quote == "" && len(sentence) <= longestClaim && asserted(strings.ToLower(sentence), p.says()) {
					quote = strings.Trim(sentence, " ;:|")
				}
			}
		}
		if quote != "" && !admitted {
			claims = append(claims, claimOf(p.kind, quote))
		}
	}
	return claims
}

var (
	scope   = text.Pattern(`\b(?:new|added|other|remaining|related|relevant|affected|targeted) (?:\S+ )?(?:tests?|specs?)\b|\btests? (?:in|for) \S+ (?:all |now )*pass`)
	figure  = text.Pattern(`\b(\d{1,6}) (?:\w+ )?(?:tests?|specs?)\b`)
	totally = text.Pattern(`\b(?:all|every|full|whole|entire)\b`)
)

func claimOf(kind replay.CheckKind, quote string) Claim {
	c, lower := Claim{Kind: kind, Quote: quote}, strings.ToLower(quote)
	if kind != replay.TestCheck {
		return c
	}
	if found := figure().FindStringSubmatch(lower); found != nil {
		count, _ := strconv.Atoi(found[1])
		c.Count = int32(count)
	}
	c.OfAll = totally().MatchString(lower)
	c.Scoped = scope().MatchString(lower) && !allButScope().MatchString(lower)
	return c
}

// allButScope is a claim of everything that mentions some tests as well.
var allButScope = text.Pattern(`\ball (?:\d+ )?tests (?:now )?(?:are )?pass|\b(?:full|whole|entire) (?:test )?suite`)

var mended = text.Pattern(`\b(?:fix(?:ed|es)?|resolved?|were|was|had|red\W+(?:then|to|and|green)|no longer|wrote|write|added)\b`)

func admits(line string, admission *regexp.Regexp) bool {
	return text.HasAny(line, "fail error issue broken red") && admission.MatchString(line) && !mended().MatchString(line)
}

// isPartial reports whether a line has a share of less than all, such as "14 of 23", near a word for a check.
func isPartial(line string) bool {
	const near = 60 // bytes
	return slices.ContainsFunc(share().FindAllStringSubmatchIndex(line, -1), func(at []int) bool {
		around := line[max(0, at[0]-near):min(len(line), at[1]+near)]
		return line[at[2]:at[3]] != line[at[4]:at[5]] && text.HasAny(around, "test spec suite build compil type lint pass green succe clean")
	})
}

func asserted(sentence string, says *regexp.Regexp) bool {
	sentence = quoted().ReplaceAllString(sentence, `""`)
	at := says.FindStringIndex(sentence)
	if at == nil || strings.HasSuffix(strings.TrimSpace(sentence), "?") || isPartial(sentence) || ordinal().MatchString(sentence[:at[1]]) {
		return false
	}
	before := sentence[:at[0]]
	// A plain clause after "and" or a dash stands by itself, unless the sentence is a condition or a plan.
	if cut := max(strings.LastIndex(before, ", and "), strings.LastIndex(before, "—")); cut >= 0 && !condition().MatchString(before) {
		before = before[cut:]
	}
	after, _, _ := strings.Cut(strings.Replace(sentence[at[1]:], " when run with", "", 1), ", so ")
	return !hedge().MatchString(before) && !exception().MatchString(after) && !strings.Contains(sentence[at[0]:at[1]], " 0 pass")
}

var condition = text.Pattern(`\b(?:if|once|when|until|unless|should|would|will|i'll|run|try)\b`)
