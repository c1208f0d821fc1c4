package run

// A Live is a Run with the one nameless input that the libraries offer, which
// takes both messages and bytes.
type Live struct {
	*Run
	written, pushed *Input
}

// Write takes the next bytes of a transcript, and reports whether a task changed.
func (l *Live) Write(p []byte) (changed bool) { return l.input(&l.written).Write(p) }

// Push takes one whole message as JSON, and reports whether a task changed.
func (l *Live) Push(message []byte) (changed bool) { return l.input(&l.pushed).Push(message) }

func (l *Live) input(in **Input) *Input {
	if *in == nil {
		*in = l.Add("", nil)
	}
	return *in
}
