package term

import (
	"strings"

	"github.com/rivo/uniseg"

	"taskreplay/tracker/internal/text"
)

// table lays out rows in columns, each no wider than a limit. The first row is the heading.
func (s Screen) table(rows [][]string, widest int) (lines []string) {
	for _, row := range rows {
		for i := range row {
			row[i] = fitted(text.Line(row[i]), widest)
		}
	}
	widths := widthsOf(rows)
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+gap))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	lines[0] = s.Paint(Bold, lines[0])
	return lines
}

// gap is the spaces between columns.
const gap = 2

func widthsOf(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	return widths
}

func fitted(cell string, width int) string {
	for n := width; uniseg.StringWidth(cell) > width; n-- {
		cell = text.Clip(cell, n)
	}
	return cell
}

func only(wanted bool, words string) string {
	if wanted {
		return words
	}
	return ""
}
