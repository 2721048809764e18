package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/sheet"
	"github.com/alea-dice/alea/dice/internal/show/report"
	"golang.org/x/text/unicode/norm"
)

// Control is how the value of an input is best asked for.
type Control string

const (
	Field   Control = "field"
	TickBox Control = "tickbox"
	Slider  Control = "slider"
	Menu    Control = "menu"
)

// Input is what an input statement asks for, with each value as a user would give it.
type Input struct {
	Name, Label    string
	Control        Control
	Value, Default string
	Choices        []string
}

// User gives the values of inputs.
type User struct {
	Given map[string]string
	// Moved has what controls are set to, which counts before all else.
	Moved map[string]string
	// Asked, unless nil, is told of each input, even if its value is then refused.
	Asked func(Input)
	// IsInScript is set while a file is run. Its inputs take what has been assigned outside it.
	IsInScript bool
}

// asking is an input statement under way.
type asking struct {
	*showing
	Input
	written *syntax.Input
	choices []value.Value // as they are known
}

// choose returns the assignment that an input comes to, and its value.
func (in *Interpreter) choose(m *eval.Machine, written *syntax.Input) (*syntax.Assignment, *report.Setting) {
	a := &asking{showing: &showing{Machine: m, Show: resolve.Items(written.Listing(), in.names)}, written: written}
	if slices.Contains(a.Globals, lastResult) {
		panic(fault.Mistakef("an input cannot use _").Hintf("give that result a name first"))
	}
	scope := in.names.Scope(a.Program)
	m.Begin(scope, a.Loops, a.Expressions()...)
	a.Name, a.Label = written.Name, a.spell(a.Title, cell{scope: scope})
	a.survey(scope)

	given, isGiven := in.givenFor(a)
	if a.Value = a.Default; isGiven {
		a.Value = strings.TrimSpace(norm.NFC.String(given))
	}
	if in.User.Asked != nil {
		defer func() { in.User.Asked(a.Input) }()
	}
	// Where choices follow another input, a change to that may leave behind the default, or a control.
	isChanged := len(in.User.Moved) > 0 || !isGiven && len(in.User.Given)+len(in.assigned) > 0
	e, setting := a.accept(isChanged && len(in.inputsOf(a.Globals)) > 0)
	setting.Name, setting.Label = a.Name, a.Label
	switch {
	case a.Value == a.Default:
		return written.Giving(e, written.Value.Span().Text()), &setting
	case a.Control == Field:
		return written.Giving(e, e.Span().Text()), &setting
	case a.Control != Menu:
		return written.Giving(e, a.Value), &setting
	}
	return written.Giving(e, quotedName(a.Value)), &setting
}

// scriptInput is an input of one script.
type scriptInput struct{ file, name string }

func (in *Interpreter) givenFor(a *asking) (given string, isGiven bool) {
	if given, isGiven = in.User.Moved[a.Name]; isGiven {
		return given, true
	}
	if key := (scriptInput{a.written.Span().File.Name, a.Name}); in.User.IsInScript {
		if d := in.names.Lookup(a.Name); d != nil && d.IsTyped && d.Input == nil && !d.IsFunction() {
			eval.Put(&in.assigned, key, a.assigned(d))
		}
		if given, isGiven = in.assigned[key]; isGiven {
			return given, true
		}
	}
	given, isGiven = in.User.Given[a.Name]
	return given, isGiven
}

func quotedName(name string) string {
	if strings.Contains(name, `"`) {
		return "'" + name + "'"
	}
	return `"` + name + `"`
}

// assigned spells what a name stands for.
func (a *asking) assigned(d *eval.Definition) string {
	r := a.Evaluate(d)
	if v, isFixed := r.Value(); isFixed && v.Kind() != value.PoolKind {
		return nameOf(report.KnownAs(v))
	} else if v, isRecord := a.AsWritten(r); isRecord {
		return nameOf(report.KnownAs(v))
	}
	return syntax.OneLine(resolve.Place(d.Root))
}

// nameOf spells a number as a decimal if that is short and exact.
func nameOf(v value.Value) string {
	if v.Kind() == value.RatKind {
		if places, isExact := v.Rat().FloatPrec(); isExact && places <= 6 {
			return v.Rat().FloatString(places)
		}
	}
	return v.Plain()
}

func (a *asking) valuesOf(loop resolve.Clause, scope *eval.Scope) (values []value.Value) {
	for _, element := range a.StatementElements(loop, scope) {
		a.Budget.Charge(500)
		values = append(values, a.Setting(element))
	}
	return values
}

// survey finds the default, the choices and the control.
func (a *asking) survey(scope *eval.Scope) {
	defaults, place := a.valuesOf(a.Loops[0], scope), a.written.Value.Span()
	if len(defaults) != 1 {
		panic(fault.Mistakef("an input has one default").At(place).Hintf("write input %s = 1 in %s", a.Name, syntax.Brief(place)))
	}
	if a.Default = nameOf(report.KnownAs(defaults[0])); a.written.Choices != nil {
		a.surveyChoices(defaults[0], scope)
		return
	}
	rolled := a.Walk(a.Loops[0].List.(*resolve.List).Elements[0], scope, eval.AsTotal)
	switch {
	case defaults[0].Kind() == value.BoolKind:
		a.Control = TickBox
	case defaults[0].IsNumber() || rolled.Has(lazy.Varies) && !rolled.IsList():
		a.Control = Field
	default:
		panic(fault.Mistakef("an input without choices is a number, dice, true or false, not %s", defaults[0].Describe()).At(place).
			Hintf(`list its choices: input %s = "axe" in ["axe", "maul"]`, a.Name))
	}
}

