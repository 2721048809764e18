package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
)

// Required returns how many parameters have no default. They come first.
func (f *Lambda) Required() int {
	n := len(f.Parameters)
	for n > 0 && f.Parameters[n-1].Default != nil {
		n--
	}
	return n
}

// PlaceOf returns -1 unless a parameter has that name.
func (f *Lambda) PlaceOf(name string) int {
	return slices.IndexFunc(f.Parameters, func(p Parameter) bool { return p.Name == name })
}

// Describe names the function for a message.
func (f *Lambda) Describe() string {
	if f.Def == "" {
		return "a function"
	}
	return "the function " + f.Def
}

// Usage spells a call of it.
func (f *Lambda) Usage() string {
	names := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		names[i] = p.Name
		if p.Let {
			names[i] = "let " + p.Name
		}
		if p.Default != nil {
			names[i] += " = " + Brief(p.Default)
		}
	}
	return cmp.Or(f.Def, "f") + "(" + strings.Join(names, ", ") + ")"
}

// WrongCount refuses a call with too few or too many arguments.
func WrongCount(function, usage string, given int) *fault.Fault {
	noun := "arguments"
	if given == 1 {
		noun = "argument"
	}
	return fault.Mistakef("%s is given %d %s", function, given, noun).Hintf("it is called as %s", usage)
}

// Arrange returns a call's argument for each parameter, or nil for one that is to take its default.
func (f *Lambda) Arrange(n *Call) ([]Node, *fault.Fault) {
	if n.Named == nil && len(n.Arguments) == len(f.Parameters) {
		return n.Arguments, nil
	}
	positional := len(n.Arguments) - len(n.Named)
	if positional > len(f.Parameters) || n.Named == nil && positional < f.Required() {
		return nil, WrongCount(f.Describe(), f.Usage(), len(n.Arguments))
	}
	arguments := make([]Node, len(f.Parameters))
	copy(arguments, n.Arguments[:positional])
	for i, key := range n.Named {
		place := f.PlaceOf(key.Name)
		switch {
		case place < 0:
			return nil, f.noSuchParameter(key.Name).At(key.Span)
		case place < positional:
			return nil, fault.Mistakef("%s is given twice: by its place, and by its name", key.Name).At(key.Span).Hintf("it is called as %s", f.Usage())
		}
		arguments[place] = n.Arguments[positional+i]
	}
	if missing := slices.Index(arguments[:f.Required()], nil); missing >= 0 {
		return nil, fault.Mistakef("%s is given no %s", f.Describe(), f.Parameters[missing].Name).Hintf("it is called as %s", f.Usage())
	}
	return arguments, nil
}

func (f *Lambda) noSuchParameter(name string) *fault.Fault {
	names := make([]string, len(f.Parameters))
	for i, p := range f.Parameters {
		names[i] = p.Name
	}
	stopped := fault.Mistakef("%s has no parameter %s", f.Describe(), name)
	if near := source.Suggest(name, names); near != "" {
		return stopped.Hintf("did you mean %s?", near)
	}
	return stopped.Hintf("it is called as %s", f.Usage())
}

// Standing returns a use of a new variable, to stand where a node is written.
func Standing(n Node) *Local {
	const aboveAllWritten = 1 << 20
	return Using(&Variable{Name: Brief(n), IsRead: true, Level: aboveAllWritten + int(lastID.Add(1)%(1<<30))}, n)
}

// Calling returns a function of so many parameters that only passes them to another.
func Calling(function Node, parameters int) *Lambda {
	f, call := &Lambda{}, &Call{Function: function}
	var variables []*Variable
	for range parameters {
		argument := Standing(function)
		variables, call.Arguments = append(variables, argument.Variable), append(call.Arguments, argument)
		f.Parameters = append(f.Parameters, Parameter{Variable: argument.Variable})
	}
	call.Facts = Made(function, slices.Insert(slices.Clone(call.Arguments), 0, function))
	call.HasCall = true
	f.Facts, f.Body = Made(function, []Node{call}, variables...), call
	return f
}
