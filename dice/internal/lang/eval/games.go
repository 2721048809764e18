package eval

import (
	"github.com/alea-dice/alea/dice/internal/odds/games"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// endlessGame is a game whose states were not found to end. Finding that is most of its cost, and need not be repeated at each depth.
type endlessGame struct {
	*games.Game
	trace
}

// WithGame gives play the game that it last returned under that key, or nil. An empty key keeps nothing.
func (m *Machine) WithGame(key string, play func(earlier *games.Game) (*games.Game, lazy.Result)) lazy.Result {
	const mostKept = 16
	earlier := m.games[key]
	delete(m.games, key) // a fault may leave it half explored
	outer := m.beginTrace()
	m.replay(earlier.trace)
	game, r := play(earlier.Game)
	own := m.endTrace(outer)
	if key != "" && !game.IsFinite() && own.effects&usedPrecision == 0 && own.awaits == 0 && !m.shortcuts.NoCaches && len(m.games) < mostKept {
		put(&m.games, key, endlessGame{game, own})
	}
	return r
}
