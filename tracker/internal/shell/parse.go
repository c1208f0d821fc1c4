package shell

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"taskreplay/tracker/internal/project"

	"mvdan.cc/sh/v3/syntax"

	"taskreplay/tracker/internal/shell/windows"
)

// Past these bounds, a line tells nothing.
const (
	longestLine  = 1 << 20
	mostCommands = 500
	deepestStack = 1200 // frames; a browser's stack is small
	deepestLine  = 200  // statements within statements
	longestLoop  = 20   // words that are gone through one by one
)

// Parse reads a line as its shell would.
func Parse(line string, dialect Dialect) *Line {
	w := newWalker()
	var status Status
	if dialect == Bash {
		status = w.script(line, context{})
	}
	if dialect == PowerShell || w.sawPowerShell || w.unread && w.commands == nil && mayBePowerShell(line) {
		w = newWalker()
		status = w.translated(windows.FromPowerShell, line, context{})
	}
	if w.overflow {
		return &Line{Unread: true}
	}
	return &Line{Commands: w.commands, Status: status, Dir: w.dir, Unread: w.unread}
}

// A shallowReader stops a parser that has recursed too deeply.
type shallowReader struct {
	unread string
	begun  bool
}

// Read looks at the stack, which is slow, after every kilobyte. It does so sooner
// among brackets, each of which can take the parser through a dozen functions.
func (r *shallowReader) Read(p []byte) (int, error) {
	if r.unread == "" {
		return 0, io.EOF
	} else if r.begun && runtime.Callers(deepestStack, make([]uintptr, 1)) > 0 {
		return 0, errors.New("the line is nested too deeply")
	}
	next := r.unread[:min(len(r.unread), 1024)]
	if strings.Count(next, "(")+strings.Count(next, "[") > 128 {
		next = next[:min(len(next), 256)]
	}
	n := copy(p, next)
	r.unread, r.begun = r.unread[n:], true
	return n, nil
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// A walker flattens statements into commands, and follows the shell's state.
type walker struct {
	state
	commands  []*Command
	variables map[string]string
	last      Status     // of the latest statement
	lastPipe  Status     // of the first command of its pipeline
	reported  Status     // what the latest StatusMark stands for
	inner     []*Command // of the words that are being read
	depth     int
	// statuses has what the StatusMark in a variable stands for.
	statuses map[string]Status

	overflow, unread, sawPowerShell bool
}

func newWalker() *walker { return &walker{variables: map[string]string{}} }

// state is what a subshell has of its own.
type state struct {
	dir               string
	errexit, pipefail bool
}

// context is what a statement's surroundings give to each command in it.
type context struct {
	needs, unless               []*Command
	redirects                   []Redirect
	input                       *string
	timeout                     time.Duration
	maybe, background, captured bool
	nested                      bool // it is in a line that another shell was given
}

func (w *walker) script(text string, in context) Status {
	if len(text) > longestLine {
		w.unread = true
		return Status{}
	}
	parser := parsers.Get().(*syntax.Parser)
	file, err := parser.Parse(&shallowReader{unread: text}, "")
	if parsers.Put(parser); err != nil {
		w.unread = true
		return Status{}
	}
	return w.list(file.Stmts, in)
}

func (w *walker) subshell(walk func() Status) Status {
	defer func(outer state) { w.state = outer }(w.state)
	return walk()
}

func (a Status) and(b Status) Status {
	return Status{slices.Concat(a.Succeeded, b.Succeeded), slices.Concat(a.Suspects, b.Suspects)}
}

func (w *walker) list(statements []*syntax.Stmt, in context) (status Status) {
	for i, s := range statements {
		own := w.statement(s, in)
		w.last = own
		chain, _ := s.Cmd.(*syntax.BinaryCmd)
		if i == len(statements)-1 {
			status = status.and(own)
		} else if w.errexit && (chain == nil || chain.Op != syntax.AndStmt) {
			status, in.needs = status.and(own), slices.Concat(in.needs, own.Succeeded)
		}
	}
	return status
}

func (w *walker) statement(s *syntax.Stmt, in context) (status Status) {
	if w.overflow = w.overflow || w.depth > deepestLine || len(w.commands) > mostCommands; w.overflow {
		return status
	}
	w.depth++
	defer func() { w.depth-- }()
	in.background = in.background || s.Background
	w.redirect(s.Redirs, &in)
	uncertain := in
	uncertain.maybe = true
	switch c := s.Cmd.(type) {
	case nil:
		status = w.add([]string{":"}, nil, in)
	case *syntax.CallExpr:
		status = w.call(c, in)
	case *syntax.DeclClause:
		w.assign(c.Args)
	case *syntax.BinaryCmd:
		status = w.binary(c, in)
	case *syntax.Block:
		status = w.list(c.Stmts, in)
	case *syntax.Subshell:
		status = w.subshell(func() Status { return w.list(c.Stmts, in) })
	case *syntax.TimeClause:
		if c.Stmt != nil {
			status = w.statement(c.Stmt, in)
		}
	case *syntax.IfClause:
		w.branches(c, in)
	case *syntax.ForClause:
		w.loop(c, in)
	case *syntax.WhileClause:
		w.list(slices.Concat(c.Cond, c.Do), uncertain)
	case *syntax.CaseClause:
		for _, item := range c.Items {
			w.list(item.Stmts, uncertain)
		}
	case *syntax.FuncDecl:
		w.subshell(func() Status { return w.statement(c.Body, uncertain) })
	default: // a test, or arithmetic
		status = w.add([]string{"test"}, nil, in)
	}
	if s.Negated || s.Background {
		return Status{}
	}
	return status
}

func (w *walker) binary(c *syntax.BinaryCmd, in context) Status {
	if c.Op != syntax.AndStmt && c.Op != syntax.OrStmt {
		return w.pipe(c, in)
	}
	left := w.statement(c.X, in)
	w.last = left
	if c.Op == syntax.AndStmt {
		in.needs = slices.Concat(in.needs, left.Succeeded)
		in.maybe = in.maybe || left.Succeeded == nil && slices.ContainsFunc(left.Suspects, (*Command).CanFail)
		return left.and(w.statement(c.Y, in))
	}
	in.maybe, in.unless = true, left.Suspects
	return Status{Suspects: w.statement(c.Y, in).Suspects}
}

func (w *walker) pipe(c *syntax.BinaryCmd, in context) Status {
	first, unredirected := len(w.commands), in
	unredirected.redirects = nil
	left := w.subshell(func() Status { return w.statement(c.X, unredirected) })
	if inner, _ := c.X.Cmd.(*syntax.BinaryCmd); inner == nil || inner.Op != syntax.Pipe && inner.Op != syntax.PipeAll {
		w.lastPipe = left
	}
	second, lastPipe := len(w.commands), w.lastPipe
	in.input = nil
	right := w.subshell(func() Status { return w.statement(c.Y, in) })
	w.lastPipe = lastPipe
	isInPipe := func(c *Command) bool { return c.Captured == in.captured }
	if reader := slices.IndexFunc(w.commands[second:], isInPipe); reader >= 0 {
		reader := w.commands[second+reader]
		for _, writer := range w.commands[first:second] {
			if writer.Into == nil && writer.Captured == in.captured && writer.Stdout() == "" {
				writer.Into, reader.From = reader, writer
			}
		}
	}
	if w.pipefail {
		return left.and(right)
	}
	return right
}

func (w *walker) branches(c *syntax.IfClause, in context) {
	for ; c != nil; c = c.Else {
		condition, then := w.list(c.Cond, in), in
		then.maybe, then.needs = true, slices.Concat(in.needs, condition.Succeeded)
		w.list(c.Then, then)
		in.maybe, in.unless = true, condition.Suspects
	}
}

func (w *walker) loop(c *syntax.ForClause, in context) {
	each, _ := c.Loop.(*syntax.WordIter)
	if each == nil || len(each.Items) == 0 || len(each.Items) > longestLoop {
		in.maybe = true
		w.list(c.Do, in)
		return
	}
	for _, item := range each.Items {
		w.variables[each.Name.Value] = w.word(item)
		w.list(c.Do, in)
	}
}

func (w *walker) redirect(redirects []*syntax.Redirect, in *context) {
	for _, r := range redirects {
		stderr := r.N != nil && r.N.Value == "2"
		to := Redirect{
			Stdout: r.N == nil || r.N.Value == "1", Stderr: stderr,
			Append: r.Op == syntax.AppOut || r.Op == syntax.AppAll,
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			in.input = new(w.document(r))
		case syntax.WordHdoc:
			in.input = new(w.word(r.Word) + "\n")
		case syntax.DplOut:
			if last := len(in.redirects) - 1; stderr && last >= 0 && r.Word.Lit() == "1" {
				in.redirects = slices.Clone(in.redirects)
				in.redirects[last].Stderr = true
			}
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
			bothStreams := r.Op == syntax.RdrAll || r.Op == syntax.AppAll
			to.Path, to.Stderr = project.Join(w.dir, w.word(r.Word)), stderr || bothStreams
			in.redirects = append(slices.Clip(in.redirects), to)
		}
	}
}
