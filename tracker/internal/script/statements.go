package script

import "github.com/tdewolff/parse/v2/js"

// These bound the cost of a script, in nodes and in nested calls.
const maxWork, maxDepth = 20_000, 32

// A follower walks a script in the order that it would run.
type follower struct {
	Script
	variables   map[*js.Var]value
	work, depth int
	branches    int  // how many of those around the current node may not be taken, or be taken again
	mayHaveLeft bool // a jump that may have been taken leaves the rest in doubt
	returning   bool
	returned    value
}

func (f *follower) sure() bool { return f.branches == 0 && !f.mayHaveLeft }

// perhaps follows what may happen any number of times.
func (f *follower) perhaps(follow func()) {
	f.branches++
	follow()
	f.branches--
}

func (f *follower) block(b *js.BlockStmt) {
	if b == nil {
		return
	}
	for _, s := range b.List {
		if declared, ok := s.(*js.FuncDecl); ok && declared.Name != nil {
			f.bind(declared.Name, f.evaluate(declared))
		}
	}
	for _, s := range b.List {
		if !f.returning {
			f.evaluate(s)
		}
	}
}

// statement follows a node, and reports whether it is a statement that it knows.
func (f *follower) statement(node js.INode) bool {
	switch s := node.(type) {
	case *js.BlockStmt:
		f.block(s)
	case *js.ExprStmt:
		f.evaluate(s.Value)
	case *js.VarDecl:
		for _, declared := range s.List {
			f.bind(declared.Binding, f.evaluate(declared.Default))
		}
	case *js.IfStmt:
		f.choose(s.Cond, s.Body, s.Else)
	case *js.ForOfStmt:
		f.forOf(s)
	case *js.TryStmt:
		f.block(s.Body)
		f.perhaps(func() { f.block(s.Catch) })
		f.block(s.Finally)
	case *js.ReturnStmt:
		if v := f.evaluate(s.Value); f.sure() {
			f.returned, f.returning = v, true
		} else {
			f.mayHaveLeft = true
		}
	case *js.BranchStmt, *js.ThrowStmt:
		f.mayHaveLeft = true
	default:
		return false
	}
	return true
}

// choose follows one of two branches, or both if the condition is not known.
func (f *follower) choose(condition, yes, no js.INode) value {
	switch f.evaluate(condition) {
	case true:
		return f.evaluate(yes)
	case false:
		return f.evaluate(no)
	}
	f.perhaps(func() {
		f.evaluate(yes)
		f.evaluate(no)
	})
	return nil
}

func (f *follower) forOf(loop *js.ForOfStmt) {
	round := func(item value) {
		if declared, ok := loop.Init.(*js.VarDecl); ok && len(declared.List) == 1 {
			f.bind(declared.List[0].Binding, item)
		} else {
			f.assign(loop.Init, item)
		}
		f.block(loop.Body)
	}
	items, known := itemsOf(f.evaluate(loop.Value))
	for _, item := range items {
		round(item)
	}
	if !known {
		f.perhaps(func() { round(nil) })
	}
}

// declarationOf returns what all the uses of a variable share.
func declarationOf(v *js.Var) *js.Var {
	for v.Link != nil {
		v = v.Link
	}
	return v
}

// bind declares a variable, or those of a pattern such as [a, b].
func (f *follower) bind(pattern js.IBinding, v value) {
	switch pattern := pattern.(type) {
	case *js.Var:
		f.variables[declarationOf(pattern)] = v
	case *js.BindingArray:
		for i, element := range pattern.List {
			f.bind(element.Binding, member(v, i))
		}
	case *js.BindingObject:
		for _, item := range pattern.List {
			f.bind(item.Value.Binding, member(v, f.key(item.Key)))
		}
	}
}

func (f *follower) assign(target js.IExpr, v value) {
	if !f.sure() {
		v = nil
	}
	switch target := target.(type) {
	case *js.Var:
		f.bind(target, v)
	case *js.DotExpr:
		spoil(f.evaluate(target.X))
	case *js.IndexExpr:
		spoil(f.evaluate(target.X))
	}
}

// invoke follows a call of one of the script's own functions.
func (f *follower) invoke(callee value, arguments ...value) (returned value) {
	fn, ok := callee.(function)
	if f.depth == maxDepth {
		f.work += maxWork
	}
	if !ok || f.work > maxWork {
		return nil
	}
	for i, param := range fn.params.List {
		if i < len(arguments) {
			f.bind(param.Binding, arguments[i])
		} else {
			f.bind(param.Binding, f.evaluate(param.Default))
		}
	}
	mayHaveLeft := f.mayHaveLeft
	f.depth++
	f.block(fn.body)
	f.depth--
	returned, f.returned, f.returning, f.mayHaveLeft = f.returned, nil, false, mayHaveLeft
	return returned
}

// An explorer looks within a node that is not followed, such as a while loop, for what it may do.
type explorer struct {
	*follower
	root js.INode
}

func (e explorer) Enter(node js.INode) js.IVisitor {
	switch node.(type) {
	case *js.CallExpr, *js.BinaryExpr, *js.UnaryExpr, *js.ReturnStmt, *js.ThrowStmt:
		if node != e.root {
			e.evaluate(node)
			return nil
		}
	}
	return e
}

func (explorer) Exit(js.INode) {}
