package value

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/source"
)

// String spells v as a program would: text in quotes, lists in brackets, records in braces. An
// approximate number is marked and has twelve digits, or as many as are proven.
func (v Value) String() string {
	var out strings.Builder
	v.spell(&out, math.MaxInt)
	return out.String()
}

// Brief is String cut to a length that suits a message.
func (v Value) Brief() string {
	const length = 40
	var out strings.Builder
	v.spell(&out, 4*length)
	return source.Shorten(out.String(), length)
}

// Plain is String, but text stands without quotes.
func (v Value) Plain() string {
	if v.Kind() == TextKind {
		return v.Text()
	}
	return v.String()
}

func (v Value) spell(out *strings.Builder, enough int) {
	switch v.Kind() {
	case IntKind:
		out.WriteString(strconv.FormatInt(v.n, 10))
	case BoolKind:
		out.WriteString(strconv.FormatBool(v.n == 1))
	case RatKind:
		out.WriteString(v.box.rat.RatString())
	case ApproxKind:
		if v.IsEstimate() {
			low, high := v.Interval()
			out.WriteString(SpellEstimate(v.box.rat, low, high, ""))
		} else {
			out.WriteString("≈" + v.approximateDigits())
		}
	case OpenKind:
		out.WriteString("…")
	case TextKind:
		if v.IsSource() {
			out.WriteString(v.Text())
		} else {
			out.WriteString(`"` + v.Text() + `"`)
		}
	default:
		brackets := "[]"
		if v.Kind() == RecordKind {
			brackets = "{}"
		}
		out.WriteByte(brackets[0])
		for i, item := range v.box.items {
			if out.Len() > enough {
				break
			}
			if i > 0 {
				out.WriteString(", ")
			}
			if v.Kind() == RecordKind {
				out.WriteString(v.box.fields.names[i] + ": ")
			}
			item.spell(out, enough)
		}
		out.WriteByte(brackets[1])
	}
}

func (v Value) approximateDigits() string {
	if v.IsNearZero(12) {
		return "0"
	}
	// Float.Text takes quadratic time in the exponent, so a far one is taken out first.
	r, digits := v.box.rat, 12
	for digits > 1 && !v.Holds(digits) {
		digits--
	}
	exponent := int64((Log2(r.Num()) - Log2(r.Denom())) / math.Log2(10))
	if magnitude(exponent) < 100 {
		return toFloat(r).Text('g', digits)
	}
	scale := new(big.Float).SetPrec(workingBits).SetInt(
		new(big.Int).Exp(big.NewInt(10), new(big.Int).SetUint64(magnitude(exponent)), nil))
	near := toFloat(r)
	if exponent > 0 {
		near.Quo(near, scale)
	} else {
		near.Mul(near, scale)
	}
	leading, rest, _ := strings.Cut(near.Text('e', digits-1), "e")
	adjust, _ := strconv.ParseInt(rest, 10, 64)
	if exponent += adjust; exponent > 0 {
		return leading + "e+" + strconv.FormatInt(exponent, 10)
	}
	return leading + "e" + strconv.FormatInt(exponent, 10)
}

// Describe names v for a message: "the number 3".
func (v Value) Describe() string {
	switch v.Kind() {
	case BoolKind:
		return v.String()
	case OpenKind:
		return "an unbounded number"
	case TextKind:
		if v.IsRank() {
			return "the rank " + v.Brief()
		}
		if v.isTextCell() {
			return "the text " + v.Brief() + " (" + v.box.text.cell.String() + ")"
		}
		return "the text " + v.Brief()
	case RecordKind:
		return "the record " + v.Brief()
	case ListKind:
		return "the list " + v.Brief()
	case PoolKind:
		return "the dice " + v.Brief()
	}
	return "the number " + v.Brief()
}
