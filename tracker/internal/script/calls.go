package script

import (
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

func (f *follower) call(e *js.CallExpr) value {
	var callee, receiver value
	var method string
	if dot, ok := e.X.(*js.DotExpr); ok {
		receiver, method = f.evaluate(dot.X), dot.Y.String()
		callee = member(receiver, method)
	} else {
		callee = f.evaluate(e.X)
	}
	var arguments []value
	for _, argument := range e.Args.List {
		v := f.evaluate(argument.Value)
		if argument.Rest {
			v = nil
			spoil(receiver)
		}
		arguments = append(arguments, v)
	}
	switch callee := callee.(type) {
	case function:
		return f.invoke(callee, arguments...)
	case global:
		return f.callGlobal(string(callee), arguments)
	}
	return f.callMethod(receiver, method, arguments)
}

func first(arguments []value) value {
	if len(arguments) == 0 {
		return nil
	}
	return arguments[0]
}

func (f *follower) callGlobal(name string, arguments []value) value {
	argument := first(arguments)
	if tool, ok := strings.CutPrefix(name, "tools."); ok {
		if strings.Contains(tool, ".") { // as in tools.exec_command.call(…)
			tool, argument = "", nil
		}
		input, whole := asJSON(argument)
		f.Calls = append(f.Calls, Call{Tool: tool, Input: input, Whole: whole, Sure: f.sure()})
		f.work += len(input) / 1000
		return result{call: len(f.Calls) - 1}
	}
	switch name {
	case "text":
		f.prints = append(f.prints, printing{argument, f.sure()})
	case "exit":
		f.mayHaveLeft = true
	case "eval", "Function":
		f.Calls = append(f.Calls, Call{})
	case "JSON.stringify":
		if s, ok := argument.(string); ok {
			quoted, _ := asJSON(s)
			return concat(strings.TrimSpace(string(quoted)))
		}
		return encoded{argument}
	case "String":
		return concat(argument)
	case "Promise.all", "Promise.resolve":
		return argument
	case "Promise.allSettled":
		items, known := itemsOf(argument)
		settled := &list{spoiled: !known}
		for _, item := range items {
			settled.items = append(settled.items, &object{fields: map[string]value{"status": "fulfilled",
				"value": item}})
		}
		f.work += len(items)
		return settled
	default:
		f.handOver(arguments)
	}
	return nil
}

// handOver gives values to code that is not followed, which may call those that are functions.
func (f *follower) handOver(arguments []value) {
	for _, argument := range arguments {
		if name, ok := argument.(global); ok && strings.HasPrefix(string(name), "tools.") {
			f.perhaps(func() { f.callGlobal(string(name), nil) })
		}
		f.perhaps(func() { f.invoke(argument, nil, nil, nil) })
	}
}

func (f *follower) callMethod(receiver value, method string, arguments []value) value {
	items, isList := itemsOf(receiver)
	f.work += len(items)
	_, isFunction := first(arguments).(function)
	_, isResult := receiver.(result)
	switch {
	case isList && isFunction && (method == "map" || method == "forEach"):
		mapped := &list{}
		for i, item := range items {
			mapped.items = append(mapped.items, f.invoke(arguments[0], item, i))
		}
		return mapped
	case isList && method == "entries":
		entries := &list{}
		for i, item := range items {
			entries.items = append(entries.items, &list{items: []value{i, item}})
		}
		return entries
	case isList && method == "join" && len(arguments) == 1:
		var parts []value
		for _, item := range items {
			parts = append(parts, arguments[0], item)
		}
		return concat(parts[min(1, len(parts)):]...)
	case isList && method == "push" && f.sure():
		receiver.(*list).items = slices.Concat(items, arguments)
		return nil
	case isResult && isFunction && method == "then":
		return f.invoke(arguments[0], receiver)
	case isResult && strings.HasPrefix(method, "trim"):
		return receiver
	}
	spoil(receiver)
	f.handOver(arguments)
	return nil
}
