package command

import (
	"regexp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A Delivery is an attempt to hand work over.
type Delivery struct {
	Kind DeliveryKind
	// Name is a commit's message, a push's target or a pull request's title, if the line has it.
	Name string
	// Ref is the commit's id or the pull request's address, if the output has it.
	Ref    string
	Result DeliveryResult
}

// DeliveryKind is what a Delivery makes.
type DeliveryKind string

const (
	Commit      DeliveryKind = "commit"
	Push        DeliveryKind = "push"
	PullRequest DeliveryKind = "pull-request"
)

// DeliveryResult is how a Delivery went.
type DeliveryResult uint8

const (
	Delivered   DeliveryResult = iota
	Unconfirmed                // nothing shows that it went through, or that it did not
	Needless                   // there was nothing to deliver
	Doubtful                   // something on its line failed, and that may have been this
	Rejected
)

type plannedDelivery struct {
	Delivery
	by *shell.Command
}

// commitValues are the letters of git commit's options that take a value.
const commitValues = "mFCct"

func (l *Line) planDelivery(c *shell.Command) {
	d := plannedDelivery{by: c}
	switch c.Program() {
	case "git":
		if sub := subcommandOf(c); sub.Words[0] == "commit" {
			d.Kind, d.Name = Commit, messageOf(sub.Unglued(commitValues))
		} else if sub.Words[0] == "push" && !sub.Has("--delete", "-d", "-n") {
			d.Kind, d.Name = Push, strings.Join(sub.Operands("-o"), " ")
		}
	case "gh", "glab":
		operands := append(c.Operands(), "", "")
		if noun, verb := operands[0], operands[1]; runners.Words("pr mr").Has(noun) && verb == "create" {
			d.Kind, d.Name = PullRequest, c.Value("--title", "-t")
		}
	}
	if d.Kind != "" && !c.Has("--dry-run", "--help") {
		d.Name = shell.Shown(text.FirstLine(d.Name))
		l.deliveries = append(l.deliveries, d)
	}
}

func messageOf(commit *shell.Command) string {
	if message := commit.Value("-m", "--message"); message != "" || commit.Input == nil {
		return message
	}
	return *commit.Input
}

type pattern = func() *regexp.Regexp

// What git and its hosts print when a delivery has gone through, was not needed, or was turned down.
var (
	receipts = map[DeliveryKind]pattern{
		Commit:      text.Pattern(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,})\] `),
		Push:        text.Pattern(`(?m)^ ?[ *+]? *(?:\[new \w+\]|[0-9a-f]+\.\.\.?[0-9a-f]+) +\S+ -> \S+()`),
		PullRequest: text.Pattern(`(?m)^(https://\S+/(?:pull|merge_requests)/\d+)\s*$`),
	}
	needless = map[DeliveryKind]pattern{
		Commit:      text.Pattern(`nothing to commit`),
		Push:        text.Pattern(`Everything up-to-date`),
		PullRequest: text.Pattern(`already exists`),
	}
	rejections = map[DeliveryKind]pattern{
		Commit: text.Pattern(`nothing added to commit|no changes added|Author identity unknown|` +
			`failed to write commit|(?:pre-commit|commit-msg) (?:hook|script) (?:failed|exited)`),
		Push: text.Pattern(`\[(?:remote )?rejected\]|failed to push|has no upstream branch|No configured push|` +
			`Could not read from remote|Authentication failed`),
		PullRequest: text.Pattern(`create failed|must first push`),
	}
	gitError = text.Pattern(`(?m)^(?:fatal|error): `)
)

func (l *Line) madeDeliveries(end *Ending) (made []Delivery) {
	earlier := map[DeliveryKind]int{}
	for _, d := range l.deliveries {
		output := end.output()
		found := receipts[d.Kind]().FindAllStringSubmatch(output, earlier[d.Kind]+1)
		mayHaveFailed := end.Exit != 0 && slices.Contains(l.Suspects, d.by)
		switch isNeedless := needless[d.Kind]().MatchString(output); {
		case len(found) > earlier[d.Kind] && !(d.Kind == PullRequest && isNeedless):
			d.Ref = strings.Clone(found[earlier[d.Kind]][1])
		case isNeedless && (d.Kind != Commit || !l.happened(d.by, end)): // git status says the same after a commit
			d.Result = Needless
		case end.succeeded() && slices.Contains(l.Succeeded, d.by), l.wasFollowed(d.by, output):
		case rejections[d.Kind]().MatchString(output), mayHaveFailed && l.couldOnlyBe(d.by):
			d.Result = Rejected
		case mayHaveFailed || gitError().MatchString(output):
			d.Result = Doubtful
		default:
			d.Result = Unconfirmed
		}
		earlier[d.Kind]++
		made = append(made, d.Delivery)
	}
	return made
}

// wasFollowed reports whether the output shows a later delivery that runs only if a command has succeeded.
func (l *Line) wasFollowed(c *shell.Command, output string) bool {
	return slices.ContainsFunc(l.deliveries, func(later plannedDelivery) bool {
		return slices.Contains(later.by.Needs, c) && later.Kind != Commit &&
			(receipts[later.Kind]().MatchString(output) || rejections[later.Kind]().MatchString(output))
	})
}

// couldOnlyBe reports whether a line that failed cannot have got past a command: nothing after it can fail.
func (l *Line) couldOnlyBe(c *shell.Command) bool {
	return !slices.ContainsFunc(l.Suspects, func(other *shell.Command) bool {
		return other.CanFail() && l.Index(other) > l.Index(c)
	})
}
