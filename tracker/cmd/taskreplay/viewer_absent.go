//go:build !viewer

package main

// viewer is empty in a plain `go build`, which cannot make the page.
var viewer string
