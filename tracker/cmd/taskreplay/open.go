package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/pkg/browser"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/share"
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
	export, err := share.Of(opened).Make(share.Options{Format: "html", Detail: replay.DetailFull, NoRedact: true, Viewer: viewer})
	if err != nil {
		return err
	}
	// The browser reads the file after the command has ended, so it stays. Only its owner can read it.
	page, err := os.CreateTemp("", "taskreplay-*.html")
	if err != nil {
		return err
	}
	defer page.Close()
	if _, err := page.Write(export.Content); err != nil {
		return err
	}
	if err := show(page.Name()); err != nil {
		c.say("no browser could be started (%v). Open this file yourself:", err)
		fmt.Fprintln(c.errOut, page.Name())
	}
	return nil
}

func show(path string) error {
	if program := os.Getenv("BROWSER"); program != "" {
		return exec.Command(program, path).Run()
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return browser.OpenFile(path)
}
