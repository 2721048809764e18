package main

import (
	"context"
	"os"
	"path/filepath"
	"runtime"

	"github.com/alea-dice/alea/dice"
	"github.com/alea-dice/alea/repl"
)

func runPrompt(c *call) error {
	if c.format != dice.Text || c.output != "" {
		return mistake("--format and -o need a program to run",
			"write alea 2d6 -o odds.svg, or use :save odds.svg at the prompt")
	}
	if len(c.inputs) > 0 {
		return mistake("-i needs a script", "write alea rules.dice -i level=9, or assign the name at the prompt")
	}
	session, err := c.newSession(false)
	if err != nil {
		return err
	}
	options := repl.Options{Color: c.useColor()}
	if !c.noHistory {
		options.History = historyPath()
	}
	ctx := untilTerminated()
	if err := repl.Run(ctx, session, options); ctx.Err() == nil {
		return err
	}
	return context.Cause(ctx)
}

// historyPath returns "" if the user has no home.
func historyPath() string {
	if path, ok := os.LookupEnv("ALEA_HISTORY"); ok {
		return path
	}
	folder := os.Getenv("XDG_STATE_HOME")
	var err error
	switch {
	case filepath.IsAbs(folder):
	case runtime.GOOS == "windows" || runtime.GOOS == "darwin":
		folder, err = os.UserConfigDir()
	default:
		folder, err = os.UserHomeDir()
		folder = filepath.Join(folder, ".local", "state")
	}
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "alea", "history")
}
