package eval

import "github.com/alea-dice/alea/dice/internal/lang/resolve"

// spareScopes are scopes to use again, since new memory would be a sixth of the time of a recursion.
// A scope outlives the evaluation within it only in code, or in a pending call, and both are counted.
type spareScopes struct {
	byLength [8][][]Scope
	kept     uint64
}

// keep is the only way in which a scope with a variable may be stored.
func (m *Machine) keep(n resolve.Node, s *Scope) code {
	m.scopes.kept++
	return code{node: n, scope: s}
}

// take returns so many empty scopes.
func (p *spareScopes) take(n int) []Scope {
	if n >= len(p.byLength) || len(p.byLength[n]) == 0 {
		return make([]Scope, n)
	}
	last := len(p.byLength[n]) - 1
	scopes := p.byLength[n][last]
	p.byLength[n] = p.byLength[n][:last]
	return scopes
}

// giveBack takes scopes that have been evaluated in, unless the count of those kept has passed the mark meanwhile.
func (p *spareScopes) giveBack(scopes []Scope, mark uint64) {
	if n := len(scopes); p.kept == mark && n < len(p.byLength) {
		clear(scopes)
		p.byLength[n] = append(p.byLength[n], scopes)
	}
}
