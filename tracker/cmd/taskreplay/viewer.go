//go:build viewer

package main

import _ "embed"

// viewer is the page that plays an exported replay. build.sh makes the file.
//
//go:embed viewer.html
var viewer string
