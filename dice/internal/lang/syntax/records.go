package syntax

import (
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// keyAt reports whether a word and a colon stand at an offset, as before a field's value or a named argument.
func (p *parser) keyAt(at int) bool {
	word := p.wordAt(at)
	_, colon := p.is(p.onLine(at+len(word)), ":")
	return word != "" && colon
}

// key reads what keyAt found, and refuses a word that is among those seen.
func (p *parser) key(at int, seen map[string]bool) Key {
	word := p.wordAt(at)
	key := Key{normalized(word), p.span(at, at+len(word))}
	if seen[key.Name] {
		panic(p.mistake(at, key.Span.End, "%s is given twice", Brief(key.Span)).Hintf("remove one of them"))
	}
	seen[key.Name] = true
	p.take(p.onLine(key.Span.End), ":")
	return key
}

// braces = record | group
func (p *parser) braces(open int) Expr {
	first := p.anywhere(p.pos)
	if p.runeAt(first) == '}' || p.keyAt(first) {
		return p.record(open)
	}
	inside, end, quoted := p.quoted(first)
	if quoted && p.runeAt(p.onLine(end)) == ':' {
		panic(p.mistake(first, end, "the name of a field has no quotes").
			Hintf("write {%s: …} for a record, or d{%s: …} for a die with weights", strings.ReplaceAll(Brief(inside), " ", "_"), p.brief(first, end)))
	}
	return p.group(open)
}

// record = "{" [word ":" expression {"," word ":" expression}] "}"
func (p *parser) record(open int) Expr {
	record, seen := &Record{}, map[string]bool{}
	p.separated(open, "}", func() {
		at := p.anywhere(p.pos)
		if !p.keyAt(at) {
			panic(p.missingKey(at, "a field's name and a colon", "every field of a record has a name: {name: \"axe\", damage: d12}"))
		}
		record.Keys = append(record.Keys, p.key(at, seen))
		record.Values = append(record.Values, p.expression())
	})
	record.at = p.since(open)
	return record
}

// missingKey explains what stands at an offset in place of a key.
func (p *parser) missingKey(at int, wanted, hint string) *fault.Fault {
	if at >= len(p.text) {
		return p.unexpected(at, wanted)
	}
	return p.unexpected(at, wanted).Hintf("%s", hint)
}

// call = "(" {expression ","} {name ":" expression ","} ")"
func (p *parser) call(function Expr, open int) Expr {
	call, seen := &Call{Function: function}, map[string]bool{}
	p.separated(open, ")", func() {
		at := p.anywhere(p.pos)
		if p.keyAt(at) {
			call.Named = append(call.Named, p.key(at, seen))
		} else if call.Named != nil {
			panic(p.missingKey(at, "a name and a colon", "named arguments come last, as in attack(15, bonus: 7)"))
		}
		call.Arguments = append(call.Arguments, p.expression())
	})
	call.at = p.since(function.Span().Start)
	return call
}

// startsField reports whether a dot and a word stand at an offset.
func (p *parser) startsField(at int) bool { return p.runeAt(at) == '.' && isWordStart(p.runeAt(at+1)) }

// field = "." word
func (p *parser) field(record Expr) Expr {
	name := p.name(p.pos + 1)
	return &Field{p.since(record.Span().Start), record, Key{name.Name, name.span}}
}

// path = name {field}
func (p *parser) path(start int) Expr {
	var e Expr = p.name(start)
	for p.startsField(p.pos) {
		e = p.field(e)
		p.nest()
	}
	return e
}

// pathEnd returns the end of the name, and of any fields after it, at an offset.
func (p *parser) pathEnd(at int) int {
	end := at + len(p.wordAt(at))
	for end > at && p.startsField(end) {
		end += 1 + len(p.wordAt(end+1))
	}
	return end
}

// refusePartAssignment explains w.hp = 3 and hps[1] = 3, which would otherwise be comparisons.
func (p *parser) refusePartAssignment() {
	name := p.wordAt(p.pos)
	end := p.pos + len(name)
	for depth := 0; name != "" && end < len(p.text) && !isLineEnd(p.runeAt(end)); {
		switch {
		case p.text[end] == '[':
			depth, end = depth+1, end+1
		case p.text[end] == ']' && depth > 0:
			depth, end = depth-1, end+1
		case depth > 0:
			end++
		case p.startsField(end):
			end += 1 + len(p.wordAt(end+1))
		default:
			if _, assigns := p.is(p.onLine(end), "="); assigns && end > p.pos+len(name) && !p.startsDie(p.pos, false) && !unicode.IsDigit(p.runeAt(p.pos)) {
				panic(p.mistake(p.pos, end, "a part of a list or record cannot be changed").
					Hintf("write %[1]s = %[1]s with {%s: …} for a changed copy, or use == to compare", name, strings.TrimPrefix(p.brief(p.pos+len(name), end), ".")))
			}
			return
		}
	}
}

// refuseFieldOfDice explains 2d{good}.success, in which the field could be the faces' or the total's.
func (p *parser) refuseFieldOfDice(e Expr) {
	dice := DiceOf(e)
	if dice == nil || !p.startsField(p.pos) || isNumber(dice.Sides) {
		return
	}
	end := p.pathEnd(p.pos + 1)
	panic(p.mistake(p.pos, end, "dice need brackets before a field").
		Hintf("write (%s)%s", Brief(e.Span()), p.brief(p.pos, end)))
}

// FieldsIn returns the names of the fields that records in some text are given. The text need not parse.
func FieldsIn(text string) (names []string) {
	p := &parser{scanner: scanner{text: text}}
	var inRecord []bool // for each open bracket
	for at := p.anywhere(0); at < len(text); at = p.anywhere(at) {
		if word := p.wordAt(at); word != "" {
			if n := len(inRecord); n > 0 && inRecord[n-1] && p.keyAt(at) {
				names = append(names, normalized(word))
			}
			at += len(word)
			continue
		}
		switch text[at] {
		case '{', '(', '[':
			inRecord = append(inRecord, text[at] == '{' && (at == 0 || text[at-1] != 'd' && text[at-1] != 'D'))
		case '}', ')', ']':
			inRecord = inRecord[:max(len(inRecord)-1, 0)]
		}
		at = p.unitEnd(at)
	}
	return names
}
