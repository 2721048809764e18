package anydice

import "strings"

// Resembles reports whether text was meant as AnyDice's, though it may not parse. It was if it opens as
// only AnyDice's statements do, or if a line starts with output or function: before any that only alea has.
func Resembles(text string) bool {
	first := true
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimFunc(line, isBlank)
		if line == "" || line[0] == ':' || line[0] == '%' {
			continue
		}
		word, rest := cutWord(line)
		switch lower := strings.ToLower(word); {
		case lower == "output" && !assignsInAlea(line), lower == "function" && strings.HasPrefix(rest, ":"):
			return true
		case first && opens(word, rest):
			return true
		case line[0] == '#', word == "def", isSmall(rune(line[0])) && assignsInAlea(line):
			return false
		}
		first = false
	}
	return false
}

func assignsInAlea(line string) bool {
	return strings.HasPrefix(strings.TrimLeftFunc(strings.TrimLeftFunc(line, isAlphanumeric), isBlank), "=")
}

// cutWord returns the letters with which a line starts, and the rest without its leading space.
func cutWord(line string) (word, rest string) {
	rest = strings.TrimLeftFunc(line, func(r rune) bool { return isSmall(r) || isCapital(r) })
	return line[:len(line)-len(rest)], strings.TrimLeftFunc(rest, isBlank)
}

func isVariable(word string) bool { return word != "" && strings.TrimFunc(word, isCapital) == "" }

func opens(word, rest string) bool {
	switch second, after := cutWord(rest); word {
	case "":
		return strings.HasPrefix(rest, `\`)
	case "set":
		return strings.HasPrefix(rest, `"`)
	case "loop":
		return second != "" && strings.HasPrefix(after, "over")
	case "if":
		return strings.HasSuffix(rest, " {") && !strings.Contains(rest, "then")
	}
	return isVariable(word) && strings.HasPrefix(rest, ":")
}

// OnlyAssigns returns the variables that a program assigns, if it does nothing else.
func (p *Program) OnlyAssigns() (variables []string) {
	for _, s := range p.body {
		a, assigns := s.(*assignment)
		if !assigns {
			return nil
		}
		variables = append(variables, a.name.text)
	}
	return variables
}
