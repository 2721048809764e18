package eval

import (
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/kinds"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/growth"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// Builtin is one row of the table that drives calls, help, completion and the reference page.
type Builtin struct {
	Name, Group, Signature, Summary string
	Examples                        []string // whole programs
	Fewest, Most                    int      // arguments
	IsQuestion                      bool     // it ranges over the dice in its first argument
	// Run returns the exact odds. In a real roll each look at an argument throws it, and a roll that Run returns is thrown too.
	Run func(*Call) lazy.Result
	// OfSample answers a question whose first argument is a sample.
	OfSample func(c *Call, seen *dist.Dist) value.Value
	Flow     kinds.Flow
	// Size covers its result, given what covers its arguments; nil if nothing does. Measure may do better for a call that can be made.
	Size    func(arguments []growth.Size) growth.Size
	Measure func(*Call) growth.Size

	function lazy.Function
}

// Link makes a row ready for use, at the place where it will stay.
func (b *Builtin) Link() { b.function.Callee = b }

func (b *Builtin) Describe() string { return "the function " + b.Name }
func (b *Builtin) Usage() string    { return b.Signature }

// Call hands a built-in its arguments. They are evaluated when it asks, and as often as it asks.
type Call struct {
	*Machine
	Builtin *Builtin
	Want    Want

	nodes  []resolve.Node
	scope  *Scope
	values []lazy.Result // in place of nodes, when another built-in makes the call
}

func (m *Machine) callBuiltin(builtin *Builtin, w Want, nodes []resolve.Node, s *Scope, values []lazy.Result) lazy.Result {
	c := &Call{m, builtin, w, nodes, s, values}
	var r lazy.Result
	if !builtin.IsQuestion || nodes == nil {
		r = builtin.Run(c)
	} else if seen := m.Sampled(nodes[0], s, AsTotal, func() { r = builtin.Run(c) }); seen != nil {
		r = lazy.Fixed(builtin.OfSample(c, seen))
	}
	if _, isSmall := r.Small(); isSmall {
		return r
	}
	if m.IsReal && r.Has(lazy.Varies) {
		return m.throwOutcome(r)
	}
	return m.Produced(r)
}

// Len returns the number of arguments.
func (c *Call) Len() int { return max(len(c.nodes), len(c.values)) }

// Node returns an argument as it was written, or nil if another built-in makes the call.
func (c *Call) Node(i int) resolve.Node {
	if c.nodes == nil {
		return nil
	}
	return c.nodes[i]
}

// Arg evaluates an argument, and leaves its dice as they are.
func (c *Call) Arg(i int) lazy.Result {
	if c.nodes == nil {
		return c.RollFields(c.values[i], AsTotal)
	}
	return c.Eval(c.nodes[i], c.scope)
}

// Unrolled is Arg, but leaves the fields of records unrolled. See RollFields.
func (c *Call) Unrolled(i int) lazy.Result {
	if c.nodes == nil {
		return c.values[i]
	}
	return c.Walk(c.nodes[i], c.scope, AsPool)
}

// UnrolledTotal is Total, but leaves the fields of records unrolled.
func (c *Call) UnrolledTotal(i int) lazy.Result {
	if c.nodes == nil {
		return c.values[i].Shallow(c.Budget)
	}
	return c.evalAs(c.nodes[i], c.scope, AsTotal)
}

// Total evaluates an argument, and adds up its dice.
func (c *Call) Total(i int) lazy.Result {
	if c.nodes == nil {
		return c.Arg(i).Total(c.Budget)
	}
	return c.Machine.Total(c.nodes[i], c.scope)
}

// Pool evaluates an argument that must be dice or a list.
func (c *Call) Pool(i int) lazy.Result { return c.RollFields(c.UnrolledPool(i), AsTotal) }

// UnrolledPool is Pool, but leaves the fields of records unrolled.
func (c *Call) UnrolledPool(i int) lazy.Result { return c.NeedPool(i, c.Unrolled(i)) }

// NeedPool returns what an argument has come to, if that is dice or a list.
func (c *Call) NeedPool(i int, r lazy.Result) lazy.Result {
	if !r.Has(lazy.Plural) {
		panic(c.At(i, NotAPool(r, c.Node(i), c.scope)))
	}
	return r
}

// Function evaluates an argument that must be a function.
func (c *Call) Function(i int) lazy.Result {
	r := c.Arg(i)
	if r.Callee() != nil {
		return r
	}
	stopped := c.At(i, fault.Mistakef("%s needs a function here, not %s", c.Builtin.Name, r.Describe()))
	if r.Has(lazy.Callable) {
		panic(stopped.Hintf("give it a left side: x -> x >= 5"))
	}
	panic(stopped.Hintf("write one as x -> x + d6, as in %s", c.Builtin.Examples[0]))
}

// At places a fault on an argument.
func (c *Call) At(i int, stopped *fault.Fault) *fault.Fault {
	if c.nodes != nil {
		stopped.At(resolve.Place(c.nodes[i]))
	}
	return stopped
}

// NewCall returns a call that has yet to be run.
func (m *Machine) NewCall(builtin *Builtin, n *resolve.Call, s *Scope) *Call {
	return &Call{m, builtin, AsPool, n.Arguments, s, nil}
}

// Scope returns what the arguments see.
func (c *Call) Scope() *Scope { return c.scope }

// GrowthOf bounds an argument.
func (c *Call) GrowthOf(i int) growth.Size {
	if c.nodes == nil {
		return c.Arg(i).Growth(c.Budget)
	}
	return c.Growth(c.Machine, c.nodes[i], c.scope)
}
