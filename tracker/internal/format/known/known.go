// Package known lists the formats that are read. Nothing else may import one.
package known

import (
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/claude"
)

// Formats are offered a record in this order, until one takes it.
var Formats = []format.Format{
	claude.Format{},
}
