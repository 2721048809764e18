package notation

import (
	"math/big"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/advice"
	"github.com/alea-dice/alea/dice/internal/lang/eval"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/dist"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// die is a die before any reroll: numbered from 1 to sides, or with faces of its own.
type die struct {
	sides int
	faces []face
	scope *eval.Scope
}

// face is a fixed value, or a record whose fields are to be rolled, or else an expression to roll.
type face struct {
	given  lazy.Result
	roll   resolve.Node
	weight *big.Int
}

var bigOne = big.NewInt(1)

// dieOf evaluates the sides or faces. If they depend on something open, it returns that instead.
func (m Pools) dieOf(n *resolve.Dice, s *eval.Scope) (d die, unknown value.Value) {
	if name := n.SpacedFate; name != "" && (n.FateIsLocal || s.Names().Lookup(name) != nil) {
		panic(fault.Mistakef("d %s could be a Fate die, or a die with %[1]s sides", name).Hintf("write d(%s) for that many sides, or dF for a Fate die", name))
	}
	if n.Sides == nil {
		return m.ownFaces(n, s)
	}
	if n.Paired {
		return m.pairedFaces(n, s)
	}
	written := m.Walk(n.Sides, s, eval.AsPool)
	if mostDice(written) > 1 && (advice.IsSifted(n.Sides, s.Advised()) || m.Kinds().MayBeCards(n.Sides)) {
		panic(advice.CardsAsSides(n.Sides))
	}
	if list, ok := written.Form().(*lazy.List); ok && written.Has(lazy.Unrolled) && !written.Has(lazy.Varies) {
		for _, item := range list.Items {
			d.faces = append(d.faces, face{given: item, weight: bigOne})
		}
		return d, unknown
	}
	sides := m.NeedFixed(m.AddUp(written, n.Sides), n.Sides, "the number of sides", "write let s = %s in d s to roll the sides first, or d{%[1]s} for one die that falls like it")
	switch {
	case sides.Kind() == value.OpenKind:
		return d, sides
	case sides.Kind() == value.ListKind && sides.Width() == 0:
		panic(fault.Mistakef("this list is empty, and a die needs at least one face").At(resolve.Place(n.Sides)).Hintf("a range runs upwards, as in 1..6"))
	case sides.Kind() == value.ListKind:
		for _, v := range sides.Items() {
			d.faces = append(d.faces, face{given: lazy.Fixed(v), weight: bigOne})
		}
		return d, unknown
	case !sides.IsWhole() || value.Order(sides, value.Int(0)) <= 0:
		value.NeedNoCell(sides)
		panic(fault.Mistakef("a die has a whole number of sides, 1 or more, not %s", sides.Brief()).At(resolve.Place(n.Sides)).
			Hintf("write d6, d%% for 1 to 100, or d{0, 1.5} for faces of your own"))
	}
	d.sides, _ = lazy.Count(sides, "the number of sides")
	return d, unknown
}

const rollFirst = "roll it first: let x = %s in d{…}"

func (m Pools) ownFaces(n *resolve.Dice, s *eval.Scope) (d die, unknown value.Value) {
	d.scope = s
	var shares []*big.Rat
	for _, entry := range n.Faces {
		weight := m.weightOf(entry, s)
		if weight.IsOpen() {
			return d, weight
		}
		share := weight.Rat()
		if share.Sign() == 0 {
			continue
		}
		if !resolve.IsSpliced(entry.Value) {
			d.faces = append(d.faces, face{roll: entry.Value})
			shares = append(shares, share)
			continue
		}
		numbers := m.FixedPart(entry.Value, s, "a range of faces", rollFirst)
		if numbers.IsOpen() {
			return d, numbers
		}
		for _, v := range numbers.Items() {
			m.Budget.Charge(50)
			d.faces = append(d.faces, face{given: lazy.Fixed(v)})
			shares = append(shares, share)
		}
	}
	d.setWeights(shares)
	return d, unknown
}

// pairedFaces evaluates the loop of d{face: weight for …}.
func (m Pools) pairedFaces(n *resolve.Dice, s *eval.Scope) (d die, unknown value.Value) {
	pairs := m.FixedPart(n.Sides, s, "each face and weight of a loop", "roll first, as in let x = d6 in d{%s}")
	if pairs.IsOpen() {
		return d, pairs.Blur()
	}
	var shares []*big.Rat
	for _, pair := range pairs.Items() {
		m.Budget.Charge(100)
		if share := checkedWeight(pair.Items()[1], n.Sides).Rat(); share.Sign() > 0 {
			d.faces, shares = append(d.faces, face{given: lazy.Fixed(pair.Items()[0])}), append(shares, share)
		}
	}
	d.setWeights(shares)
	return d, unknown
}

func (m Pools) weightOf(entry resolve.Face, s *eval.Scope) value.Value {
	if entry.Weight == nil {
		return value.Int(1)
	}
	return checkedWeight(m.FixedPart(entry.Weight, s, "a weight", rollFirst), entry.Weight)
}

func checkedWeight(weight value.Value, n resolve.Node) value.Value {
	if !weight.IsOpen() && (!weight.IsExact() || weight.Rat().Sign() < 0) {
		value.NeedNoCell(weight)
		panic(fault.Mistakef("a weight is an exact number, 0 or more, not %s", weight.Brief()).At(resolve.Place(n)).
			Hintf("write face: weight, as in d{0: 4, 1: 2}"))
	}
	return weight
}

// setWeights gives the faces whole weights in proportion to their shares.
func (d die) setWeights(shares []*big.Rat) {
	if len(shares) == 0 {
		panic(fault.Mistakef("this die has no face that can come up").Hintf("give it one with a weight above 0; a range runs upwards, as in 1..6"))
	}
	common := bigOne
	for _, share := range shares {
		if !share.IsInt() {
			common = lazy.LCM(common, share.Denom())
		}
	}
	for i, share := range shares {
		d.faces[i].weight = share.Num()
		if common != bigOne {
			d.faces[i].weight = new(big.Int).Mul(new(big.Int).Quo(common, share.Denom()), share.Num())
		}
	}
}

// faces returns the distribution of one throw.
func (m Pools) faces(d die) *dist.Dist {
	if d.sides > 0 {
		if known := m.FairDice[d.sides]; known != nil {
			return known
		}
		return eval.Put(&m.FairDice, d.sides, dist.Uniform(m.Budget, 1, int64(d.sides)))
	}
	if len(d.faces) == 1 && d.faces[0].roll != nil {
		return m.Total(d.faces[0].roll, d.scope).Table(m.Budget)
	}
	mixer := dist.NewMixer(m.Budget)
	for _, f := range d.faces {
		if v, ok := f.given.Value(); ok && f.roll == nil {
			mixer.AddValue(f.weight, v)
		} else {
			mixer.Add(f.weight, m.rollFace(f, d.scope).Table(m.Budget))
		}
	}
	return mixer.Dist(true)
}

func (m Pools) rollFace(f face, s *eval.Scope) lazy.Result {
	if f.roll == nil {
		return m.OutcomeOf(f.given, eval.AsTotal)
	}
	return m.Total(f.roll, s)
}
