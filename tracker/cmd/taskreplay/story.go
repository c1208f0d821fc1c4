package main

import (
	"errors"
	"fmt"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/summary"
)

type storyCommand struct {
	Input
	JSON bool `help:"Print the chapters as a JSON array."`
}

// A toldChapter is a chapter with the words that the story has for it.
type toldChapter struct {
	replay.Chapter
	Title   string               `json:"title"`
	Rewound bool                 `json:"rewound,omitempty"`
	Lines   []replay.SummaryLine `json:"lines,omitempty"`
}

var errNoStory = errors.New("this replay was saved without its story; " +
	"open its transcript, or export it with --detail activity")

func (s *storyCommand) Run(c *console) error {
	opened, err := s.read(c, withCounts)
	if err != nil {
		return err
	}
	r := opened.Replay()
	story := summary.Story(r)
	if story == nil && r.Detail != "" {
		return errNoStory
	}
	if s.JSON {
		chapters := []toldChapter{}
		for i, entry := range story {
			chapters = append(chapters, toldChapter{r.Chapters[i], entry.Title, entry.Rewound, entry.Lines})
		}
		return c.printJSON(chapters)
	}
	if story == nil {
		fmt.Fprintln(c.out, "Nothing was asked or done in this run.")
	}
	c.printLines(c.screen().Story(story))
	return nil
}
