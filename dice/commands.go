package dice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// command is one row of the table that drives dispatch, help and completion.
type command struct {
	name     string
	argument string // as help spells it; empty if there is none
	summary  string
	example  string
	run      func(*run, *languages.CommandLine) error
}

// commands is a function because :help reads the table that holds it.
func commands() []command {
	return []command{
		{"help", "[TOPIC]", "Gives a tour, or explains a built-in, modifier, keyword, command or setting. :help topics lists them.",
			":help abs", (*run).showHelp},
		{"examples", "[GAME]", "Lists questions that players ask, and how to write them, or shows the recipe for one game.", ":examples pbta", (*run).examples},
		{"vars", "", "Lists the names and functions with their source.", "sword = 2d6 + 3\n:vars", (*run).vars},
		{"reset", "", "Forgets all names and functions. Settings stay.", "sword = 2d6 + 3\n:reset\n:vars", (*run).reset},
		{"rolls", "[clear]", "Shows the last 12 rolls, or forgets them. They are kept in memory only.",
			"roll d20\nroll 2d6\n:rolls", (*run).showRolls},
		{"load", "FILE", "Runs a script in this session.", ":load rules.dice", (*run).load},
		{"save", "FILE", "Writes the last result to a new " + source.OneOf(Extensions()) + " file, or the definitions to a new .dice file.",
			"2d6 vs d12\n:save odds.svg", (*run).save},
		{"save!", "FILE", "Is :save, but replaces a file that exists.", "sword = 2d6 + 3\n:save! rules.dice", (*run).save},
		{"set", "[NAME [VALUE]]", "Lists the settings, shows one, or changes one.", ":set digits 4\n:set", (*run).setCommand},
		{"quit", "", "Leaves the interactive prompt, as Ctrl-D does.", ":quit", (*run).quit},
	}
}

func commandNames() []string {
	var names []string
	for _, row := range commands() {
		names = append(names, row.name)
	}
	return names
}

func (r *run) command(c *languages.CommandLine) error {
	names := commandNames()
	i := slices.Index(names, c.Name)
	if i < 0 {
		f := fault.Mistakef("there is no command called :%s", c.Name)
		switch near := source.Suggest(c.Name, names); {
		case slices.Contains(settingNames(), c.Name):
			f.Hintf("write :set %s %s", c.Name, c.Argument)
		case c.Name == "q" || c.Name == "exit":
			f.Hintf("did you mean :quit?")
		case near != "":
			f.Hintf("did you mean :%s?", near)
		default:
			f.Hintf("the commands are :%s", strings.Join(names, " :"))
		}
		return r.failAt(c.Span, f)
	}
	row := commands()[i]
	if row.argument == "" && c.Argument != "" {
		return r.failAt(c.Span, fault.Mistakef(":%s takes nothing after it", c.Name).Hintf("write :%s on a line of its own", c.Name))
	}
	return row.run(r, c)
}

func (r *run) say(message ...help.Block) error { return r.show(r.output(Message, message...)) }

func (r *run) confirm(format string, args ...any) error {
	return r.show(r.output(Confirmation, help.Paragraph(fmt.Sprintf(format, args...))))
}

func (r *run) vars(*languages.CommandLine) error {
	var message []help.Block
	for _, l := range r.languages.Both() {
		for _, d := range l.Definitions() {
			message = append(message, help.Code(d.Source))
		}
	}
	if message == nil {
		return r.say(help.Paragraph("nothing is defined; try sword = 2d6 + 3"))
	}
	return r.say(message...)
}

func (r *run) reset(*languages.CommandLine) error {
	for _, l := range r.languages.Both() {
		l.Forget()
	}
	return r.confirm("forgot all names and functions")
}

const rollsKept = 12

func (s *Session) remember(rolls []report.Roll) {
	if len(rolls) > 0 {
		all := slices.Concat(s.rolls, rolls)
		// A copy lets go of the older rolls, which may hold a million dice each.
		s.rolls = slices.Clone(all[max(0, len(all)-rollsKept):])
	}
}

func (r *run) showRolls(c *languages.CommandLine) error {
	switch {
	case c.Argument == "clear":
		r.rolls = nil
		return r.confirm("forgot the rolls")
	case c.Argument != "":
		return r.failAt(c.Span, fault.Mistakef(":rolls does not take %s", c.Argument).
			Hintf("write :rolls or :rolls clear; to roll dice, write roll 2d6 without a colon"))
	case r.rolls == nil:
		return r.say(help.Paragraph("nothing has been rolled; try roll 2d6"))
	}
	return r.showReport(&report.Report{Kind: report.Rolled, Items: 1, Rolls: r.rolls}, false)
}

func (r *run) setCommand(c *languages.CommandLine) error {
	if c.Argument == "" {
		var rows help.Pairs
		for _, row := range settingTable {
			rows = append(rows, [2]string{fmt.Sprintf("%-9s  %s", row.name, row.get(r.Session)), row.values()})
		}
		return r.say(rows)
	}
	name, text := cutSetting(c.Argument)
	row, f := findSetting(name)
	if f == nil && text == "" {
		return r.say(help.Paragraph(name + " is " + row.get(r.Session)))
	}
	if f := r.set(name, text); f != nil {
		return r.failAt(c.Span, f)
	}
	if r.atCeiling(name) {
		return r.confirm("%s is now %s, the most that is allowed here", name, row.get(r.Session))
	}
	return r.confirm("%s is now %s", name, row.get(r.Session))
}

// cutSetting takes "rows 20" apart, and "rows = 20" too.
func cutSetting(argument string) (name, text string) {
	isGap := func(r rune) bool { return r == '=' || unicode.IsSpace(r) }
	if end := strings.IndexFunc(argument, isGap); end > 0 {
		return argument[:end], strings.TrimFunc(argument[end:], isGap)
	}
	return argument, ""
}

func (r *run) quit(c *languages.CommandLine) error {
	err := r.failAt(c.Span, fault.Mistakef(":quit only works at the interactive prompt").
		Hintf("remove it: a script or a cell ends by itself"))
	if len(r.loading) == 0 {
		err.reason = ErrQuit
	}
	return err
}
