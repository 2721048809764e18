package pool

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/value"
)

// faceMap is a function on the faces of a pool, worked out at once so that the pool need not keep it.
type faceMap struct {
	faces   *value.Index
	results []value.Value
}

func tabulate(b *budget.Budget, p *Pool, f func(value.Value) value.Value) *faceMap {
	t := &faceMap{faces: p.faceIndex(b)}
	t.results = make([]value.Value, len(t.faces.Values))
	for i, face := range t.faces.Values {
		b.Charge(20)
		t.results[i] = f(face)
	}
	return t
}

// lookup fails for a face that the pool cannot show.
func (t *faceMap) lookup(face value.Value) (value.Value, bool) {
	if id, known := t.faces.Find(face); known {
		return t.results[id], true
	}
	return value.Value{}, false
}

// of returns the result for a face. One that came about by joining open faces gets an open result.
func (t *faceMap) of(face value.Value) value.Value {
	result, known := t.lookup(face)
	if !known && face.IsOpen() {
		return face.Blur()
	}
	return result
}

func (t *faceMap) isOpen() bool {
	return t != nil && slices.ContainsFunc(t.results, value.Value.IsOpen)
}

func (t *faceMap) isIncreasing() bool {
	return slices.IsSortedFunc(t.results, value.Order) && !slices.ContainsFunc(t.results, func(v value.Value) bool { return v.Doubt().Vague })
}

// isCoarse reports whether results are so few that mapped rolls are far fewer than the rolls themselves.
func (t *faceMap) isCoarse() bool {
	var distinct value.Index
	for _, result := range t.results {
		distinct.Of(result)
		if result.IsOpen() {
			return false
		}
	}
	return 2*len(distinct.Values) <= len(t.results)
}

// at returns the result for a face of a layout, which is open if its members disagree.
func (t *faceMap) at(f face) value.Value {
	var joined value.Value
	first := true
	for _, member := range f.members {
		result, known := t.lookup(member)
		switch {
		case !known || !first && result == joined:
		case first:
			joined, first = result, false
		case joined.IsNumber() && result.IsNumber():
			joined = value.Hull(joined, result)
		default:
			return f.value.Blur()
		}
	}
	return joined
}

// along returns the result for each face of a layout. One that the pool cannot show gets that of a neighbour, and so breaks no order.
func (t *faceMap) along(faces []face) []value.Value {
	isShown := func(f face) bool {
		return slices.ContainsFunc(f.members, func(member value.Value) bool {
			_, known := t.lookup(member)
			return known
		})
	}
	results, nearest := make([]value.Value, len(faces)), max(slices.IndexFunc(faces, isShown), 0)
	for at, f := range faces {
		if isShown(f) {
			nearest = at
		}
		results[at] = t.at(faces[nearest])
	}
	return results
}
