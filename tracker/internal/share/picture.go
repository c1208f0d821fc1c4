package share

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/text"
)

// The layout, in pixels.
const (
	pictureWidth = 880
	margin       = 16
	laneLeft     = 320
	laneRight    = 770
	headHeight   = 66 // without warnings
	lineHeight   = 19
	mostWarnings = 3
	laneHeight   = 22
	mostLanes    = 100
)

// The picture has its own background, so it stays legible where the page's
// theme and the system's differ.
const pictureStyle = `text{font:12px system-ui,sans-serif;fill:#1c2128}.title{font-size:15px;font-weight:600}` +
	`.soft{fill:#59636e}.paper{fill:#fff;stroke:#d1d9e0}` +
	`.waiting{fill:#8c959f}.active{fill:#2f62d9}.done{fill:#1a7f37}.refused{stroke:#c4302b}` +
	`.good{fill:#1a7f37}.bad{fill:#c4302b}.warning{fill:#8a5d00}` +
	`@media(prefers-color-scheme:dark){text{fill:#e6edf3}.soft{fill:#9da7b1}.paper{fill:#14181f;stroke:#3d444d}` +
	`.waiting{fill:#768390}.active{fill:#79a4ff}.done{fill:#4cc26b}.refused{stroke:#ff8078}` +
	`.good{fill:#4cc26b}.bad{fill:#ff8078}.warning{fill:#e3b341}}`

type canvas struct {
	bytes.Buffer
	steps int
}

// picture draws the verdict and, under it, the main list's lanes, or the chapters of a run without one.
func picture(r *replay.Replay) []byte {
	var tasks []*replay.Task
	for i := range r.Tasks {
		if s, _ := r.Tasks[i].At(len(r.Steps)); s.List == "" && !s.Internal() {
			tasks = append(tasks, &r.Tasks[i])
		}
	}
	count := cmp.Or(len(tasks), len(r.Chapters))
	shown := min(count, mostLanes)
	verdict, warnings := verdictOf(r), warningLines(r)
	laneTop := headHeight + len(warnings)*lineHeight
	bottom := laneTop + shown*laneHeight
	name, facts := text.Line(nameOf(r)), strings.Join(r.Outcome.Facts(), " · ")

	c := &canvas{steps: max(1, len(r.Steps))}
	size := fmt.Sprintf(`width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d"`, pictureWidth, bottom+40)
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" %s role="img">`+"\n<title>", size)
	xml.EscapeText(c, []byte(text.Line(inWords(verdict)+". "+name+": "+facts)))
	fmt.Fprintf(c, "</title>\n<style>%s</style>\n", pictureStyle)
	fmt.Fprintf(c, `<rect class="paper" x=".5" y=".5" width="%d" height="%d" rx="8"/>`+"\n", pictureWidth-1, bottom+39)
	c.verdict(verdict)
	for i, warning := range warnings {
		c.text("warning", margin, 47+i*lineHeight, warning, 125)
	}
	c.text("soft", margin, laneTop-19, text.Clip(name, 50)+" · "+facts, 125)
	for i := range shown {
		if y := laneTop + i*laneHeight + laneHeight/2; tasks != nil {
			c.task(r, tasks[i], y)
		} else {
			c.chapter(r, &r.Chapters[i], y)
		}
	}
	if count > shown {
		c.text("soft", margin, bottom+24, fmt.Sprintf("%d more are not shown", count-shown), 40)
	}
	c.legend(bottom + 20)
	c.WriteString("</svg>\n")
	return c.Bytes()
}

// signs keep the verdict from resting on colour alone.
var signs = map[replay.Mark]string{
	replay.GoodMark: "✓ ", replay.BadMark: "✕ ", replay.WarningMark: "▲ ", replay.UnknownMark: "? ",
}

func (c *canvas) verdict(parts []verdictPart) {
	fmt.Fprintf(c, `<text class="title" x="%d" y="27">`, margin)
	for i, part := range parts {
		fmt.Fprintf(c, `%s<tspan class="%s">`, only(i > 0, " · "), only(signs[part.mark] != "", string(part.mark)))
		xml.EscapeText(c, []byte(signs[part.mark]+text.Title(part.words)))
		c.WriteString("</tspan>")
	}
	c.WriteString("</text>\n")
}

