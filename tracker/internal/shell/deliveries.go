package shell

import (
	"strings"
	"taskreplay/tracker/internal/text"
)

// A Delivery is a command that hands work over.
type Delivery struct {
	Kind DeliveryKind
	Name string // a commit's message, a push's target or a pull request's title, if the line has it
	By   *Command
}

// DeliveryKind is what a Delivery makes.
type DeliveryKind string

const (
	Commit      DeliveryKind = "commit"
	Push        DeliveryKind = "push"
	PullRequest DeliveryKind = "pull-request"
)

// Deliveries returns the line's commits, pushes and new pull requests.
func (l *Line) Deliveries() (all []Delivery) {
	for _, c := range l.Commands {
		d := Delivery{By: c}
		switch program, operands := c.Program(), c.Operands(); {
		case c.Has("--dry-run", "--help"):
		case program == "git" && c.git().Words[0] == "commit":
			d.Kind, d.Name = Commit, c.git().message()
		case program == "git" && c.git().Words[0] == "push" && !c.Has("--delete", "-d", "-n"):
			d.Kind, d.Name = Push, strings.Join(c.git().Operands("-o"), " ")
		case (program == "gh" || program == "glab") && len(operands) > 1 && (operands[0] == "pr" || operands[0] == "mr") && operands[1] == "create":
			d.Kind, d.Name = PullRequest, c.Value("--title", "-t")
		}
		if d.Kind != "" {
			d.Name = Shown(text.FirstLine(d.Name))
			all = append(all, d)
		}
	}
	return all
}

func (c *Command) message() string {
	for i, word := range c.Words[:len(c.Words)-1] {
		if len(word) > 1 && word[0] == '-' && word[1] != '-' && strings.HasSuffix(word, "m") {
			return c.Words[i+1]
		}
	}
	if c.Input != nil {
		return *c.Input
	}
	return c.Value("--message")
}
