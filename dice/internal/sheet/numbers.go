package sheet

import (
	"cmp"
	"math/big"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/alea-dice/alea/dice/internal/base/value"
)

// maxCell is the length above which a cell is text, which keeps reading one quick.
const maxCell = 400

// parseNumber reads a number written with that decimal mark: +5, 12%, 3/2, 1½, 1,234.5 or 1.5E+03.
func parseNumber(text string, mark byte) (value.Value, bool) {
	if first, _ := utf8.DecodeRuneInString(text); unicode.IsLetter(first) || len(text) > maxCell {
		return value.Value{}, false
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return value.Int(n), true
	}
	sign, text := cutSign(width.Fold.String(text))
	if last, size := utf8.DecodeLastRuneInString(text); isVulgar(last) {
		text = cmp.Or(strings.TrimSpace(text[:len(text)-size]), "0") + " " + strings.Replace(norm.NFKC.String(string(last)), "⁄", "/", 1)
	}
	if whole, part, _ := strings.Cut(text, " "); isDigits(whole) && len(part) == len("1/2") && part[1] == '/' && part[0] < part[2] {
		first, _ := parseNumber(sign+whole, mark)
		rest, ok := parseNumber(sign+part, mark)
		return value.Add(first, rest), ok
	}
	text, percent := strings.CutSuffix(text, "%")
	plain, ok := plainDecimal(strings.TrimRight(text, " "), mark)
	if over, under, isFraction := strings.Cut(text, "/"); isFraction {
		// A leading zero marks a date, and would be octal to math/big.
		plain, ok = text, isDigits(over) && isDigits(under) && (over == "0" || over[0] != '0') && under[0] != '0'
	}
	if !ok {
		return value.Value{}, false
	}
	number, _ := new(big.Rat).SetString(sign + plain)
	if percent {
		number.Quo(number, big.NewRat(100, 1))
	}
	return value.Rat(number), true
}

func isVulgar(r rune) bool { return '¼' <= r && r <= '¾' || '⅓' <= r && r <= '⅞' }

func cutSign(text string) (sign, rest string) {
	for _, minus := range [...]string{"-", "−", "–"} {
		if rest, found := strings.CutPrefix(text, minus); found {
			return "-", rest
		}
	}
	return "", strings.TrimPrefix(text, "+")
}

// plainDecimal respells an unsigned decimal with a point, and without marks between its thousands.
func plainDecimal(text string, mark byte) (string, bool) {
	exponent := ""
	if e := strings.IndexAny(text, "eE"); e >= 0 {
		sign, digits := cutSign(text[e+1:])
		if !isDigits(digits) || len(digits) > 3 {
			return "", false
		}
		text, exponent = text[:e], "e"+sign+digits
	}
	whole, decimals, hasMark := strings.Cut(text, string(mark))
	if hasMark && whole == "" {
		whole = "0"
	}
	whole, ok := ungrouped(whole)
	return whole + "." + decimals + "0" + exponent, ok && (!hasMark || isDigits(decimals))
}

// ungrouped returns the digits of a whole number, which may be in groups of three.
func ungrouped(text string) (string, bool) {
	if isDigits(text) {
		return text, true
	}
	for _, mark := range [...]string{",", ".", " ", "'", "’"} {
		first, rest, found := strings.Cut(text, mark)
		if !found {
			continue
		}
		for group := range strings.SplitSeq(rest, mark) {
			if len(group) != 3 || !isDigits(group) {
				return "", false
			}
		}
		return strings.ReplaceAll(text, mark, ""), isDigits(first) && len(first) <= 3 && first[0] != '0'
	}
	return "", false
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
