package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func takesEscapes(file *os.File) bool {
	return isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

func (c *call) useColor() bool {
	capable := takesEscapes(os.Stdout)
	return c.color == "always" || c.color == "auto" && capable && os.Getenv("NO_COLOR") == ""
}

// terminalWidth returns the columns of standard output, or else $COLUMNS, or else 0.
func terminalWidth() int {
	if columns, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && columns > 0 {
		return columns
	}
	if columns, err := strconv.ParseUint(os.Getenv("COLUMNS"), 10, 12); err == nil {
		return int(columns)
	}
	return 0
}

const clearLine = "\r\x1b[K"

func showProgress(elapsed time.Duration) {
	if takesEscapes(os.Stderr) {
		fmt.Fprintf(os.Stderr, "%sworking for %d s; Ctrl-C stops it ", clearLine, int(elapsed.Seconds()))
	}
}

func clearProgress() {
	if takesEscapes(os.Stderr) {
		fmt.Fprint(os.Stderr, clearLine)
	}
}

func showAdvice(advice string) {
	if isTerminal(os.Stderr) {
		clearProgress()
		fmt.Fprintf(os.Stderr, "note: %s\n", strings.ReplaceAll(advice, "\n", "\n  "))
	}
}
