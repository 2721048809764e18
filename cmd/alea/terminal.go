package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/rivo/uniseg"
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

// adviceRows is how many rows of the terminal the advice on a slow statement takes, above the progress line.
var adviceRows int

// clearProgress takes the advice away too: the answer replaces it, or else the error repeats it.
func clearProgress() {
	if takesEscapes(os.Stderr) {
		fmt.Fprint(os.Stderr, clearLine+strings.Repeat("\x1b[A"+clearLine, adviceRows))
		adviceRows = 0
	}
}

func showAdvice(advice string) {
	if !isTerminal(os.Stderr) {
		return
	}
	clearProgress()
	columns, _, _ := term.GetSize(int(os.Stderr.Fd()))
	for line := range strings.SplitSeq("note: "+strings.ReplaceAll(advice, "\n", "\n  "), "\n") {
		fmt.Fprintln(os.Stderr, line)
		adviceRows += 1 + (uniseg.StringWidth(line)-1)/cmp.Or(columns, math.MaxInt)
	}
}