func (a *asking) surveyChoices(fallback value.Value, scope *eval.Scope) {
	place := a.written.Choices.Span()
	if list := a.Walk(a.Loops[1].List, scope, eval.AsTotal); !list.IsList() {
		panic(fault.Mistakef("the choices of an input are a list, not %s", list.Describe()).At(place).Hintf("write in 1..20, or in [d6, d8]"))
	} else if items, _ := list.Items(); len(items) > maxResults {
		panic(fault.New(fault.Limit, "this input has more choices than the limit of 10,000").At(place).Hintf("take steps, as in range(0, 50000, 100), or leave the choices out"))
	}
	values := a.valuesOf(a.Loops[1], scope)
	if len(values) == 0 {
		panic(fault.Mistakef("this input has no choices").At(place).Hintf("a range runs upwards, as in 1..6"))
	}
	a.choices, a.Control = report.KnownAmong(values), Slider
	seen := map[string]int{}
	for i, known := range a.choices {
		name := nameOf(known)
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		if !known.IsNumber() || known.Kind() == value.BoolKind || values[i] != known || i > 0 && value.Order(known, a.choices[i-1]) <= 0 {
			a.Control = Menu
		}
		a.Choices = append(a.Choices, name)
	}
	if at := slices.IndexFunc(values, func(v value.Value) bool { return v.Kind() == value.RecordKind && value.Order(v, fallback) == 0 }); at >= 0 {
		a.Default = a.Choices[at]
	} else if at := a.placeOf(a.Default); at >= 0 {
		a.Default = a.Choices[at]
	}
}

// placeOf returns the choice that some text means, or -1.
func (a *asking) placeOf(text string) int {
	if at := slices.Index(a.Choices, text); at >= 0 {
		return at
	}
	loosely := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, " ", "")) }
	number, isNumber := sheet.Number(text)
	found := -1
	for i, choice := range a.choices {
		if isNumber && choice.IsExact() && value.Order(choice, number) == 0 || loosely(a.Choices[i]) == loosely(text) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// nearest returns the choice for a value that is none any more.
func (a *asking) nearest() int {
	number, isNumber := sheet.Number(a.Value)
	if !isNumber || a.Control != Slider {
		return max(a.placeOf(a.Default), 0)
	}
	above, _ := slices.BinarySearchFunc(a.choices, number, value.Order)
	return min(above, len(a.choices)-1)
}

var truthWords = map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}

// accept returns the expression for the value, and spells that as the input does.
func (a *asking) accept(mayGiveWay bool) (syntax.Expr, report.Setting) {
	refusal := fault.Mistakef("%s cannot be %s", a.Name, cmp.Or(source.Shorten(a.Value, 60), "empty")).At(a.written.Span())
	switch a.Control {
	case TickBox:
		truth, isTruth := truthWords[strings.ToLower(a.Value)]
		if !isTruth {
			panic(refusal.Hintf("give true or false"))
		}
		a.Value = strconv.FormatBool(truth)
		statements, _ := syntax.Parse(&source.File{Text: a.Value})
		return statements[0].(*syntax.Show).Items[0].Value, report.Setting{Value: value.Bool(truth), Known: value.Bool(truth)}
	case Field:
		e := a.written.Value
		if a.Value != a.Default {
			if e = sheet.Formula(a.Value); e == nil {
				panic(refusal.Hintf("give a number or dice, such as 3, 2.5 or 2d6 + 1"))
			}
			e.Span().File.Name = "the value of " + a.Name
		}
		v, isNumber := sheet.Number(a.Value)
		if !isNumber {
			v = value.Source(a.Value)
		}
		return e, report.Setting{Value: v, Known: v}
	}
	place := a.placeOf(a.Value)
	if place < 0 && !mayGiveWay {
		panic(refusal.Hintf("its choices are %s", SpellChoices(a.Choices)))
	} else if place < 0 {
		place = a.nearest()
	}
	known := a.choices[place]
	if a.Value = a.Choices[place]; nameOf(known) != a.Value || known.Kind() >= value.ListKind {
		known = value.Text(a.Value)
	}
	return a.written.Choice(place), report.Setting{Value: known, Known: known}
}

// SpellChoices lists some, or gives the ends of a run of whole numbers.
func SpellChoices(choices []string) string {
	const most = 30
	first, err := strconv.Atoi(choices[0])
	isRun := err == nil && len(choices) > 2
	for i, choice := range choices {
		isRun = isRun && choice == strconv.Itoa(first+i)
	}
	if slices.ContainsFunc(choices, func(choice string) bool { return strings.Contains(choice, ",") }) {
		choices = slices.Clone(choices)
		for i, choice := range choices {
			choices[i] = quotedName(choice)
		}
	}
	switch last := len(choices) - 1; {
	case isRun:
		return choices[0] + " to " + choices[last]
	case last >= most:
		return fmt.Sprintf("%s, … %s (%d in all)", strings.Join(choices[:most-1], ", "), choices[last], len(choices))
	}
	return source.OneOf(choices)
}

// inputsOf returns those that some names lead to.
func (in *Interpreter) inputsOf(names []string) (inputs []report.Setting) {
	if in.asked == nil {
		return nil
	}
	for _, d := range in.names.Reachable(names, true) {
		if d.Input != nil { // the latest of one name stands for all
			inputs = append(slices.DeleteFunc(inputs, func(earlier report.Setting) bool { return earlier.Name == d.Name }), *d.Input)
		}
	}
	slices.SortFunc(inputs, func(a, b report.Setting) int { return slices.Index(in.asked, a.Name) - slices.Index(in.asked, b.Name) })
	return inputs
}
