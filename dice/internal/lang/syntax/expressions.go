package syntax

import (
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// nest counts one more level; the caller restores p.depth.
func (p *parser) nest() {
	if p.depth++; p.depth > maxNesting+2 {
		panic(fault.New(fault.Limit, "this nests deeper than the limit of 1,000").At(p.tokenAt(p.anywhere(p.pos))).
			Hintf("give the inner parts names of their own"))
	}
	budget.SpareStack(p.depth)
}

// expression = lambda | relation range | disjunction
func (p *parser) expression() Expr {
	outer := p.depth
	p.nest()
	start := p.anywhere(p.pos)
	var e Expr
	if relation, end := p.relationAt(start); relation != 0 && start != p.start {
		p.pos = end
		operand := p.rangeExpr()
		e = &HalfComparison{p.since(start), relation, operand}
	} else if e = p.lambda(start); e == nil {
		e = p.logic(true)
	}
	p.depth = outer
	return e
}

// lambda = (name | "(" names ")") "->" expression
func (p *parser) lambda(start int) Expr {
	end := start + len(p.wordAt(start))
	bracketed := p.runeAt(start) == '('
	if bracketed {
		end = p.while(start+1, func(r rune) bool { return isWordPart(r) || isBlank(r) || isLineEnd(r) || r == ',' })
		if p.runeAt(end) != ')' {
			return nil
		}
		end++
	}
	arrowEnd, ok := p.is(p.onLine(end), "->")
	if end == start || !ok {
		return nil
	}
	function := &Lambda{}
	if p.pos = start + 1; bracketed {
		function.Parameters = p.parameters(start, ")", false)
	} else {
		function.Parameters = []*Parameter{{Name: p.newName(start)}}
	}
	p.pos = arrowEnd
	function.Body = p.expression()
	function.at = p.since(start)
	return function
}

// disjunction = conjunction {"or" conjunction}
// conjunction = negation {"and" negation}
func (p *parser) logic(or bool) Expr {
	word, operand := "and", p.negation
	if or {
		word, operand = "or", func() Expr { return p.logic(false) }
	}
	first := operand()
	if !p.accept(word) {
		return first
	}
	operands := []Expr{first, operand()}
	for p.accept(word) {
		operands = append(operands, operand())
	}
	return &Logic{p.since(first.Span().Start), operands, or}
}

// negation = "not" negation | comparison
func (p *parser) negation() Expr {
	start := p.anywhere(p.pos)
	if !p.take(start, "not") {
		return p.comparison()
	}
	p.nest()
	operand := p.negation()
	p.depth--
	return &Not{p.since(start), operand}
}

func (p *parser) relationAt(at int) (value.Relation, int) {
	switch symbol, end := p.symbolAt(at); symbol {
	case "==", "=":
		return value.Equal, end
	case "!=":
		return value.NotEqual, end
	case "<":
		return value.Less, end
	case "<=":
		return value.LessOrEqual, end
	case ">":
		return value.Greater, end
	case ">=":
		return value.GreaterOrEqual, end
	}
	return 0, at
}

// comparison = range {relation range}
func (p *parser) comparison() Expr {
	first := p.rangeExpr()
	var chain *Comparison
	for {
		at, _ := p.next()
		relation, end := p.relationAt(at)
		switch {
		case relation == 0 && chain == nil:
			return first
		case relation == 0:
			chain.at = p.since(first.Span().Start)
			return chain
		case chain == nil:
			chain = &Comparison{Operands: []Expr{first}}
		}
		p.pos = end
		chain.Relations, chain.Operands = append(chain.Relations, relation), append(chain.Operands, p.rangeExpr())
	}
}

// range = sum [".." sum]
func (p *parser) rangeExpr() Expr {
	from := p.sum()
	if !p.accept("..") {
		return from
	}
	if p.runeAt(p.pos) == '.' {
		panic(p.mistake(p.pos-2, p.pos+1, "a range has two dots").Hintf("write 1..6"))
	}
	if p.indexed != nil && p.runeAt(p.anywhere(p.pos)) == ']' {
		if from.Span().Start != p.indexStart {
			panic(p.mistake(p.pos-2, p.pos, "a range needs both its ends").Hintf("write %s[1..] for the rest of a list", Brief(p.indexed.Span())))
		}
		return &Range{p.since(from.Span().Start), from, nil}
	}
	to := p.sum()
	return &Range{p.since(from.Span().Start), from, to}
}

// operator reads an operator from lowest to highest, if the statement goes on with one.
func (p *parser) operator(lowest, highest Operator) (op Operator, start int, ok bool) {
	start, newLine := p.next()
	symbol, end := p.symbolAt(start)
	for op = lowest; op <= highest; op++ {
		if symbol != [...]string{"+", "-", "*", "/", "//", "%", "^"}[op] {
			continue
		}
		if op == FloorDivide && newLine && !isDigit(p.runeAt(p.onLine(end))) {
			panic(p.mistake(start, end, "// divides, and this looks like a comment").
				Hintf("start a comment with #; to divide, put // at the end of the line before"))
		}
		p.pos = end
		return op, start, true
	}
	return 0, 0, false
}

// run reads operands joined by operators of one level.
func (p *parser) run(lowest, highest Operator, operand func() Expr, joined func(*Arithmetic, int)) Expr {
	first := operand()
	var run *Arithmetic
	for {
		op, at, ok := p.operator(lowest, highest)
		switch {
		case !ok && run == nil:
			return first
		case !ok:
			run.at = p.since(first.Span().Start)
			return run
		case run == nil:
			run = &Arithmetic{Operands: []Expr{first}}
		}
		run.Operators, run.Operands = append(run.Operators, op), append(run.Operands, operand())
		joined(run, at)
	}
}

// sum = product {("+" | "-") product}
func (p *parser) sum() Expr { return p.run(Plus, Minus, p.product, p.passAdvantage) }

// passAdvantage moves advantage from a plain number to the nearest earlier term that is not one.
func (p *parser) passAdvantage(sum *Arithmetic, _ int) {
	last := len(sum.Operands) - 1
	place := &sum.Operands[last]
	if signed, ok := (*place).(*Negation); ok {
		place = &signed.Operand
	}
	outer, ok := (*place).(*Advantage)
	if !ok {
		return
	}
	inner := outer
	for next, nested := inner.Roll.(*Advantage); nested; next, nested = inner.Roll.(*Advantage) {
		inner = next
	}
	for i := last - 1; i >= 0 && isNumber(inner.Roll); i-- {
		if target := sum.Operands[i]; !isNumber(target) {
			sum.Operands[i], *place, inner.Roll = outer, inner.Roll, target
			outer.span.Start = target.Span().Start
			if _, again := target.(*Advantage); again {
				p.nest()
			}
		}
	}
}

func isNumber(e Expr) bool {
	if signed, ok := e.(*Negation); ok {
		e = signed.Operand
	}
	literal, ok := e.(*Literal)
	return ok && literal.Value.IsNumber() && literal.Value.Kind() != value.BoolKind
}

// product = unary {("*" | "/" | "//" | "%") unary}
func (p *parser) product() Expr { return p.run(Times, Modulo, p.unary, p.checkTimesSign) }

func (p *parser) checkTimesSign(product *Arithmetic, sign int) {
	left, right := product.Operands[len(product.Operands)-2], product.Operands[len(product.Operands)-1]
	die, _ := right.(*Dice)
	_, named := left.(*Name)
	if die == nil || die.Count != nil || p.runeAt(sign) != '×' || !named && !isNumber(left) {
		return
	}
	if literal, ok := left.(*Literal); ok && literal.Value.Kind() == value.RatKind {
		return // 1.5 cannot be a count
	}
	count, bare, gap := Brief(left.Span()), strings.Replace(Brief(die.span), "D", "d", 1), ""
	if named {
		gap = " "
	}
	panic(p.mistake(left.Span().Start, p.pos, "this could mean %s dice, or %s times one die", count, count).
		Hintf("write %s%s%s to add that many dice, or %s * %s to multiply one", count, gap, bare, count, bare))
}

// unary = ("-" | "+") unary | term ["^" unary]
func (p *parser) unary() Expr {
	start := p.anywhere(p.pos)
	if plus := p.take(start, "+"); plus || p.take(start, "-") {
		operand := p.nestedUnary()
		return &Negation{p.since(start), operand, plus}
	}
	base := p.term(start)
	if _, _, ok := p.operator(Power, Power); !ok {
		return base
	}
	exponent := p.nestedUnary()
	return &Arithmetic{p.since(start), []Expr{base, exponent}, []Operator{Power}}
}

func (p *parser) nestedUnary() Expr {
	p.nest()
	e := p.unary()
	p.depth--
	return e
}

// conditional = "if" expression "then" expression "else" (conditional | expression)
func (p *parser) conditional(start int) Expr {
	chain := &If{}
	for opener := start; ; {
		p.open++
		chain.Conditions = append(chain.Conditions, p.expression())
		p.expect("then", opener, "write if condition then a else b")
		chain.Results = append(chain.Results, p.expression())
		p.expect("else", opener, "every if needs an else: if condition then a else 0")
		p.open--
		if opener = p.anywhere(p.pos); !p.take(opener, "if") {
			break
		}
	}
	chain.Results = append(chain.Results, p.expression())
	chain.at = p.since(start)
	return chain
}

// let = "let" binding {"," binding} ["given" expression] "in" expression
// binding = (name | "[" names "]") "=" expression
func (p *parser) let(start int) Expr {
	let := &Let{}
	p.open++
	for more := true; more; more = p.accept(",") {
		p.nest()
		binding := &Binding{}
		if open := p.anywhere(p.pos); p.take(open, "[") {
			binding.Unpack, binding.Names = true, p.parts(open)
		} else {
			binding.Names = []string{p.newName(open)}
		}
		p.expect("=", start, "write let x = d6 in …")
		binding.Value = p.expression()
		let.Bindings = append(let.Bindings, binding)
	}
	if p.depth -= len(let.Bindings); p.accept("given") {
		let.Given = p.expression()
		if comma := p.anywhere(p.pos); p.runeAt(comma) == ',' {
			panic(p.mistake(comma, comma+1, "given follows the last binding, and has one condition").
				Hintf("put the bindings first, and join any conditions with and: let a = d6, b = d6 given a > 1 in a + b"))
		}
	}
	p.expect("in", start, "write let x = d6 in x + x to fix one roll, or x = d6 without let to name a recipe")
	p.open--
	let.Body = p.expression()
	let.at = p.since(start)
	return let
}

// expect reads a token that the construct at opener cannot do without.
func (p *parser) expect(token string, opener int, hint string) {
	at := p.anywhere(p.pos)
	if p.take(at, token) {
		return
	}
	stopped := p.unexpected(at, token)
	if stopped.Kind == fault.Incomplete || p.onLine(p.pos) < at {
		stopped.Span = p.tokenAt(opener)
		stopped.Message, stopped.Hint = "this "+stopped.Span.Text()+" has no "+token, ""
	}
	if r := p.runeAt(at); stopped.Hint == "" || r == ':' || r == '{' || r == ',' && token == "in" || token == "=" {
		stopped.Hint = hint
	}
	panic(stopped)
}

// enclosed reads one expression and the bracket that closes the one at open.
func (p *parser) enclosed(open int, closer string) Expr {
	p.open++
	inner := p.expression()
	p.open--
	p.expect(closer, open, "close it with "+closer)
	return inner
}

// separated reads items between commas, up to the bracket that closes the one at open.
func (p *parser) separated(open int, closer string, item func()) {
	p.open++
	for !p.accept(closer) {
		if item(); !p.accept(",") {
			p.expect(closer, open, "put commas between the parts, and close with "+closer)
			break
		}
	}
	p.open--
}

func (p *parser) expressions(open int, closer string) (list []Expr) {
	p.separated(open, closer, func() { list = append(list, p.expression()) })
	return list
}
