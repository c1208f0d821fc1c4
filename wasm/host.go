//go:build js && wasm

package main

import (
	"errors"
	"io"

	"github.com/hack-pad/safejs"
)

var errUnreadable = errors.New("the browser could not read it. It may have changed or moved since it was chosen; open it again")

// host calls the Host of site/src/bindings/core.ts.
type host struct {
	object, uint8Array safejs.Value
	woken              chan struct{}
}

func (h *host) toJS(p []byte) (safejs.Value, error) {
	array, err := h.uint8Array.New(len(p))
	if err == nil {
		_, err = safejs.CopyBytesToJS(array, p)
	}
	return array, err
}

func (h *host) wake([]safejs.Value) any {
	select {
	case h.woken <- struct{}{}:
	default:
	}
	return nil
}

type stream struct {
	host   *host
	object safejs.Value
}

func (h *host) Open(file int) (io.ReadCloser, error) {
	object, err := h.object.Call("open", file)
	return stream{h, object}, err
}

func (s stream) Read(p []byte) (int, error) {
	for {
		array, err := s.object.Call("take", len(p))
		switch {
		case err != nil:
			return 0, errUnreadable
		case array.IsNull():
			return 0, io.EOF
		case !array.IsUndefined():
			return safejs.CopyBytesToGo(p, array)
		}
		<-s.host.woken
	}
}

func (s stream) Close() error {
	_, err := s.object.Call("close")
	return err
}

func (h *host) ReadAt(file int, p []byte, offset int64) (int, error) {
	array, err := h.object.Call("read", file, offset, len(p))
	if err != nil {
		return 0, errUnreadable
	}
	return safejs.CopyBytesToGo(p, array)
}

func (h *host) Append(file int, p []byte) error {
	array, err := h.toJS(p)
	if err == nil {
		_, err = h.object.Call("append", file, array)
	}
	return err
}

func (h *host) Emit(p []byte) error {
	array, err := h.toJS(p)
	if err == nil {
		_, err = h.object.Call("emit", array)
	}
	return err
}

// Progress is a courtesy, so an error in it stops nothing.
func (h *host) Progress(done, total int) { _, _ = h.object.Call("progress", done, total) }
