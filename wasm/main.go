//go:build js && wasm

// Command wasm is the tracker as a WebAssembly program. It finds an object
// named host in its global scope, which is private to it, and gives that object
// one function: call(method, number, bytes).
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
	object, err := safejs.Global().Get("host")
	if err != nil {
		return err
	}
	uint8Array, err := safejs.Global().Get("Uint8Array")
	if err != nil {
		return err
	}
	h := host{object, uint8Array}
	answer := bridge.New(h)
	// It returns the answer as bytes, or an error as a string.
	call, err := safejs.FuncOf(func(_ safejs.Value, args []safejs.Value) any {
		result, err := h.dispatch(answer, args)
		if err != nil {
			return err.Error()
		}
		return result
	})
	if err != nil {
		return err
	}
	return object.Set("call", call)
}

type host struct{ object, uint8Array safejs.Value }

func (h host) dispatch(answer func(string, int, []byte) ([]byte, error), args []safejs.Value) (safejs.Value, error) {
	method, badMethod := args[0].String()
	number, badNumber := args[1].Int()
	length, badLength := args[2].Length()
	data := make([]byte, length)
	_, badData := safejs.CopyBytesToGo(data, args[2])
	if err := errors.Join(badMethod, badNumber, badLength, badData); err != nil {
		return safejs.Null(), err
	}
	result, err := answer(method, number, data)
	if err != nil {
		return safejs.Null(), err
	}
	return h.toJS(result)
}

func (h host) toJS(p []byte) (safejs.Value, error) {
	array, err := h.uint8Array.New(len(p))
	if err == nil {
		_, err = safejs.CopyBytesToJS(array, p)
	}
	return array, err
}

func (h host) ReadAt(file int, p []byte, offset int64) (int, error) {
	array, err := h.object.Call("read", file, offset, len(p))
	if err != nil {
		return 0, errors.New("the browser could not read it. It may have changed or moved since it was chosen; open it again")
	}
	return safejs.CopyBytesToGo(p, array)
}

func (h host) Append(file int, p []byte) error {
	array, err := h.toJS(p)
	if err == nil {
		_, err = h.object.Call("append", file, array)
	}
	return err
}

func (h host) Emit(p []byte) error {
	array, err := h.toJS(p)
	if err == nil {
		_, err = h.object.Call("emit", array)
	}
	return err
}
