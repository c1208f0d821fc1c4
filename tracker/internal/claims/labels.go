package claims

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A role is what a heading, or a line that ends in a colon, makes of the lines under it.
type role int

const (
	noRole        role = iota
	listsOpenWork      // "Not done:", "Known limitations"
	describesCode      // "Root cause", "Returns an error when:"
)

const reviewWords = "review audit findings assessment analysis"

// openWorkCues has a word of every label of open work.
const openWorkCues = "not t remaining remains left todo todos do limitation limits caveat known gaps open " +
	"outstanding unresolved unfinished untested unverified incomplete skipped deferred scope follow future " +
	"assumptions still pending later stubbed blocked blockers loose existing preexisting"

var (
	// openWork is a label that stands over things which are not done, not checked, or not as they should be.
	openWork = oneOf(
		`(?:(?:what(?:'s| is| was)?|things|items|work) )?(?:`+anyWord("still intentionally deliberately")+` )?`+oneOf(
			`(?:not|isn't|wasn't) (?:yet )?`+
				anyWord(checkedVerbs, workedVerbs, "included supported changed in_scope working")+
				`(?: (?:or|and|/) (?:not )?\w+)?`,
			`(?:that )?i (?:\w+ly )?`+
				oneOf(didNot+` \w+`, couldNot+` \w+`, `skipped`, `deferred`, `assumed`, `left(?: out| undone| alone)?`),
			`left (?:to do|undone|out|open|unfixed|for (?:later|you|a follow-up))`,
			anyWord("remaining remains outstanding unresolved unfinished untested unverified incomplete skipped",
				"deferred out_of_scope stubbed to_do to-dos? todos?")+`(?: to (?:do|be done))?`,
			`needs? (?:doing|work|attention|to be done)`),
		`what's left(?: to do)?`, `still `+anyWord("open missing failing broken pending needed"),
		anyWord("remaining outstanding open unresolved unfinished deferred skipped known future pre-?existing")+
			` (?:\w+ )?`+anyWord("work items? issues? tasks? gaps? problems? bugs? failures? steps? risks? todos?"),
		`(?:(?:known|current|remaining|important|\w+ and) )?`+
			anyWord("limitations? caveats? assumptions?(?:_i_made|_made)? loose_ends"),
		`known limits`, `follow-ups?(?: work| items?| needed)?`)
	labelOpening = `^\W*(?:` + oneOf(anyWord("a_few a_couple_of some the here's here_is here_are a"), number) + ` )*`
	labelEnding  = `(?: ` + oneOf(anyWord("yet here for_now for_later in_this_\\w+ to_(?:note|know|be_aware_of)",
		"worth_\\w+ to_keep_in_mind"), aside, `(?:/|&|and) [\w -]+`) + `)*`

	namesOpenWork = text.Pattern(labelOpening + openWork + labelEnding + `$|` +
		`\b(?:things?|items?|parts?|pieces?) ` + oneOf(`(?:that )?i `+oneOf(didNot, couldNot)+` (?:do|finish|get to)`,
		`remains?`, `(?:is |are )?(?:still )?(?:left|open|not done)`) + `$`)
	namesDescription = text.Pattern(`^\W*(?:the )?` + anyWord("problems? bugs? issues? root_causes? causes? before why",
		"what_(?:was|went)_wrong what_happened symptoms? background how_it_works behaviou?r flow scenarios? options?",
		"approach(?:es)? alternatives? cons pros trade-?offs? examples? plan proposal proposed fixed fixes",
		"what_(?:was|i)_fixed resolved addressed") + `[^.]{0,30}$|\b` +
		anyWord("when if whether (?:tests?|cases?)(?:_added|_cover(?:ing)?|_for) new_tests verif(?:y|ies)_that",
			"fixed says said reads") + `$`)
	// namesReview matches the title of a reply that reports on someone's code.
	namesReview = text.Guarded(reviewWords,
		`^\W*(?:[\w#/-]+ ){0,3}`+anyWord(reviewWords)+
			`(?:$|:| — | \(| `+anyWord("of results? report findings summary complete")+`)|`+
			`\bhere(?:'s| is| are) (?:my|the) (?:\w+ )?(?:review|findings|audit|assessment|analysis)\b`)
	// saysNothingOpen matches an item that is no loose end, whatever stands over it: "None", "✓ Docs".
	saysNothingOpen = text.Pattern(`^\W*(?:none|nothing|n/a)(?:` + stop + `| ` +
		anyWord("that known left i so at remain\\w* else outstanding") + `)|^(?:✓|~~)|` +
		`^no (?:known|remaining|open|other)\b|(?:✓|[—(:] ?(?:now )?(?:done|fixed|resolved)\W*)$`)
)

func roleOfLabel(label string) role {
	switch {
	case label == "":
		return noRole
	case closingCues().in(label).has(len(omissions)) && namesOpenWork().MatchString(label):
		return listsOpenWork
	case namesDescription().MatchString(label):
		return describesCode
	}
	return noRole
}

func isNothingOpen(plain string) bool {
	return isQuestion(plain) || saysNothingOpen().MatchString(plain)
}

// isReview is true for a reply that opens as a review. What it finds wrong is what was asked for, and no loose end.
func isReview(lines []*line) bool {
	const opening = 5 // lines
	return slices.ContainsFunc(lines[:min(len(lines), opening)], func(l *line) bool {
		label := strings.ToLower(l.raw[:min(len(l.raw), longestSentence)])
		mayName := l.isTitle() || strings.Contains(label, "here")
		return mayName && text.HasAny(label, reviewWords) && namesReview(l.label())
	})
}
