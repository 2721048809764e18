package dice

import (
	"cmp"
	"context"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/languages"
)

// Input is a value that a program asks its user for. Values are spelled as a user gives them.
type Input struct {
	Name           string
	Label          string // the program's own, or else the name
	Control        string // that suits it: "slider", "menu", "tickbox" or "field"
	Value, Default string
	Choices        []string // of a slider or a menu
}

// String describes the input on one line, for a list of options.
func (i Input) String() string {
	takes := "a number or dice"
	if i.Control == "tickbox" {
		takes = "true or false"
	} else if i.Choices != nil {
		takes = languages.SpellChoices(i.Choices)
	}
	if i.Label != i.Name {
		takes = i.Label + ": " + takes
	}
	return source.Printable(takes + " (default " + i.Default + ")")
}

// collect returns a function that adds each input to a list, or replaces the one of its name.
func collect(inputs *[]Input) func(languages.Input) {
	return func(asked languages.Input) {
		input := Input{asked.Name, cmp.Or(asked.Label, asked.Name), string(asked.Control), asked.Value, asked.Default, asked.Choices}
		if at := slices.IndexFunc(*inputs, func(other Input) bool { return other.Name == input.Name }); at >= 0 {
			(*inputs)[at] = input
		} else {
			*inputs = append(*inputs, input)
		}
	}
}

// Outline is what a program offers besides its results.
type Outline struct {
	Inputs []Input
	// Roll is its last statement that has dice, or the first after its inputs if it has any.
	// It is spelled so that roll can stand before it, or "".
	Roll string
}

// Skim makes the definitions of a program, and works out no result, unless it is written for AnyDice. It saves nothing.
func (s *Session) Skim(ctx context.Context, name, src string) (outline Outline, err error) {
	in, skimming := s.languages.Alea.Interpreter, &languages.Skimming{}
	in.Skimming, in.User.Asked = skimming, collect(&outline.Inputs)
	err = s.Run(ctx, name, src, func(o *Output) error {
		skimming.Roll = cmp.Or(o.InAlea(), skimming.Roll)
		return nil
	})
	in.User.Asked, outline.Roll = nil, skimming.Roll
	in.EndSkimming()
	return outline, err
}

// Calculator is a program that can be run again with other values for its inputs.
type Calculator struct {
	session   *Session
	name, src string
	inputs    []Input
	rest      *rest     // nil until the program has come to an input
	opening   []*Output // what it showed before that
}

// rest is a program from its first input on, and how things stood there.
type rest struct {
	program
	mark     *languages.Mark
	settings settings
	language languages.Choice
	outputs  int
}

// Calculator returns a program of this session, which has not been run yet.
func (s *Session) Calculator(name, src string) *Calculator {
	return &Calculator{session: s, name: name, src: src}
}

// Inputs returns those that the program has asked for so far, with their latest values.
func (c *Calculator) Inputs() []Input { return slices.Clone(c.inputs) }

// Run is [Session.Run] with values for some inputs, by name. Later calls emit everything again, but run the program only from its
// first input, and there only the statements that a change can affect. Where choices follow another input, a value that is not among them gives way to one that is.
func (c *Calculator) Run(ctx context.Context, values map[string]string, emit func(*Output) error) error {
	s, in := c.session, c.session.languages.Alea.Interpreter
	var asked []Input
	outer := in.User
	in.User.Moved, in.User.Asked = values, func(input languages.Input) {
		collect(&asked)(input)
		collect(&c.inputs)(input)
	}
	defer func() { in.User, s.languages.Alea.Remembers = outer, false }()

	r := run{Session: s, ctx: ctx, emit: emit}
	var err error
	if c.rest == nil {
		err = c.runFirst(&r, &asked)
	} else {
		err = c.runAgain(&r)
	}
	if c.rest != nil {
		in.EndRun(c.rest.mark)
	}
	for _, earlier := range c.inputs { // a mistake takes no control away
		if err != nil && !slices.ContainsFunc(asked, func(input Input) bool { return input.Name == earlier.Name }) {
			asked = append(asked, earlier)
		}
	}
	c.inputs = asked
	return err
}

func (c *Calculator) runFirst(r *run, asked *[]Input) error {
	emit := r.emit
	c.opening = nil
	r.emit = func(o *Output) error {
		if len(*asked) == 0 {
			c.opening = append(c.opening, o)
		}
		if emit == nil {
			return nil
		}
		return emit(o)
	}
	r.beforeAsking = func(p program) {
		if len(*asked) == 0 {
			c.rest = &rest{p, r.languages.Alea.Interpreter.Mark(), r.settings, r.languages.Choice, len(c.opening)}
			r.languages.Alea.Remembers = true
		}
	}
	err := r.text(c.name, c.src)
	if len(*asked) == 0 {
		c.rest, c.opening = nil, nil
	}
	return err
}

func (c *Calculator) runAgain(r *run) error {
	in := r.languages.Alea.Interpreter
	r.isAgain = true
	defer in.GoBack(c.rest.mark)()
	defer func(settings settings, language languages.Choice) {
		r.settings, r.languages.Choice = settings, language
	}(r.settings, r.languages.Choice)
	r.settings, r.languages.Choice, r.languages.Alea.Remembers = c.rest.settings, c.rest.language, true
	for _, o := range c.opening[:c.rest.outputs] {
		if err := r.show(o); err != nil {
			return err
		}
	}
	return r.program(c.rest.program)
}
