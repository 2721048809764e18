package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/alea-dice/alea/dice"
)

const usage = `alea works out the exact odds of dice.

Usage:
  alea                       the prompt, or standard input as a script
  alea 4d6 drop lowest       run the arguments as a program
  alea '2d6 + 3 >= 10'       quote whatever has > < * ! ( ) or { }
  alea roll 2d6+3            roll for real
  alea run FILE...           run scripts in one session; - is standard input
  alea FILE.dice             the same, as for FILE.anydice
  alea kernel install        register the Jupyter kernel (--prefix DIR)
  alea kernel uninstall      remove it
  alea help tour             the language on one screen
  alea help TOPIC            a worked example; alea help topics lists them

Flags, anywhere in the call:
  -e, --eval PROGRAM         run this first; may be repeated
  -i, --input NAME=VALUE     give a script's input; FILE --help lists them
  -o, --output FILE          write to FILE, whole or not at all
      --format FORMAT        text, json, csv, xlsx, markdown, html, svg or png
                             (default: by the extension of FILE, or text)
      --color WHEN           auto, always or never
      --no-history           neither read nor store the prompt's history
  -h, --help                 show this
      --version              show the version

Settings, which :set also changes:
      --view VIEW            auto, chart, table or summary
      --curve CURVE          exactly, at-least or at-most
      --chart KIND           auto, lines, bars, stacked or heat
      --csv SHAPE            long, or wide for a spreadsheet
      --fractions WHEN       auto, full or off
      --digits N             decimal places (default 2)
      --rows N               the most rows of a table (default 60)
      --method METHOD        auto, decimal or simulate
      --timeout SECONDS      for each statement, or off (default 60)
      --memory SIZE          the most memory to use (default 2GiB)
      --seed N               make rolls repeatable
      --language LANGUAGE    auto, alea or anydice

Exit status: 0 fine, 1 an assert failed, 2 a mistake, 3 a limit,
70 a bug in alea, 130 interrupted.
`

var settingFlags = []string{"view", "curve", "chart", "csv", "fractions", "digits", "rows", "method", "timeout", "memory", "seed", "language"}

// call is a parsed command line.
type call struct {
	words    []string // the arguments that are not flags
	programs []string // from -e
	settings map[string]string
	inputs   map[string]string

	format         dice.Format
	output         string // empty for standard output
	color          string
	noHistory      bool
	help, version  bool
	prefix         string
	connectionFile string
}

func parseCall(args []string) (*call, error) {
	c := &call{settings: map[string]string{}, inputs: map[string]string{}}
	var inputs []string
	flags := pflag.NewFlagSet("alea", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringArrayVarP(&c.programs, "eval", "e", nil, "")
	flags.StringArrayVarP(&inputs, "input", "i", nil, "")
	flags.StringVarP(&c.output, "output", "o", "", "")
	flags.StringVar((*string)(&c.format), "format", "", "")
	flags.StringVar(&c.color, "color", "auto", "")
	flags.BoolVar(&c.noHistory, "no-history", false, "")
	flags.BoolVarP(&c.help, "help", "h", false, "")
	flags.BoolVar(&c.version, "version", false, "")
	flags.StringVar(&c.prefix, "prefix", "", "")
	flags.StringVar(&c.connectionFile, "connection-file", "", "")
	for _, name := range settingFlags {
		flags.Func(name, "", func(text string) error {
			c.settings[name] = text
			return nil
		})
	}
	if err := flags.Parse(shieldMinus(args)); err != nil {
		hint := "alea --help lists the flags; a program that starts with a minus goes after -e"
		if format, ok := dice.FormatOf("." + strings.TrimPrefix(err.Error(), "unknown flag: --")); ok {
			hint = "write --format " + string(format)
		} else if name, isLong := strings.CutPrefix(err.Error(), "unknown flag: --"); isLong && slices.ContainsFunc(args, namesScript) {
			hint = "to give an input of the script, write -i " + name + "=VALUE; with --help it lists them"
		}
		return nil, mistake(err.Error(), hint)
	}
	for _, word := range flags.Args() {
		c.words = append(c.words, strings.TrimPrefix(word, shield))
	}
	for _, input := range inputs {
		name, text, hasValue := strings.Cut(input, "=")
		if !hasValue {
			return nil, mistake(fmt.Sprintf("-i %q gives no value", input), "write -i level=9, with no space around the =")
		}
		c.inputs[strings.TrimSpace(name)] = text
	}
	if !slices.Contains([]string{"auto", "always", "never"}, c.color) {
		return nil, mistake(fmt.Sprintf("--color cannot be %q", c.color), "write auto, always or never")
	}
	if flags.Changed("output") && c.output == "" {
		return nil, mistake("-o needs the name of a file", "write -o odds.html, for example")
	}
	return c, c.chooseFormat()
}

// shield hides a minus from the flag parser. No argument can hold a zero byte.
const shield = "\x00"

// shieldMinus lets -1 and -d4 be part of a program, as in alea d20 -1.
func shieldMinus(args []string) []string {
	shielded := slices.Clone(args)
	for i, arg := range args {
		mayBeValue := i > 0 && strings.HasPrefix(shielded[i-1], "-") && !strings.Contains(args[i-1], "=")
		rest, minus := strings.CutPrefix(arg, "-")
		if rest = strings.TrimLeft(rest, "dD"); minus && !mayBeValue && strings.IndexAny(rest, "0123456789({%F ") == 0 {
			shielded[i] = shield + arg
		}
	}
	return shielded
}

func (c *call) chooseFormat() error {
	if c.output == "-" {
		c.output = ""
	}
	known := true
	switch {
	case c.format != "":
		if format, isExtension := dice.FormatOf("." + string(c.format)); isExtension {
			c.format = format
		}
	case c.output == "" && c.settings["csv"] != "":
		c.format = dice.CSV
	case c.output == "":
		c.format = dice.Text
	default:
		c.format, known = dice.FormatOf(c.output)
	}
	if !known {
		return mistake(fmt.Sprintf("the name %q does not say which format to write", c.output),
			"end it in one of "+strings.Join(dice.Extensions(), ", ")+", or add --format")
	}
	return nil
}

// newSession returns a session for the user of this process, who may use files. Only a script has use for remarks.
func (c *call) newSession(remarks bool) (*dice.Session, error) {
	return dice.New(dice.Options{
		AllowFiles:   true,
		Remarks:      remarks,
		Settings:     c.settings,
		Inputs:       c.inputs,
		Ceilings:     ceilings(addressRoom()),
		Progress:     showProgress,
		ProgressDone: clearProgress,
		Slow:         showAdvice,
		MemoryLimit:  limitMemory,
	})
}
