package render

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// ratio reads a fraction or a decimal, which is approximate if it starts with "≈".
func ratio(text string) report.Ratio {
	text, approximate := strings.CutPrefix(text, "≈")
	r, _ := new(big.Rat).SetString(text)
	return report.Ratio{Num: r.Num(), Den: r.Denom(), Approximate: approximate}
}

// smoothNumbers generates products of prime powers, as the totals of dice are, sometimes with a large factor.
func smoothNumbers() *rapid.Generator[*big.Int] {
	return rapid.Custom(func(t *rapid.T) *big.Int {
		n := big.NewInt(1)
		for _, base := range rapid.SliceOfN(rapid.SampledFrom([]int64{2, 3, 5, 6, 997, 1009, 1<<61 - 1}), 0, 4).Draw(t, "bases") {
			n.Mul(n, new(big.Int).Exp(big.NewInt(base), big.NewInt(rapid.Int64Range(1, 120).Draw(t, "power")), nil))
		}
		return n
	})
}

func ratios() *rapid.Generator[report.Ratio] {
	return rapid.Custom(func(t *rapid.T) report.Ratio {
		num := smoothNumbers().Draw(t, "num")
		return report.Ratio{Num: num.Add(num, big.NewInt(rapid.Int64Range(-9, 9).Draw(t, "offset"))), Den: smoothNumbers().Draw(t, "den")}
	})
}

func TestChancesAreSpelledHonestly(t *testing.T) {
	for _, test := range []struct{ chance, percent, short, bounded, oneIn string }{
		{"7/12", "58.33%", "58.33%", "58.33%", "1.71"},
		{"1/4", "25.00%", "25%", "25.00%", "4"},
		{"1/1296", "0.077%", "0.077%", "0.08%", "1296"},
		{"1/800", "0.13%", "0.13%", "0.13%", "800"},
		{"0.000999996", "0.10%", "0.10%", "0.10%", "1000"},
		{"1e-779", "1.00e-777%", "1.00e-777%", "<0.01%", "1.00e779"},
		{"0.99996", "99.996%", "99.996%", ">99.99%", "1.00"},
		{"0.999999999", ">99.99%", ">99.99%", ">99.99%", "1.00"},
		{"1", "100%", "100%", "100%", "1"},
		{"≈0.25", "≈25.00%", "≈25.00%", "≈25.00%", "≈4.00"},
		{"≈1", ">99.99%", ">99.99%", ">99.99%", "≈1.00"},
	} {
		p := ratio(test.chance)
		got := [...]string{percent(p, 2), shortPercent(p, 2), boundedPercent(p, 2), oneIn(p)}
		if want := [...]string{test.percent, test.short, test.bounded, test.oneIn}; got != want {
			t.Errorf("%s: got %q, want %q", test.chance, got, want)
		}
	}
	if never, unknown := percent(ratio("0"), 2), percent(ratio("≈0"), 2); never != "0%" || unknown != "<1e-10%" {
		t.Errorf("got %s for never and %s for nearly never", never, unknown)
	}
}

func TestAnApproximateNumberStopsAtTwelveDigits(t *testing.T) {
	for text, want := range map[string]string{
		"≈1.41421356237309504": "1.41421356237", "≈14142135623730.9": "1.41421356237e13", "1/3": "0." + strings.Repeat("3", 20),
	} {
		if got, _ := decimal(ratio(text), 20); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestSlackCostsDigits(t *testing.T) {
	for num, want := range map[int64][3]string{
		123456789012: {"≈0.0012%", "≈81000", "1.23456789e-05"},
		123456:       {"≈1.23e-9%", "≈8.10e10", "1.235e-11"},
		5:            {"<1e-5%", ">1e7", ""},
	} {
		p := report.Ratio{Num: big.NewInt(num), Den: tenTo(16), Approximate: true, Slack: big.NewInt(1)}
		if got := [...]string{percent(p, 2), oneIn(p), csvDecimal(p)}; got != want {
			t.Errorf("%d: got %q, want %q", num, got, want)
		}
	}
}

func TestDecimalsAreWithinHalfOfTheirLastDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := ratios().Draw(t, "ratio")
		text, exact := decimal(r, rapid.IntRange(1, 25).Draw(t, "places"))
		digits, exponent, hasExponent := strings.Cut(text, "e")
		_, places, _ := strings.Cut(digits, ".")
		half := "0." + strings.Repeat("0", len(places)) + "5"
		if hasExponent {
			half += "e" + exponent
		}
		shown, _ := new(big.Rat).SetString(text)
		allowed, _ := new(big.Rat).SetString(half)
		miss := shown.Sub(shown, new(big.Rat).SetFrac(r.Num, r.Den))
		if miss.Abs(miss).Cmp(allowed) > 0 || exact && miss.Sign() != 0 || text == "0" && r.Num.Sign() != 0 {
			t.Fatalf("got %s, exact %v", text, exact)
		}
	})
}

func TestNearestFloatAgreesWithRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := ratios().Draw(t, "ratio")
		want, _ := new(big.Rat).SetFrac(r.Num, r.Den).Float64()
		fits := !math.IsInf(want, 0) && (want != 0 || r.Num.Sign() == 0)
		if got, ok := nearestFloat(r); ok != fits || ok && got != want {
			t.Fatalf("got %g, %v, want %g", got, ok, want)
		}
	})
}

func TestReducerAgreesWithRat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shared := smoothNumbers().Draw(t, "shared")
		total := new(big.Int).Mul(shared, smoothNumbers().Draw(t, "rest"))
		lowest := newReducer(budget.Unlimited(), total)
		for _, factor := range rapid.SliceOfN(smoothNumbers(), 1, 3).Draw(t, "factors") {
			weight := new(big.Int).Mul(shared, factor)
			weight.Mod(weight, new(big.Int).Add(total, shared))
			if got, want := string(lowest.appendFraction(nil, weight)), new(big.Rat).SetFrac(weight, total).RatString(); got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
		}
	})
}
