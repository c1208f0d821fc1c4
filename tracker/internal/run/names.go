package run

import (
	"cmp"
	"io"
	"maps"

	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/text"
)

// NamesIn returns the names, by session, in a file whose role is format.NameIndex.
func NamesIn(index File) map[string]string {
	content, _ := textOf(io.NewSectionReader(index.At, 0, index.Size), frame.MaxRecord)
	names := map[string]string{}
	for _, f := range known.Formats {
		if read := f.Describe().Layout.Names; read != nil {
			maps.Copy(names, read(content))
		}
	}
	return names
}

// title returns the run's name at full length: the latest that the user gave it, or else its first prompt.
func (r *Run) title() string {
	main := r.mainInput()
	named, prompted, inherited := &About{}, main.about.wholeTitle, ""
	for _, in := range r.inputs {
		switch a := &in.about; {
		case !a.HasMain:
		case in.inherited:
			inherited = cmp.Or(inherited, a.wholeTitle)
		case a.Session != main.about.Session:
		case a.named && a.Start >= named.Start:
			named = a
		default:
			prompted = cmp.Or(prompted, a.wholeTitle)
		}
	}
	return text.Line(cmp.Or(r.names[main.about.Session], named.wholeTitle, prompted, inherited))
}
