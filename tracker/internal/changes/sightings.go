package changes

// A sighting is some lines of a file, as it is now.
type sighting struct {
	first int // the number of the first, from 1
	lines []string
	// loose is set if any line's white space may be wrong, and looseEnd if the last one's line feed may be.
	loose, looseEnd bool
	last            bool // the file ends with them
}

func (s sighting) isLoose(line int) bool { return s.loose || s.looseEnd && line == len(s.lines)-1 }

// find returns the index of the live item that holds a line, and the lines of it before that one.
// Past a gap of any length, which is not at the end, no line can be found.
func (w *weave) find(line int) (at, within int, ok bool) {
	if within = line - 1; !w.hasGaps() {
		return min(within, len(w.live)), 0, within >= 0 && within <= len(w.live)
	}
	for at = range w.live {
		switch size := max(1, w.live[at].gap); {
		case w.live[at].gap == anyLength:
			return at, within, at == len(w.live)-1
		case within < size:
			return at, within, true
		default:
			within -= size
		}
	}
	return len(w.live), 0, within == 0
}

// agrees reports whether a sighting can be of the file as it is held.
func (w *weave) agrees(s sighting) bool {
	at, within, ok := w.find(s.first)
	for i, line := range s.lines {
		if !ok || at == len(w.live) {
			return false
		}
		switch it := w.live[at]; {
		case it.gap == anyLength:
			return at == len(w.live)-1
		case it.gap == 0 && it.text != line && !((it.loose || s.isLoose(i)) && alike(it.text, line)):
			return false
		case within+1 < it.gap:
			within++
		default:
			at, within = at+1, 0
		}
	}
	return ok && (!s.last || at == len(w.live) || at == len(w.live)-1 && w.live[at].gap == anyLength)
}

// learn fills gaps from a sighting that agrees, and returns the index of its first line.
func (w *weave) learn(s sighting) int {
	start, within, _ := w.find(s.first)
	if within > 0 {
		rest := &item{gap: max(anyLength, w.live[start].gap-within)}
		w.reveal(start, []*item{{gap: within}, rest})
		start++
	}
	at := start
	for lines := s.lines; len(lines) > 0; {
		it, taken := w.live[at], 1
		if it.gap != 0 {
			if taken = len(lines); it.gap != anyLength {
				taken = min(taken, it.gap)
			}
			parts := fresh(lines[:taken], 0, s.loose)
			parts[taken-1].loose = s.isLoose(len(s.lines) - len(lines) + taken - 1)
			if it.gap != taken {
				parts = append(parts, &item{gap: max(anyLength, it.gap-taken)})
			}
			w.reveal(at, parts)
		} else if it.loose && !s.isLoose(len(s.lines)-len(lines)) {
			it.text, it.loose = lines[0], false
		}
		at, lines = at+taken, lines[taken:]
	}
	if s.last && at < len(w.live) {
		w.reveal(at, nil)
	}
	return start
}
