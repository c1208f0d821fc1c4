//go:build js && wasm

// Command wasm is the tracker as a WebAssembly program. It finds an object
// named host in its global scope, which is private to it, and gives that object
// three functions:
//
//	call(method, number, bytes)   returns the answer as bytes, or an error as a string
//	begin(method, number, bytes)  hands the same to host.finish, and can wait for a file meanwhile
//	wake()                        ends such a wait
package main

import (
	"errors"

	"github.com/hack-pad/safejs"

	"taskreplay/tracker/bridge"
)

func main() {
	if err := serve(); err != nil {
		panic(err)
	}
	select {}
}

func serve() error {
	object, noHost := safejs.Global().Get("host")
	uint8Array, noArrays := safejs.Global().Get("Uint8Array")
	if err := errors.Join(noHost, noArrays); err != nil {
		return err
	}
	h := &host{object: object, uint8Array: uint8Array, woken: make(chan struct{}, 1)}
	handle := bridge.New(h)
	call := func(args []safejs.Value) any {
		result, err := dispatch(h, handle, args)
		if err != nil {
			return err.Error()
		}
		return result
	}
	begin := func(args []safejs.Value) any {
		go func() { object.Call("finish", call(args)) }()
		return nil
	}
	return errors.Join(export(object, "call", call), export(object, "begin", begin), export(object, "wake", h.wake))
}

func export(object safejs.Value, name string, f func(args []safejs.Value) any) error {
	function, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any { return f(args) })
	if err != nil {
		return err
	}
	return object.Set(name, function)
}

func dispatch(h *host, handle func(string, int, []byte) ([]byte, error), args []safejs.Value) (safejs.Value, error) {
	method, badMethod := args[0].String()
	number, badNumber := args[1].Int()
	length, badLength := args[2].Length()
	data := make([]byte, length)
	_, badData := safejs.CopyBytesToGo(data, args[2])
	if err := errors.Join(badMethod, badNumber, badLength, badData); err != nil {
		return safejs.Null(), err
	}
	result, err := handle(method, number, data)
	if err != nil {
		return safejs.Null(), err
	}
	return h.toJS(result)
}
