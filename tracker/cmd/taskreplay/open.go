package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/pkg/browser"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

type openCommand struct{ Input }

func (o *openCommand) Run(c *console) error {
	if viewer == "" {
		return errNoViewer
	}
	opened, err := o.read(c, forExport)
	if err != nil {
		return err
	}
	everything := share.Options{Format: "html", Detail: replay.DetailFull, NoRedact: true, Viewer: viewer}
	export, err := share.Of(opened).Make(everything)
	if err != nil {
		return err
	}
	return c.showPage(export.Content)
}

// showPage opens an unredacted page in the browser.
func (c *console) showPage(content []byte) error {
	removeEarlierPages(os.TempDir())
	// The browser reads the file after the command has ended, so it stays until a later call.
	// Only its owner can read it.
	page, err := os.CreateTemp("", "taskreplay-*.html")
	if err != nil {
		return err
	}
	defer page.Close()
	if _, err := page.Write(content); err != nil {
		return err
	}
	if err := show(page.Name()); err != nil {
		c.say("no browser could be started (%v). Open this file yourself:", err)
		fmt.Fprintln(c.errOut, page.Name())
	}
	return nil
}

// timeToLoad is how long a browser gets to read a page, so that several runs can be opened in a row.
const timeToLoad = time.Minute

// pageName matches the names that CreateTemp gives, and not an export that the user called taskreplay-notes.html.
var pageName = text.Pattern(`^taskreplay-\d{1,10}\.html$`)

// removeEarlierPages removes the unredacted pages that earlier calls left.
// One that cannot be removed is another user's.
func removeEarlierPages(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !pageName().MatchString(entry.Name()) {
			continue
		}
		info, err := entry.Info()
		if err != nil || time.Since(info.ModTime()) < timeToLoad {
			continue
		}
		if private := info.Mode().Perm() == 0o600; private || runtime.GOOS == "windows" {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

func show(path string) error {
	if program := os.Getenv("BROWSER"); program != "" {
		return exec.Command(program, path).Run()
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return browser.OpenFile(path)
}
