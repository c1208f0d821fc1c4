package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// "Commit" and "push" have many senses, so these wordings list what can be committed or pushed, and where to.
var (
	hash = `[0-9a-f]{3,40}\b`
	// work is what an agent commits or pushes.
	work = anyWord("changes? fix(?:es)? work commits? branch updates? edits? patch refactor(?:ing)? code feature",
		"implementation tests? docs tags? cleanup follow-up migration")
	determiner = oneOf(anyWord("the my your our all both these those this that a an"), number)
	// theWork is "it" or "all the review fixes".
	theWork = oneOf(`(?:`+determiner+` (?:of )?)+(?:[\w./-]+ ){0,2}`+work,
		anyWord("it them everything this that both all"), work, `(?:commit )?`+hash, `(?:branch )?`+branch)
	branch = oneOf(anyWord("main master develop trunk origin upstream")+`(?:/[\w./-]*\w)?`, `\w+[/-][\w./-]*\w`)
	// destination is "to origin/main", "on the release branch", "as 3f2a1bc" or "in two commits".
	destination = oneOf(
		`(?:up )?(?:to|on|onto) `+oneOf(branch, `branch \S*\w`,
			`(?:(?:the|your|a|this|my) )?(?:\S+ ){0,2}`+
				anyWord("branch remote repo repository git github gitlab fork pr")+
				`(?: #?\d+| `+branch+`)?`),
		`(?:as|in|at) (?:commit )?`+hash,
		`(?:as|in) (?:\w+ ){1,2}commits?\b`)
	// gitEnding follows the verb, or its object.
	gitEnding = `(?: ` + oneOf(destination, anyWord("locally successfully now too separately directly up")) + `)*` +
		oneOf(`$|[.:](?:$|\W)|[,!)]| ?[(—→✓]| \| ✓`,
			` `+anyWord("and but so for_review as_requested as_you_asked with_(?:the_|a_)?(?:commit_)?message"))

	// writer is "I've also", or nothing, as in "Pushed the fix".
	writer = `(?:(?:i|we)(?:'ve| have)? )?(?:` + anyWord("also just now then successfully") + ` )*`
	// workIs is "the changes have been".
	workIs = oneOf(theWork, `all (?:\w+ )?files`) + `(?:'s)?(?: ` +
		anyWord("is are was were has have been all now also both successfully") + `)* `
	// earlierVerbs come first in "is staged, committed and pushed".
	earlierVerbs = `(?:(?:\w+ed|done|written|complete)(?: ` + destination + `)?(?:, and|,| and) )*`
)

var commitWordings = []wording{
	says("I've committed the fix.", "committed", opening,
		writer+`committed(?: `+theWork+`)?`, gitEnding).except(isNotByWriter),
	says("Changes are committed.", "committed", opening, workIs+earlierVerbs+`committed`, gitEnding),
	says("I committed the lockfile.", "committed", opening,
		writer+`committed `+oneOf(`the (?:\S+ ){0,2}\S*\w`, `\S+\.\w+`, `\d+ files?`), gitEnding).except(isNotOfFiles),
	says("Created commit 3f2a1bc.", "created made", opening,
		writer+`(?:created|made) `+oneOf(`commit `+hash, determiner+` (?:\w+ )?commits?`), gitEnding).
		except(isNotByWriter),
}

var pushWordings = []wording{
	says("Pushed to origin/main.", "pushed", opening,
		writer+`(?:force-)?pushed(?: `+theWork+`)?`, gitEnding).except(isNotByWriter),
	says("The branch is pushed.", "pushed", opening, workIs+earlierVerbs+`(?:force-)?pushed`, gitEnding),
	says("The push succeeded.", "succe through", opening,
		`(?:the |git )?push `+anyWord("succeeded was_successful went_through"), gitEnding),
}

var (
	// tellsOwnWork matches the start of a statement whose subject is the writer: "I ran", "Fixed the bug".
	tellsOwnWork = text.Pattern(`^\W*` + anyWord(`i we [\w-]+ed done ran wrote made built rebuilt took put split`,
		"all_(?:done|set|green) ok okay yes great good"))
	// endsInResult matches "all tests pass, ".
	endsInResult = text.Pattern(isClean + `(?: ` + aside + `)?(?:,|,? and|, so) $`)
	someoneElse  = text.Pattern(`\b` + anyWord("you he she they someone dev developer teammate colleague agent bot"))
	notFiles     = text.Pattern(`\b` + anyWord("transactions? offsets? batch rows? records? mistake error sin state"))
)

// isNotByWriter is true where the verb has no subject of its own and takes another's: "Ann fixed it and pushed".
// It is also true for the bare verb at the end of a table row, which may name a column.
func isNotByWriter(p phrase) bool {
	if strings.HasPrefix(p.words, "i ") || strings.HasPrefix(p.words, "i'") || strings.HasPrefix(p.words, "we") {
		return false
	}
	statement := strings.Trim(afterLast(p.before, []string{"—", ": ", "|"}), " ✓")
	if statement == "" {
		isColumnName := strings.HasSuffix(p.before, "| ") && p.after == "" && !strings.Contains(p.words, " ")
		return isColumnName || someoneElse().MatchString(p.before)
	}
	return !tellsOwnWork().MatchString(statement) && !endsInResult().MatchString(p.before)
}

// isNotOfFiles is also true for "committed the transaction".
func isNotOfFiles(p phrase) bool { return isNotByWriter(p) || notFiles().MatchString(p.words) }
