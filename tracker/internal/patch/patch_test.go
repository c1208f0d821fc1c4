package patch

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func mail(minute int, diff string) string {
	return fmt.Sprintf("From %040d Mon Sep 17 00:00:00 2001\nFrom: Dev <dev@example.org>\n"+
		"Date: Thu, 1 Jan 1970 00:%02d:00 +0000\nSubject: [PATCH] Commit %d\n\n---\n%s-- \n2.39.0\n\n", minute, minute, minute, diff)
}

func edit(name, hunks string) string {
	return fmt.Sprintf("diff --git a/%[1]s b/%[1]s\nindex 1111111..2222222 100644\n--- a/%[1]s\n+++ b/%[1]s\n%[2]s", name, hunks)
}

func parsed(t *testing.T, text string) *Change {
	t.Helper()
	change, err := Parse([]byte(text))
	sample.Equal(t, err, nil)
	return change
}

func TestCommitsComposeIntoTheirNetChange(t *testing.T) {
	change := parsed(t, mail(1, edit("a.js", "@@ -10,2 +10,4 @@\n ten\n+first\n+dropped\n eleven\n"))+
		mail(2, "diff --git a/a.js b/b.js\nsimilarity index 100%\nrename from a.js\nrename to b.js\n"+
			"diff --git a/t.js b/t.js\nnew file mode 100644\n--- /dev/null\n+++ b/t.js\n@@ -0,0 +1 @@\n+temporary\n")+
		mail(3, edit("b.js", "@@ -1,2 +1,1 @@\n-one\n two\n@@ -11,3 +10,3 @@\n first\n-dropped\n+second\n eleven\n")+
			"diff --git a/t.js b/t.js\ndeleted file mode 100644\n--- a/t.js\n+++ /dev/null\n@@ -1 +0,0 @@\n-temporary\n"))
	sample.Equal(t, len(change.Files), 1)
	f := change.Files[0]
	sample.Equal(t, []string{change.Name, f.OldPath, f.Path}, []string{"Commit 1", "a.js", "b.js"})
	sample.Equal(t, f.Hunks.String(), "@@ -1,2 +1,1 @@\n-one\n two\n@@ -10,2 +9,4 @@\n ten\n+first\n+second\n eleven\n")
	sample.Equal(t, f.Committed, map[int]int64{10: 60_000, 11: 180_000})
}

func TestALogIsReadInEitherOrder(t *testing.T) {
	logged := func(minute int, hunk string) string {
		return fmt.Sprintf("commit %040d\nAuthor: Dev <dev@example.org>\nDate:   Thu Jan 1 00:%02d:00 1970 +0000\n\n    Edit\n\n%s\n",
			minute, minute, edit("a.js", hunk))
	}
	first, second := logged(1, "@@ -1 +1 @@\n-a\n+b\n"), logged(2, "@@ -1 +1 @@\n-b\n+c\n")
	for _, log := range []string{first + second, second + first} {
		sample.Equal(t, parsed(t, log).Files[0].Hunks.String(), "@@ -1,1 +1,1 @@\n-a\n+c\n")
	}
}

func TestAPatchAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	const hunks = "@@ -3,3 +3,4 @@\n three\n \n+new\n five\n"
	clean := edit("src/a.js", hunks)
	for name, text := range map[string]string{
		"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
		"trimmed":            strings.ReplaceAll(clean, " \n", "\n"),
		"in colour":          strings.NewReplacer("diff", "\x1b[1mdiff", "+new", "\x1b[32m+new\x1b[m").Replace(clean),
		"no final line feed": strings.TrimSuffix(clean, "\n"),
		"by diff -u":         "--- a/src/a.js\t2026-01-01\n+++ b/src/a.js\t2026-01-02\n" + hunks,
		"by git show":        "commit " + strings.Repeat("a", 40) + "\nAuthor: Dev <dev@example.org>\n\n    Add\n\n" + clean,
	} {
		t.Run(name, func(t *testing.T) {
			f := parsed(t, text).Files[0]
			sample.Equal(t, []any{f.Path, f.Fate, f.Hunks.String()}, []any{"src/a.js", replay.FileModified, hunks})
		})
	}
}

func TestABrokenPatchIsRefusedWithItsLine(t *testing.T) {
	_, err := Parse([]byte(mail(1, edit("a.js", "@@ -1 +1 @@\n-a\n+b\n")) + edit("b.js", "@@ -1,5 +1,5 @@\n-a\n")))
	sample.Contains(t, err.Error(), "the patch is cut or damaged at line")
	_, err = Parse([]byte(edit("a.js", "@@ -9 +9 @@\n-a\n+b\n@@ -1 +1 @@\n-a\n+b\n")))
	sample.Contains(t, err.Error(), "hunks of a.js are out of order")
	_, err = Parse(make([]byte, MaxSize+1))
	sample.Equal(t, err == ErrTooLarge, true)
}

func FuzzParse(f *testing.F) {
	f.Add(mail(1, edit("a.js", "@@ -2,1 +2,2 @@\n a\n+b\n")) + mail(2, edit("a.js", "@@ -3,1 +2,0 @@\n-b\n")))
	f.Fuzz(func(t *testing.T, text string) {
		change, err := Parse([]byte(text))
		for i := 0; err == nil && i < len(change.Files); i++ {
			for _, h := range change.Files[i].Hunks {
				sample.Equal(t, h.Count('+')+h.Count('-') > 0, true)
			}
		}
	})
}

func TestAPatchIsKnownByItsStart(t *testing.T) {
	diff, commit := edit("a.js", "@@ -1 +1 @@\n-a\n+b\n"), fmt.Sprintf("commit %040d\n\n    Fix it\n\n", 1)
	for text, want := range map[string]bool{
		diff:                                   true,
		mail(1, diff):                          true,
		commit + diff:                          true,
		"\x1b[1m" + diff:                       true,
		"\n--- a.js\r\n+++ a.js\r\n":           true,
		commit + `{"type":"user"}`:             false, // a CI log that begins with git log
		"--- FAIL: TestCart\n":                 false,
		`{"type":"user","text":"diff --git "}`: false,
	} {
		if Begins([]byte(text)) != want {
			t.Errorf("Begins(%q) is not %v", text, want)
		}
	}
}
