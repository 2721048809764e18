package eval

import (
	"github.com/alea-dice/alea/dice/internal/lang/calls"
	"github.com/alea-dice/alea/dice/internal/odds/games"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// endlessGame is a game whose states were not found to end. Finding that is most of its cost, and need not be repeated at each depth.
type endlessGame struct {
	*games.Game
	calls.Cached
}

// WithGame gives play the game that it last returned under that key, or nil. An empty key keeps nothing.
func (m *Machine) WithGame(key string, play func(earlier *games.Game) (*games.Game, lazy.Result)) lazy.Result {
	const mostKept = 16
	kept, outer := m.games[key], m.BeginTrace()
	delete(m.games, key) // a fault may leave it half explored
	if kept == nil || !m.IsFresh(&kept.Cached) {
		kept = &endlessGame{}
	}
	m.Recall(&kept.Cached)
	game, r := play(kept.Game)
	kept = &endlessGame{Game: game}
	m.Store(&kept.Cached, lazy.Result{}, m.EndTrace(outer))
	if key != "" && !game.IsFinite() && len(m.games) < mostKept {
		Put(&m.games, key, kept)
	}
	return r
}