func warningLines(r *replay.Replay) (lines []string) {
	groups := rules.Group(warningsOf(r))
	for i, group := range groups {
		if i == mostWarnings && len(groups) > mostWarnings+1 {
			return append(lines, fmt.Sprintf("and %d more", len(groups)-i))
		}
		lines = append(lines, signs[replay.WarningMark]+cmp.Or(group.Title, group.Findings[0].Message))
	}
	return lines
}

func (c *canvas) x(step int) float64 {
	return laneLeft + float64(step)/float64(c.steps)*(laneRight-laneLeft)
}

// text writes a line that is at most about width Latin letters wide.
func (c *canvas) text(class string, x, y int, s string, width int) {
	s = text.Title(s)
	for at, r := range s {
		if width--; r >= 0x1100 {
			width--
		}
		if width < 0 {
			s = s[:at] + "…"
			break
		}
	}
	fmt.Fprintf(c, `<text class="%s" x="%d" y="%d">`, class, x, y)
	xml.EscapeText(c, []byte(s))
	c.WriteString("</text>\n")
}

func (c *canvas) bar(class string, from, to float64, y int) {
	height := 2
	if class == "active" {
		height = 10
	}
	top, width := y-height/2, max(2, to-from)
	fmt.Fprintf(c, `<rect class="%s" x="%.1f" y="%d" width="%.1f" height="%d" rx="1"/>`+"\n",
		class, from, top, width, height)
}

func (c *canvas) done(x float64, y int) {
	fmt.Fprintf(c, `<circle class="done" cx="%.1f" cy="%d" r="5"/>`+"\n", x, y)
}

func (c *canvas) refused(x float64, y int) {
	fmt.Fprintf(c, `<circle class="paper" cx="%.1f" cy="%d" r="8" stroke-width="0"/>`+"\n", x, y)
	fmt.Fprintf(c, `<path class="refused" d="M%.1f %dl10 10m0-10l-10 10" stroke-width="2"/>`+"\n", x-5, y-5)
}

func (c *canvas) task(r *replay.Replay, t *replay.Task, y int) {
	final, _ := t.At(len(r.Steps))
	c.text("", margin, y+4, final.Label(), 44)
	for i := 0; i < len(t.Revisions); {
		rev, until := t.Revisions[i], len(r.Steps)
		for i++; i < len(t.Revisions); i++ {
			if next := t.Revisions[i]; next.Status != rev.Status || next.Removed != rev.Removed {
				until = next.Step
				break
			}
		}
		switch {
		case rev.Removed != "" || rev.Status == replay.Cancelled:
		case rev.Status == replay.Completed:
			c.done(c.x(rev.Step), y)
		case rev.Status == replay.InProgress:
			c.bar("active", c.x(rev.Step), c.x(until), y)
		default:
			c.bar("waiting", c.x(rev.Step), c.x(until), y)
		}
	}
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Task == t.Key && s.Fault == replay.Refused {
			c.refused(c.x(i+1), y)
		}
	}
	status := final.Status.Words()
	if final.Removed != "" && final.Status != replay.Completed {
		status = string(final.Removed)
	}
	c.text("soft", laneRight+16, y+4, status, 20)
}

func (c *canvas) chapter(r *replay.Replay, chapter *replay.Chapter, y int) {
	c.text("", margin, y+4, r.Steps[chapter.Step-1].Title, 44)
	for _, span := range chapter.Work.Spans {
		c.bar("active", c.x(span[0]), c.x(span[1]), y)
	}
}

func (c *canvas) legend(y int) {
	c.bar("waiting", laneLeft, laneLeft+16, y)
	c.bar("active", laneLeft+80, laneLeft+96, y)
	c.done(laneLeft+170, y)
	c.refused(laneLeft+244, y)
	for i, label := range []string{"waiting", "active", "done", "refused", text.Count(c.steps, "step")} {
		c.text("soft", laneLeft+[]int{22, 102, 182, 256, laneRight + 16 - laneLeft}[i], y+4, label, 20)
	}
}
