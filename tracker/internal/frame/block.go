package frame

import "bytes"

// A block is a record that runs over several lines. Indentation tells its own
// lines from other output, and from the next record if this one was cut.
type block struct {
	json     []byte
	brackets brackets
	first    int // line
	last     int
	offset   int64
	end      int64  // of its latest line
	prefix   []byte // what a logger put before the opening brace
	indent   int    // of that brace, after the prefix
	bare     bool   // the brace was alone on its line
	begun    bool   // a member has been seen, so prefix and flat are settled
	flat     bool   // members are not indented
	dead     bool   // already lost; its remaining lines are swallowed
	loss     Loss
	strays   []int // lines of other output within it
}

func (f *Framer) newBlock(b []byte, start int) *block {
	prefix := trimEnd(b[:start])
	return &block{
		json: bytes.Clone(b[start:]), brackets: f.brackets,
		first: f.line, last: f.line, offset: f.offset, end: f.offset + int64(len(b)),
		prefix: bytes.Clone(prefix), indent: start - len(prefix),
		bare: len(trimEnd(b)) == start+1, loss: Damaged,
	}
}

func (k *block) kill(loss Loss) {
	k.json, k.dead, k.loss = nil, true, loss
}

// continueBlock gives a line to the open block, and returns what is not part of it.
func (f *Framer) continueBlock(line []byte) []byte {
	k := f.block
	content, deeper := k.content(line)
	if len(content) == 0 {
		return nil
	}
	_, opens := opening(content, 0, true)
	closes := content[0] == '}' || content[0] == ']'
	own := deeper || closes
	switch {
	case k.dead:
	case k.flat:
		own = bytes.IndexByte([]byte(`"{}[]-0123456789`), content[0]) >= 0 && !bytes.HasPrefix(content, []byte(`{"`))
	case !k.begun && k.bare:
		own = content[0] == '"'
		k.flat = own && !deeper
	case !k.bare && content[0] == '{':
		own = false
	}
	if !own {
		if opens || !k.begun && (deeper || !k.bare) {
			f.abandonBlock()
			return line
		}
		k.strays = append(k.strays, f.line)
		if len(k.strays) > maxStrays {
			f.abandonBlock()
		}
		return nil
	}
	k.begun, k.last = true, f.line
	if k.dead {
		if !deeper {
			f.abandonBlock()
			return f.pass(line, len(line)-len(content)+1)
		}
		return nil
	}
	return f.extendBlock(line, content)
}

// maxStrays is how many lines of other output a block waits through.
const maxStrays = 1000

func (f *Framer) extendBlock(line, content []byte) []byte {
	k := f.block
	n, closed := k.brackets.scan(content)
	k.json = append(append(k.json, '\n'), content[:n]...)
	k.end = f.offset + int64(len(line))
	switch {
	case len(k.json) > MaxRecord:
		k.kill(TooLong)
	case closed:
		end := len(line) - len(content) + n
		record := Record{JSON: k.json, Line: k.first, Offset: k.offset, Length: int(f.offset-k.offset) + end}
		if f.sink.Record(record) == Invalid {
			f.sink.Skip(k.brackets.loss(), k.first, k.last)
		}
		f.endBlock()
		return f.pass(line, end)
	case k.brackets.inString && lastByte(content) == '{':
		// The record was cut, and the next one opens on the same line. It is
		// read back from where the cut one began, which alone shows the prefix.
		f.abandonBlock()
		f.block = &block{
			json: []byte("{"), brackets: brackets{depth: 1},
			first: f.line, last: f.line, offset: k.offset,
			prefix: k.prefix, indent: k.indent, bare: true, loss: Damaged,
		}
	case k.brackets.inString:
		f.offerBlock()
		k.kill(Damaged)
		f.recoverTail(line, 0)
	}
	return nil
}

func (f *Framer) abandonBlock() {
	k := f.block
	if k == nil {
		return
	}
	if k.bare && !k.begun && len(k.prefix) > 0 {
		k.loss = Text // a line of prose or code that happens to end in a brace
	}
	f.offerBlock()
	f.sink.Skip(k.loss, k.first, k.last)
	f.endBlock()
}

func (f *Framer) offerBlock() {
	if k := f.block; !k.dead && k.end > k.offset {
		f.offerCut(Record{JSON: k.json, Line: k.first, Offset: k.offset, Length: int(k.end - k.offset)})
	}
}

func (f *Framer) endBlock() {
	for _, line := range f.block.strays {
		f.sink.Skip(Text, line, line)
	}
	f.block = nil
}

// content returns a line without its prefix and indentation, and whether it is
// indented under the opening brace.
func (k *block) content(line []byte) (content []byte, deeper bool) {
	inPrefix, inLine := sharedShape(k.prefix, line)
	rest := line[inLine:]
	if inPrefix < len(k.prefix) {
		// Some loggers prefix every line, some only the first, and some add a
		// label to the first. The first member shows which.
		if k.begun || !bytes.HasPrefix(trimStart(rest), []byte(`"`)) {
			rest = line
		} else {
			k.prefix, k.indent = k.prefix[:inPrefix], min(inPrefix, 1)
		}
	}
	content = trimStart(rest)
	return content, len(rest)-len(content) > k.indent
}

// sharedShape returns how much of a and of b agree, where any number stands
// for any other and spaces do not count: the shape that log prefixes share.
func sharedShape(a, b []byte) (inA, inB int) {
	for {
		x, y := trimStart(a[inA:]), trimStart(b[inB:])
		if len(x) == 0 || len(y) == 0 {
			return inA, inB
		}
		m, n := digits(x), digits(y)
		if m == 0 || n == 0 {
			if x[0] != y[0] {
				return inA, inB
			}
			m, n = 1, 1
		}
		inA, inB = len(a)-len(x)+m, len(b)-len(y)+n
	}
}

func digits(b []byte) int {
	n := 0
	for n < len(b) && b[n] >= '0' && b[n] <= '9' {
		n++
	}
	return n
}
