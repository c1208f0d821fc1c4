package sqlmirror

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sqlc-dev/meyer/ast"
)

// A Value is a text, NULL, or one that cannot be worked out. A number is its digits, as in a column of type TEXT.
// The zero Value is NULL.
type Value struct {
	Text  string
	state uint8
}

const (
	isText = iota + 1
	isUnknown
)

var (
	null    = Value{}
	unknown = Value{state: isUnknown}
	yes, no = Text("1"), Text("0")
)

// Text returns the Value of a text.
func Text(s string) Value { return Value{s, isText} }

func truth(holds bool) Value {
	if holds {
		return yes
	}
	return no
}

// combine applies a function to two texts. If either value is none, so is the result.
func combine(a, b Value, f func(a, b string) Value) Value {
	switch {
	case a == unknown || b == unknown:
		return unknown
	case a == null || b == null:
		return null
	}
	return f(a.Text, b.Text)
}

func equal(a, b Value) Value { return combine(a, b, func(a, b string) Value { return truth(a == b) }) }

// asTruth returns yes, no, null or unknown. Other numbers and texts are rare as conditions, and count as unknown.
func asTruth(v Value) Value {
	if v == yes || v == no || v == null {
		return v
	}
	return unknown
}

func not(v Value) Value { return equal(asTruth(v), no) }

func notIf(negated bool, v Value) Value {
	if negated {
		return not(v)
	}
	return v
}

func or(a, b Value) Value {
	if a == yes || b == yes {
		return yes
	}
	return combine(asTruth(a), asTruth(b), func(string, string) Value { return no })
}

// A scope is what the names in an expression stand for.
type scope struct {
	table    *Table // nil where there is no row
	row      Row
	excluded Row // that an upsert would have inserted
}

// holds returns yes, no or unknown. A condition that is missing holds, and one that is NULL does not.
func (s scope) holds(condition ast.Expr) Value {
	if condition == nil {
		return yes
	} else if v := asTruth(s.valueOf(condition)); v != null {
		return v
	}
	return no
}

func (s scope) valueOf(expression ast.Expr) Value {
	switch e := expression.(type) {
	case nil:
		return null
	case *ast.Literal:
		if e.Kind == ast.LitString || e.Kind == ast.LitInteger {
			return Text(e.Value)
		} else if e.Kind == ast.LitNull {
			return null
		}
	case *ast.Ident, *ast.QualifiedRef:
		return s.column(e)
	case *ast.ParenExpr:
		return s.valueOf(e.X)
	case *ast.UnaryExpr:
		if e.Op == ast.OpNot {
			return not(s.valueOf(e.X))
		}
	case *ast.BinaryExpr:
		return operate(e.Op, s.valueOf(e.X), s.valueOf(e.Y))
	case *ast.IsExpr:
		if x, y := s.valueOf(e.X), s.valueOf(e.Y); x != unknown && y != unknown && !e.Distinct {
			return notIf(e.Not, truth(x == y))
		}
	case *ast.InExpr:
		return notIf(e.Not, s.in(e))
	case *ast.LikeExpr:
		if strings.EqualFold(e.Op.Name, "like") && e.Escape == nil {
			return notIf(e.Not, combine(s.valueOf(e.X), s.valueOf(e.Y), like))
		}
	case *ast.CaseExpr:
		return s.choose(e)
	case *ast.FuncCall:
		return s.call(e)
	}
	return unknown
}

// columnOf returns the column that an expression names, in lower case, or "".
func columnOf(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return strings.ToLower(e.Name)
	case *ast.QualifiedRef:
		return strings.ToLower(e.Parts[len(e.Parts)-1].Name)
	}
	return ""
}

func (s scope) column(name ast.Expr) Value {
	column, row := columnOf(name), s.row
	if qualified, is := name.(*ast.QualifiedRef); is && strings.EqualFold(qualified.Parts[0].Name, "excluded") {
		row = s.excluded
	}
	if s.table != nil && slices.Contains(s.table.Columns, column) {
		return row[column]
	} else if word, is := name.(*ast.Ident); is && strings.HasPrefix(word.Raw, `"`) {
		return Text(word.Name) // SQLite takes a word in double quotes for a text if it is no column
	}
	return unknown
}

func operate(operator ast.Operator, x, y Value) Value {
	switch operator {
	case ast.OpOr:
		return or(x, y)
	case ast.OpAnd:
		return not(or(not(x), not(y)))
	case ast.OpEq, ast.OpNe:
		return notIf(operator == ast.OpNe, equal(x, y))
	case ast.OpConcat:
		return combine(x, y, join)
	}
	return unknown
}

// longestText bounds one that is joined from others, since it can double with each statement.
const longestText = 64 << 10

func join(a, b string) Value {
	if len(a)+len(b) > longestText {
		return unknown
	}
	return Text(a + b)
}

func (s scope) in(e *ast.InExpr) Value {
	if e.Select != nil || e.Table != nil {
		return unknown
	}
	found, x := no, s.valueOf(e.X)
	for _, item := range e.List {
		found = or(found, equal(x, s.valueOf(item)))
	}
	return found
}

var wildcards = strings.NewReplacer("%", ".*", "_", ".")

func like(text, pattern string) Value {
	matches, err := regexp.MatchString("(?is)^"+wildcards.Replace(regexp.QuoteMeta(pattern))+"$", text)
	if err != nil {
		return unknown
	}
	return truth(matches)
}

func (s scope) choose(e *ast.CaseExpr) Value {
	for _, branch := range e.Whens {
		applies := s.valueOf(branch.When)
		if e.Operand != nil {
			applies = equal(s.valueOf(e.Operand), applies)
		}
		switch asTruth(applies) {
		case unknown:
			return unknown
		case yes:
			return s.valueOf(branch.Then)
		}
	}
	return s.valueOf(e.Else)
}

func (s scope) call(e *ast.FuncCall) Value {
	if name := strings.ToLower(e.Name.Name); name != "coalesce" && name != "ifnull" {
		return unknown
	}
	for _, argument := range e.Args {
		if v := s.valueOf(argument); v != null {
			return v
		}
	}
	return null
}
