package advice

import (
	"slices"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"golang.org/x/text/unicode/norm"
)

// Undefined guesses what was meant by a name that is not defined. IsDefinedNow says that it has been since the recipe was named.
func Undefined(e *resolve.Global, own, builtins []string, isDefinedNow bool) *fault.Fault {
	name := syntax.Brief(e.Span)
	stopped := fault.Mistakef("%s is not defined", name)
	known, users := slices.Concat(own, builtins), len(own)
	known = append(known, "true", "false")

	text := e.Span.File.Text
	before, after := strings.TrimRight(text[:e.Span.Start], " \t"), text[e.Span.End:]
	letters := strings.TrimRight(name, "0123456789")
	glued := len(letters) > 1 && len(letters) < len(name) && strings.HasSuffix(strings.ToLower(letters), "d")
	dice := strings.IndexAny(name, "0123456789") - 1 // where a die would start, as in nd6kh3
	if dice > 0 && name[dice] != 'd' && name[dice] != 'D' {
		dice = 0
	}
	switch near := source.Suggest(name, known); {
	case name == "_":
		return fault.Mistakef("there is no last result yet").Hintf("_ is the last result that was shown alone")
	case norm.NFKC.String(name) != name:
		return stopped.Hintf("write %s, in ordinary characters", norm.NFKC.String(name))
	case isDefinedNow:
		return fault.Mistakef("%s was not defined when this was named", name).
			Hintf("a name keeps things as they stood: give it again now, or write def to see names as they are when called")
	case strings.HasSuffix(before, "//") && !slices.Contains(known[:users], near):
		return stopped.Hintf("// divides; start a comment with #")
	case strings.HasPrefix(name, "roll") && strings.ContainsAny(name, "0123456789") && before == "":
		return stopped.Hintf("leave a space: roll %s", strings.TrimPrefix(name, "roll"))
	case strings.HasSuffix(before, "-") && (name == "L" || name == "H"):
		return stopped.Hintf("write 4d6dl1 to drop the lowest die, or 4d6dh1 to drop the highest")
	case dice > 0 && slices.Contains(known[:users], name[:dice]):
		return stopped.Hintf("leave a space after a named count: %s %s", name[:dice], name[dice:])
	case glued && near == "":
		return stopped.Hintf("leave a space after a named count: %s %s", letters[:len(letters)-1], name[len(letters)-1:])
	case name[0] == 'd' && slices.Contains(known[:users], name[1:]):
		return stopped.Hintf("leave a space before named sides: d %s", name[1:])
	case slices.Contains(known[:users], near):
		return stopped.Hintf("did you mean %s?", near)
	case len(letters) == 1 && len(name) > 1 && strings.Contains("wWtT", letters):
		return stopped.Hintf("dice are written with d: d%s", name[1:])
	case strings.EqualFold(name, "roll"):
		return stopped.Hintf("roll is lower case, starts a statement and has dice after it: roll 2d6, or roll (-d6)\na name holds the recipe, so write x = d6 and then roll x")
	case syntax.ExplodeCall(name, after) != "":
		return stopped.Hintf("%s", syntax.ExplodeCall(name, after))
	case otherNames(name) != "":
		return stopped.Hintf("write %s", otherNames(name))
	case syntax.ForeignWord(name) != "" && len(name) > 1:
		return stopped.Hintf("%s", syntax.ForeignWord(name))
	case name == "alea" && strings.HasPrefix(after, ">"):
		return stopped.Hintf("leave out the prompt, alea>")
	case near != "" && (len(name) > 3 || strings.EqualFold(name, near)):
		return stopped.Hintf("did you mean %s?", near)
	case strings.HasSuffix(before, ")[") && strings.HasPrefix(after, "]"):
		return stopped.Hintf("a label goes straight after dice or a number: 2d6[%s]", name)
	case strings.HasPrefix(after, "("):
		return stopped.Hintf("define it first: def %s(x) = …", name)
	}
	return stopped.Hintf("define it first, as in %s = 2d6, or write \"%s\" for text", name, name)
}

// otherNames returns what other tools' functions are called here.
func otherNames(name string) string {
	switch strings.ToLower(name) {
	case "avg", "average", "expected", "ev":
		return "mean"
	case "std", "stdev", "stddev", "deviation":
		return "sd"
	case "var":
		return "variance"
	case "prob", "probability", "chance", "pr":
		return "P(condition)"
	case "sorted", "order":
		return "sort, ascending or descending"
	case "corr", "cor":
		return "correlation"
	case "read_csv", "open":
		return `read("file.csv")`
	case "length", "size":
		return "len"
	case "ln":
		return "log"
	case "pow":
		return "a ^ b"
	case "adv":
		return "advantage(d20), or d20 adv"
	case "dis":
		return "disadvantage(d20), or d20 dis"
	case "clear":
		return ":reset to forget all names; Ctrl-L clears the screen"
	case "version":
		return "alea --version"
	case "percentile":
		return "quantile(x, 90%)"
	}
	return ""
}
