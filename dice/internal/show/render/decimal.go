package render

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Decimals come from leading bits, or where those could mislead, from one exact division.
// Its quotient is short, so it takes linear time, unlike reducing or printing the
// fraction. Halves round away from zero.

// Numbers outside this range of powers of ten are written with an exponent.
const (
	leastPlainExponent    = -4
	greatestPlainExponent = 14
)

func tenTo(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// scaled returns the digits of |r| × 10^places, rounded, and whether nothing was lost.
func scaled(r report.Ratio, places int) (digits string, exact bool) {
	// Below the first bound an estimate is out by far less than the second.
	const mostEstimated, doubt, mostPlaces = 1e9, 1e-4, 100
	if estimate := math.Abs(r.Float()) * math.Pow10(places); estimate < mostEstimated && places < mostPlaces &&
		math.Abs(2*estimate-math.Round(2*estimate)) > doubt {
		return strconv.Itoa(int(math.Round(estimate))), false
	}
	num, den := new(big.Int).Abs(r.Num), r.Den
	if places >= 0 {
		num.Mul(num, tenTo(places))
	} else {
		den = new(big.Int).Mul(den, tenTo(-places))
	}
	quotient, rest := num.QuoRem(num, den, new(big.Int))
	exact = rest.Sign() == 0 && !r.Approximate
	if rest.Lsh(rest, 1).Cmp(den) >= 0 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient.String(), exact
}

// significant returns the first n digits of r ≠ 0, rounded, and the power of ten of the first.
func significant(r report.Ratio, n int) (digits string, exponent int) {
	const safelyLow = 1e-6
	exponent = int(math.Floor((value.Log2(r.Num)-value.Log2(r.Den))*math.Log10(2) - safelyLow))
	for ; ; exponent++ {
		digits, _ = scaled(r, n-1-exponent)
		if len(digits) <= n {
			return digits, exponent
		}
	}
}

func sign(r report.Ratio) string {
	if r.Num.Sign() < 0 {
		return "-"
	}
	return ""
}

func fixed(r report.Ratio, places int) (text string, exact bool) {
	digits, exact := scaled(r, places)
	if places == 0 {
		return sign(r) + digits, exact
	}
	digits = strings.Repeat("0", max(places+1-len(digits), 0)) + digits
	point := len(digits) - places
	return sign(r) + digits[:point] + "." + digits[point:], exact
}

func scientific(r report.Ratio, n int) string {
	if r.Approximate {
		n = min(n, r.Digits())
	}
	digits, exponent := significant(r, max(n, 2))
	return sign(r) + digits[:1] + "." + digits[1:] + "e" + strconv.Itoa(exponent)
}

// decimal spells r to that many places, or to more if that would leave it one significant digit.
func decimal(r report.Ratio, places int) (text string, exact bool) {
	if r.Num.Sign() == 0 {
		return "0", !r.Approximate
	}
	_, exponent := significant(r, 2)
	if exponent < leastPlainExponent || exponent > greatestPlainExponent ||
		r.Approximate && exponent >= r.Digits() {
		return scientific(r, places+1), false
	}
	places = max(places, 1-exponent)
	if r.Approximate {
		places = min(places, r.Digits()-1-exponent)
	}
	return fixed(r, places)
}

// tidy drops the zeros that end an exact decimal.
func tidy(text string, exact bool) string {
	if exact && strings.Contains(text, ".") {
		return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// mark returns the sign that an approximate number carries.
func mark(r report.Ratio) string {
	if r.Approximate {
		return "≈"
	}
	return ""
}

// isBlurred reports whether a chance is so near its slack that its digits are unknown.
func isBlurred(p report.Ratio) bool { return p.Approximate && p.Digits() < 3 }

func hundredfold(r report.Ratio) report.Ratio {
	hundred := big.NewInt(100)
	r.Num = new(big.Int).Mul(r.Num, hundred)
	if r.Slack != nil {
		r.Slack = new(big.Int).Mul(r.Slack, hundred)
	}
	return r
}

// percentage spells a chance without its mark or unit. It is 0 or 100 only if the chance is.
func percentage(p report.Ratio, places int) (text string, exact bool) {
	switch {
	case p.Num.Sign() == 0 && p.Approximate:
		return "<1e-10", false
	case isBlurred(p) && p.Float() > 5e-8:
		return "<0.001", false
	case isBlurred(p):
		return "<1e-5", false
	case p.Num.Cmp(p.Den) == 0 && !p.Approximate:
		return "100", true
	}
	p = hundredfold(p)
	const extraPlaces = 2
	for extra := range extraPlaces + 1 {
		text, exact = decimal(p, places+extra)
		if !strings.HasPrefix(text, "100.") {
			return text, exact
		}
	}
	return ">99." + strings.Repeat("9", min(places, p.Digits()-3)), false
}

// percent keeps its trailing zeros, to line up in a column.
func percent(p report.Ratio, places int) string {
	if p.IsSampled() {
		return spellShare(p)
	}
	text, _ := percentage(p, places)
	return markPercent(p, text)
}

// shortPercent is for a chance that stands alone: 25%, not 25.00%.
func shortPercent(p report.Ratio, places int) string {
	if p.IsSampled() {
		return spellShare(p)
	}
	return markPercent(p, tidy(percentage(p, places)))
}

func markPercent(p report.Ratio, text string) string {
	if text[0] == '<' || text[0] == '>' {
		return text + "%"
	}
	return mark(p) + text + "%"
}

// boundedPercent has a fixed number of places, for tables too dense for exponents.
func boundedPercent(p report.Ratio, places int) string {
	if p.IsSampled() {
		return spellShare(p)
	}
	if p.Approximate {
		places = min(places, report.ApproximateDigits/2)
	} else if p.Num.Sign() == 0 || p.Num.Cmp(p.Den) == 0 {
		return percent(p, places)
	}
	p = hundredfold(p)
	switch text, _ := fixed(p, places); {
	case strings.HasPrefix(text, "100"):
		return ">99." + strings.Repeat("9", places) + "%"
	case strings.Trim(text, "0.") == "":
		return "<" + text[:len(text)-1] + "1%"
	default:
		return mark(p) + text + "%"
	}
}

// oneIn spells the N of "1 in N" for a chance above zero.
func oneIn(p report.Ratio) string {
	const digits, longestPlain = 3, 9
	if isBlurred(p) {
		return ">1e7"
	}
	n := p.Inverse()
	_, exponent := significant(n, digits)
	if exponent >= longestPlain {
		return mark(p) + scientific(n, digits)
	}
	return mark(p) + tidy(fixed(n, max(digits-1-exponent, 0)))
}

// nearestFloat returns r correctly rounded, or false if it is too large or too small for a float.
func nearestFloat(r report.Ratio) (float64, bool) {
	const exactBits, quotientBits, beyondFloats = 53, 66, 1100
	size := r.Num.BitLen() - r.Den.BitLen()
	switch {
	case r.Num.Sign() == 0:
		return 0, true
	case r.Num.BitLen() <= exactBits && r.Den.BitLen() <= exactBits:
		return float64(r.Num.Int64()) / float64(r.Den.Int64()), true
	case size > beyondFloats || size < -beyondFloats:
		return 0, false
	}
	num, den, shift := new(big.Int).Abs(r.Num), r.Den, quotientBits-size
	if shift >= 0 {
		num.Lsh(num, uint(shift))
	} else {
		den = new(big.Int).Lsh(den, uint(-shift))
	}
	// A last bit stands for whatever the division leaves, so that the one rounding below is right.
	if _, rest := num.QuoRem(num, den, new(big.Int)); rest.Sign() != 0 {
		num.SetBit(num, 0, 1)
	}
	quotient := new(big.Float).SetInt(num)
	f, _ := quotient.SetMantExp(quotient, -shift).Float64()
	return float64(r.Num.Sign()) * f, f != 0 && !math.IsInf(f, 0)
}

// machineDecimal spells r for JSON and CSV, or returns false if a float cannot hold it or no digit is known.
func machineDecimal(r report.Ratio) (string, bool) {
	const leastNormal = 0x1p-1022 // below it a float loses digits
	f, ok := nearestFloat(r)
	switch size := math.Abs(f); {
	case !ok || size > 0 && size < leastNormal || r.Approximate && r.Digits() < 1:
		return "", false
	case r.Approximate:
		return strconv.FormatFloat(f, 'g', r.Digits(), 64), true
	case size >= 1 && size < 1e15:
		return strconv.FormatFloat(f, 'f', -1, 64), true
	}
	return strconv.FormatFloat(f, 'g', -1, 64), true
}
