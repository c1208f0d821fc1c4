package load

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/claude"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
)

// A Choice is the error for folders that hold unrelated conversations.
type Choice struct {
	Conversations []Conversation // the latest first
}

// A Conversation is the files of one session.
type Conversation struct {
	Title string `json:"title,omitempty"`
	Start int64  `json:"start,omitempty"` // Unix milliseconds
	Size  int64  `json:"size"`
	Files []int  `json:"files"` // indexes among those given, the main one first
	main  bool
	named bool // one of its files was named by itself
}

func (c *Choice) Error() string {
	return fmt.Sprintf("the folder holds %d separate conversations", len(c.Conversations))
}

// A file is read this far to learn whose it is: until it shows a session and a
// title, or to the first limit if it has shown a message, or else to the second.
const (
	surveyEnough = 256 << 10
	surveyMost   = 16 << 20
)

// survey reads the start of a file. It returns why the file is of no use, if it is.
func survey(file File, buffer []byte) (about claude.About, why string) {
	stored, err := file.Open()
	if err != nil {
		return about, "could not be opened: " + err.Error()
	}
	defer stored.Close()
	f := newFeed(file.Name, 0, stored)
	f.Emit = func(*event.Event) {}
	if head, _ := f.text.Peek(saved.HeadSize); saved.Recognise(head) {
		return about, savedAmongOthers
	}
	for a := &f.About; !f.done && f.decoder.size < surveyMost; {
		f.readSome(f.text, buffer)
		if a.Messages > 0 && (a.Session != "" && a.Title != "" || f.decoder.size >= surveyEnough) {
			break
		}
	}
	if f.About.Messages == 0 && !f.About.Sidecar {
		return about, f.whyUnusable()
	}
	return f.About, ""
}

// pick leaves out the files in folders that are not part of the run.
func pick(files []File) (picked []File, strays []replay.Notice, err error) {
	if len(files) < 2 || !slices.ContainsFunc(files, func(f File) bool { return f.InFolder }) {
		return files, nil, nil
	}
	var conversations []*Conversation
	var keep, sidecars []int
	bySession, byStem := map[string]*Conversation{}, map[string]*Conversation{}
	buffer := make([]byte, saved.HeadSize)
	for i, file := range files {
		if !file.InFolder {
			if keep = append(keep, i); file.At == nil {
				continue
			}
		}
		about, why := survey(file, buffer)
		switch {
		case why != "" && file.InFolder:
			strays = append(strays, stray(file.Name, why))
		case why != "":
		case about.Messages == 0:
			sidecars = append(sidecars, i)
		default:
			session := cmp.Or(about.Session, file.Name)
			if bySession[session] == nil {
				bySession[session] = &Conversation{}
				conversations = append(conversations, bySession[session])
			}
			bySession[session].add(i, file, &about)
			byStem[stem(file.Name)] = bySession[session]
		}
	}
	for _, i := range sidecars {
		if c := byStem[stem(files[i].Name)]; c != nil {
			c.Files = append(c.Files, i)
		}
	}
	chosen, err := choose(conversations)
	if err != nil {
		return nil, nil, err
	}
	for _, c := range conversations {
		if slices.Contains(chosen, c) {
			keep = append(keep, c.Files...)
		} else {
			strays = append(strays, stray(files[c.Files[0]].Name, "belongs to another conversation"))
		}
	}
	slices.Sort(keep)
	for _, i := range slices.Compact(keep) {
		file := files[i]
		file.InFolder = false
		picked = append(picked, file)
	}
	return picked, strays, nil
}

// stem returns a file's name without its extensions.
func stem(name string) string {
	base := baseName(name)
	first, _, _ := strings.Cut(base, ".")
	return strings.TrimSuffix(name, base) + first
}

func (c *Conversation) add(index int, file File, about *claude.About) {
	c.Size += file.Size
	c.named = c.named || !file.InFolder
	if c.Files = append(c.Files, index); about.Main && !c.main {
		last := len(c.Files) - 1
		c.Files[0], c.Files[last] = c.Files[last], c.Files[0]
		c.main, c.Title, c.Start = true, about.Title, about.Start
	}
	c.Title, c.Start = cmp.Or(c.Title, about.Title), cmp.Or(c.Start, about.Start)
}

// choose returns the conversations that make up the run, or a *Choice.
func choose(all []*Conversation) ([]*Conversation, error) {
	where := func(test func(*Conversation) bool) []*Conversation {
		return slices.DeleteFunc(slices.Clone(all), func(c *Conversation) bool { return !test(c) })
	}
	named := where(func(c *Conversation) bool { return c.named })
	others := where(func(c *Conversation) bool { return !c.named })
	mains := where(func(c *Conversation) bool { return c.main })
	switch {
	case len(named) > 0 && len(others) == 1 && !others[0].main:
		return all, nil // a transcript beside a folder of subagents that do not name it
	case len(named) > 0:
		return named, nil
	case len(all) <= 1:
		return all, nil
	case len(mains) == 1:
		return mains, nil
	case len(mains) > 1:
		all = mains
	}
	choice := &Choice{}
	for _, c := range all {
		choice.Conversations = append(choice.Conversations, *c)
	}
	slices.SortStableFunc(choice.Conversations, func(a, b Conversation) int { return cmp.Compare(b.Start, a.Start) })
	return nil, choice
}
