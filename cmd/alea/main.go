// Alea works out the exact odds of dice rolls, at a prompt, in scripts and in Jupyter.
//
// Usage:
//
//	alea                    the interactive prompt, or standard input as a script
//	alea 4d6 drop lowest    run the arguments as a program
//	alea run FILE...        run scripts
//	alea kernel install     register the Jupyter kernel
//	alea --help             list the flags
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/alea-dice/alea/dice"
)

// Exit statuses are public: scripts and CI jobs depend on them.
const (
	statusAssert      = 1
	statusMistake     = 2
	statusLimit       = 3
	statusBug         = 70 // EX_SOFTWARE in sysexits.h
	statusInterrupted = 130
)

func main() {
	tuneCollector()
	exitAfter(func() error { return dispatch(os.Args[1:]) })
}

// exitAfter does the work, says what went wrong, and ends the process accordingly.
func exitAfter(work func() error) {
	err := catchBug(work)
	if failure, ok := errors.AsType[*dice.Error](err); ok {
		fmt.Fprintln(os.Stderr, failure)
		if failure.Stack != "" {
			fmt.Fprintf(os.Stderr, "\nalea %s\n%s\n", version(), strings.TrimSpace(failure.Stack))
		}
	} else if _, signalled := errors.AsType[terminated](err); !signalled && status(err) != 0 {
		fmt.Fprintln(os.Stderr, "error:", err)
	}
	if status(err) == statusInterrupted {
		dieOfInterrupt()
	}
	os.Exit(status(err))
}

// catchBug reports a panic as a session does. Go's own status for one is that of a mistake.
func catchBug(work func() error) (err error) {
	defer func() {
		if bug := recover(); bug != nil {
			err = errors.Join(dice.ErrInternal, &dice.Error{
				Message: fmt.Sprint("internal error: ", bug),
				Hint:    "this is a bug in alea: please report it with what you did",
				Stack:   string(debug.Stack()),
			})
		}
	}()
	return work()
}

func status(err error) int {
	if signal, ok := errors.AsType[terminated](err); ok {
		return signal.status()
	}
	switch {
	case err == nil, isClosedPipe(err):
		return 0
	case errors.Is(err, dice.ErrInternal):
		return statusBug
	case errors.Is(err, dice.ErrAssert):
		return statusAssert
	case errors.Is(err, dice.ErrLimit):
		return statusLimit
	}
	return statusMistake
}

// mistake returns an error in the call, laid out like one in a program.
func mistake(problem, hint string) error { return errors.New(problem + "\n  " + hint) }

func dispatch(args []string) error {
	c, err := parseCall(args)
	if err != nil {
		return err
	}
	var first string
	if len(c.words) > 0 {
		first = c.words[0]
	}
	switch {
	case c.version:
		_, err = fmt.Println("alea", version())
		return err
	case c.help && (first == "run" && len(c.words) > 1 || namesScript(first)):
		return helpOnScripts(c)
	case c.help, first == "help" && len(c.words) == 1:
		_, err = fmt.Print(usage)
		return err
	case first == "kernel":
		return runKernel(c)
	case c.prefix != "" || c.connectionFile != "":
		return mistake("--prefix and --connection-file belong to alea kernel", "write alea kernel install --prefix DIR")
	case first == "help":
		return runScripts(c, []script{{text: ":" + strings.Join(c.words, " ")}})
	case len(c.words)+len(c.programs) == 0 && isTerminal(os.Stdin):
		return runPrompt(c)
	}
	scripts, err := c.scripts()
	if err != nil {
		return err
	}
	if err := c.checkInputs(scripts); err != nil {
		return err
	}
	return runScripts(c, scripts)
}

// released is set by the linker in .ci/release.
var released string

// version is that of the release, or else of the module, which go build takes from the checkout's tag or commit.
func version() string {
	if released != "" {
		return released
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-devel"
}
