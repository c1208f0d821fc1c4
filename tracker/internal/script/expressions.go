package script

import (
	"strconv"

	"github.com/tdewolff/parse/v2/js"
)

// evaluate follows any node, and returns its value.
func (f *follower) evaluate(node js.INode) value {
	if f.work++; node == nil || f.work > maxWork || f.statement(node) {
		return nil
	}
	switch e := node.(type) {
	case *js.LiteralExpr:
		return literal(e)
	case *js.Var:
		if v, bound := f.variables[declarationOf(e)]; bound || declarationOf(e).Decl != js.NoDecl {
			return v
		}
		return global(e.Name())
	case *js.GroupExpr:
		return f.evaluate(e.X)
	case *js.TemplateExpr:
		return f.template(e)
	case *js.ArrayExpr:
		return f.list(e)
	case *js.ObjectExpr:
		return f.object(e)
	case *js.DotExpr:
		return member(f.evaluate(e.X), e.Y.String())
	case *js.IndexExpr:
		return member(f.evaluate(e.X), f.evaluate(e.Y))
	case *js.ArrowFunc:
		return function{&e.Params, &e.Body}
	case *js.FuncDecl:
		return function{&e.Params, &e.Body}
	case *js.CallExpr:
		return f.call(e)
	case *js.CondExpr:
		return f.choose(e.Cond, e.X, e.Y)
	case *js.BinaryExpr:
		return f.binary(e)
	case *js.UnaryExpr:
		v := f.evaluate(e.X)
		switch e.Op {
		case js.AwaitToken:
			return v
		case js.PreIncrToken, js.PostIncrToken, js.PreDecrToken, js.PostDecrToken, js.DeleteToken:
			f.assign(e.X, nil)
		}
	default:
		f.perhaps(func() { js.Walk(explorer{f, node}, node) })
	}
	return nil
}

func literal(e *js.LiteralExpr) value {
	switch e.TokenType {
	case js.StringToken:
		return unescaped(e.Data[1 : len(e.Data)-1])
	case js.TrueToken, js.FalseToken:
		return e.TokenType == js.TrueToken
	}
	if n, err := strconv.Atoi(string(e.Data)); err == nil {
		return n
	}
	return nil
}

func (f *follower) template(e *js.TemplateExpr) value {
	read := unescaped
	if e.Tag != nil && f.evaluate(e.Tag) == value(global("String.raw")) {
		read = func(source []byte) string { return string(source) }
	} else if e.Tag != nil {
		return nil
	}
	var parts []value
	for _, part := range e.List { // each is like `text${ or }text${
		parts = append(parts, read(part.Value[1:len(part.Value)-2]), f.evaluate(part.Expr))
	}
	return concat(append(parts, read(e.Tail[1:len(e.Tail)-1]))...)
}

func (f *follower) list(e *js.ArrayExpr) *list {
	l := &list{}
	for _, element := range e.List {
		if v := f.evaluate(element.Value); !element.Spread {
			l.items = append(l.items, v)
		} else if items, known := itemsOf(v); known {
			l.items = append(l.items, items...)
			f.work += len(items)
		} else {
			l.spoiled = true
		}
	}
	return l
}

func (f *follower) object(e *js.ObjectExpr) *object {
	o := &object{fields: map[string]value{}}
	for _, property := range e.List {
		if v := f.evaluate(property.Value); property.Spread {
			o.spread(v)
		} else if name, ok := f.key(property.Name).(string); ok {
			o.fields[name] = v
		}
	}
	return o
}

func (f *follower) key(name *js.PropertyName) value {
	switch {
	case name == nil:
		return nil
	case name.Computed != nil:
		return f.evaluate(name.Computed)
	case name.Literal.TokenType == js.StringToken:
		return literal(&name.Literal)
	}
	return string(name.Literal.Data)
}

func (f *follower) binary(e *js.BinaryExpr) value {
	left := f.evaluate(e.X)
	if e.Op == js.AndToken || e.Op == js.OrToken || e.Op == js.NullishToken {
		f.perhaps(func() { f.evaluate(e.Y) })
		if r, ok := left.(result); ok && e.Op != js.AndToken && (r.field == "output" || e.Op == js.NullishToken) {
			return r // as in r.output || ""
		}
		return nil
	}
	right := f.evaluate(e.Y)
	switch e.Op {
	case js.AddToken:
		return add(left, right)
	case js.EqEqToken, js.EqEqEqToken:
		a, knowsLeft := left.(string)
		if b, knowsRight := right.(string); knowsLeft && knowsRight {
			return a == b
		}
	case js.EqToken:
		f.assign(e.X, right)
		return right
	case js.AddEqToken:
		f.assign(e.X, add(left, right))
	case js.SubEqToken, js.MulEqToken, js.OrEqToken, js.AndEqToken, js.NullishEqToken:
		f.assign(e.X, nil)
	}
	return nil
}

func add(left, right value) value {
	a, isNumber := left.(int)
	if b, ok := right.(int); ok && isNumber {
		return a + b
	}
	return concat(left, right)
}
