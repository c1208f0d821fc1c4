package repository

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// A span is the two ends of a change.
type span struct {
	name string
	// base and tip are ids of commits. An empty base means that the change begins with the first commit,
	// and an empty tip that it ends with the files as they are on disk.
	base, tip string
}

// spanOf resolves a range or a commit. Without one it is the current branch with its uncommitted work.
func (r *Repository) spanOf(revisions string) (span, error) {
	if revisions == "" {
		return r.currentBranch()
	}
	from, to, isRange := strings.Cut(strings.Replace(revisions, "...", "..", 1), "..")
	if !isRange {
		from, to = "", revisions
	}
	s := span{name: revisions, base: r.commit(cmp.Or(from, "HEAD")), tip: r.commit(cmp.Or(to, "HEAD"))}
	switch {
	case s.tip == "":
		return s, fmt.Errorf("%q is no commit or branch of this repository", cmp.Or(to, "HEAD"))
	case !isRange:
		s.name, s.base = r.line("log", "-1", "--no-show-signature", "--format=%h %s", s.tip), r.commit(s.tip+"^")
	case s.base == "":
		return s, fmt.Errorf("%q is no commit or branch of this repository", cmp.Or(from, "HEAD"))
	default:
		// As in a pull request, what the base has gained since the two parted is no part of the change.
		if s.base = r.line("merge-base", s.base, s.tip); s.base == "" {
			return s, fmt.Errorf("the two ends of %s have no commit in common; a shallow clone may lack it", revisions)
		}
	}
	return s, nil
}

// currentBranch returns the span from where the branch left the default branch to the files on disk.
func (r *Repository) currentBranch() (span, error) {
	here := cmp.Or(r.line("symbolic-ref", "--quiet", "--short", "HEAD"), "HEAD")
	if r.commit("HEAD") == "" {
		return span{name: here}, nil
	}
	var s span
	// The default branch can be ahead of its remote or behind it. The later of the two merge bases is the branch's
	// own, unless this is the default branch, where what is not pushed is under review.
	for _, name := range r.defaultBranches() {
		base := r.line("merge-base", name, "HEAD")
		isLater := s.base == "" || name != here && base != s.base && r.line("merge-base", base, s.base) == s.base
		if base != "" && isLater {
			s = span{name: name + ".." + here, base: base}
		}
	}
	if s.base == "" {
		return s, errors.New("no default branch, such as main, shares a commit with this one; " +
			"name a range, as in develop..HEAD")
	} else if s.name == here+".."+here {
		s.name = "uncommitted work on " + here
	}
	return s, nil
}

// defaultBranches returns those of the default branch's names that exist: its remotes', and then its own.
func (r *Repository) defaultBranches() (names []string) {
	_, named, _ := strings.Cut(r.line("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"), "/")
	configured := r.line("config", "init.defaultBranch")
	for _, branch := range []string{named, "main", "master", configured, "trunk", "develop"} {
		for _, name := range []string{"upstream/" + branch, "origin/" + branch, branch} {
			if branch != "" && r.commit(name) != "" {
				names = append(names, name)
			}
		}
		if names != nil {
			break
		}
	}
	return names
}
