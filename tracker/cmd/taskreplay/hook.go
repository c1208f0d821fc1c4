package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"taskreplay/tracker/internal/term"
)

type hookCommand struct{ Kinds }

// errBlock asks the agent to go on. It is the only way in which the hook exits with a status other than 0.
var errBlock = errors.New("the run has warnings")

// Run is a Stop hook. What it prints on standard error, with the exit status 2, the agent gives to its model.
func (h *hookCommand) Run(c *console) (err error) {
	defer func() {
		if fault := recover(); fault != nil { // which would exit with 2
			err = fmt.Errorf("the hook hit a fault of its own: %v", fault)
		}
	}()
	var stop struct {
		Transcript string `json:"transcript_path"`
		Active     bool   `json:"stop_hook_active"`
	}
	if err := json.NewDecoder(c.in).Decode(&stop); err != nil || stop.Transcript == "" {
		return errors.New("the hook needs a Stop hook's JSON, with a transcript_path, on standard input")
	} else if stop.Active { // the model has been told once
		return nil
	}
	// The notices of the input are no use to the model.
	plain := func() term.Screen { return term.Screen{} }
	quiet := &console{Context: c.Context, errOut: io.Discard, out: bufio.NewWriter(c.errOut), screen: plain}
	defer quiet.close()
	check := checkCommand{Input: Input{Files: []string{stop.Transcript}}, Kinds: h.Kinds}
	findings, fails, err := check.find(quiet)
	if !fails {
		return err
	}
	quiet.printFindings(findings)
	quiet.out.Flush()
	return errBlock
}
