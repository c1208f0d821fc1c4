//go:build js && wasm

// Package bridge lets the program in wasm/ reach the tracker's internal
// packages, which Go hides from it. It is no API: its calls change with the page.
package bridge

import "taskreplay/tracker/internal/bridge"

// New returns the function that answers JavaScript's calls.
func New(host bridge.Host) func(method string, number int, data []byte) ([]byte, error) {
	return bridge.New(host).Call
}
