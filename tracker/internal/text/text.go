// Package text prepares transcript text and figures for display.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TitleLength is the most characters that a shortened title keeps.
const TitleLength = 160

var escapes = Pattern(`\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])`)

// StripEscapes removes terminal escape sequences.
func StripEscapes(s string) string {
	if s = strings.ReplaceAll(s, "\u009b", "\x1b["); !strings.Contains(s, "\x1b") {
		return s
	}
	return escapes().ReplaceAllString(s, "")
}

// unprintable covers control characters, and the bidirectional overrides that
// let one piece of text reorder its neighbours.
func unprintable(r rune) bool {
	reorders := r >= 0x202a && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	return unicode.IsControl(r) || reorders || r == 0xfffe || r == 0xffff
}

// Clean removes escapes and control characters, and keeps line feeds and tabs.
// A lone carriage return, as progress bars print, becomes a line feed.
func Clean(s string) string {
	if isClean(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r != '\n' && r != '\t' && unprintable(r):
			return -1
		}
		return r
	}, strings.ReplaceAll(StripEscapes(s), "\r\n", "\n"))
}

// isClean is true of most text that Clean leaves as it is, and takes far less time.
func isClean(s string) bool {
	for _, r := range s {
		if (r < ' ' && r != '\n' && r != '\t') || r > '~' && (r == utf8.RuneError || unprintable(r)) {
			return false
		}
	}
	return true
}

// CleanDiff is Clean that adds no line.
func CleanDiff(diff string) string { return Clean(strings.ReplaceAll(diff, "\r", "")) }

// Line returns s as one line that is safe to print, with single spaces.
func Line(s string) string {
	if plain(s) {
		return s
	}
	line, gap := make([]byte, 0, len(s)), false
	for _, r := range StripEscapes(s) {
		switch visible := r > ' ' && r <= '~'; {
		case !visible && r != '\n' && r != '\r' && r != '\t' && unprintable(r):
		case !visible && unicode.IsSpace(r):
			gap = len(line) > 0
		case gap:
			line, gap = utf8.AppendRune(append(line, ' '), r), false
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return string(line)
}

func plain(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c > '~' || c == ' ' && previous == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' '
}

// FirstLine returns the first line of s that is not blank.
func FirstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}

// Clip shortens s to at most n characters, the last an ellipsis. A shortened
// result does not keep s alive.
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	count, cut := 0, 0
	for i := range s {
		if count++; count == n {
			cut = i
		} else if count > n {
			return strings.TrimRight(s[:cut], " ") + "…"
		}
	}
	return s
}

// Title returns s as a short line. Its cost does not depend on the length of s.
func Title(s string) string {
	const enough = TitleLength * utf8.UTFMax
	if len(s) > enough {
		s = strings.ToValidUTF8(s[:enough], "") + "…"
	}
	return strings.Clone(Clip(Line(s), TitleLength))
}

// Number writes a count with its thousands apart: "10,722".
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Rounded writes a number to two or three figures: "840", "9.5K", "226K", "1.2M".
func Rounded(n int64) string {
	size, unit := float64(n), ""
	for _, larger := range []string{"K", "M", "B"} {
		if size >= 999.5 {
			size, unit = size/1000, larger
		}
	}
	if unit != "" && size < 9.95 {
		return fmt.Sprintf("%.1f%s", size, unit)
	}
	return fmt.Sprintf("%.0f%s", size, unit)
}

// Count writes a number with its noun: "1 file", "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Duration writes milliseconds in at most two units: "11 s", "3 min 5 s".
func Duration(ms int64) string {
	s := (ms + 500) / 1000
	two := func(size int64, unit string, part int64, partUnit string) string {
		if rest := s % size / part; rest > 0 {
			return fmt.Sprintf("%d %s %d %s", s/size, unit, rest, partUnit)
		}
		return fmt.Sprintf("%d %s", s/size, unit)
	}
	switch {
	case ms < 1000:
		return "<1 s"
	case s < 60:
		return fmt.Sprintf("%d s", s)
	case s < 3600:
		return two(60, "min", 1, "s")
	case s < 86400:
		return two(3600, "h", 60, "min")
	}
	return two(86400, "d", 3600, "h")
}

// Dollars writes a cost to the cent.
func Dollars(usd float64) string {
	if usd < 0.005 {
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", math.Round(usd*100)/100)
}

// Capital returns a phrase of the program's own with its first letter in upper case.
func Capital(s string) string { return strings.ToUpper(s[:min(1, len(s))]) + s[min(1, len(s)):] }
