package eval

import (
	"encoding/binary"
	"strconv"
	"sync/atomic"

	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
)

// keys spells what a name stands for, such that equal keys mean equal behaviour. A value is known by its content,
// and a recipe or function by its node and the keys of the locals that it reads, so one that is made afresh is
// known again. Anything else is known by its identity.
type keys struct {
	buffer     []byte
	byContent  map[string]uint64
	byIdentity map[lazy.Form]uint64
	// originMatters is set once a result has depended on where a value came from. Until then keys leave that out.
	originMatters bool
}

// lastID is shared by all machines, since recipes and their ids outlive a statement. No id is used twice.
var lastID atomic.Uint64

// These begin no value's key.
const (
	idMark     = 0xff
	recordMark = 0xfe
	originMark = 0xfd
)

func (k *keys) forget() { k.byContent, k.byIdentity = nil, nil }

func (k *keys) appendKey(key []byte, b *Binding) []byte {
	if k.originMatters {
		key = append(key, originMark, byte(b.origin))
	}
	if v, ok := b.result.Value(); ok && (b.recipe == nil || !v.IsOpen() && b.evaluated) {
		return v.AppendKey(key)
	}
	if r, ok := b.result.Form().(*record); ok && b.recipe == nil {
		key = append(append(key, recordMark), r.Fields.Key()...)
		for i := range r.fields {
			key = k.appendKey(append(key, recordMark), &r.fields[i])
		}
		return key
	}
	var id uint64
	if b.recipe != nil {
		id = k.idOf(&b.recipe.code)
	} else if f, ok := b.result.Callee().(*closure); ok {
		id = k.idOf(&f.code)
	} else if id = k.byIdentity[b.result.Form()]; id == 0 {
		id = Put(&k.byIdentity, b.result.Form(), lastID.Add(1))
	}
	return binary.AppendUvarint(append(key, idMark), id)
}

// code is a node with the names that it sees.
type code struct {
	node  resolve.Node
	scope *Scope
	id    uint64 // 0 until it is wanted
}

func (k *keys) idOf(c *code) uint64 {
	if c.id != 0 {
		return c.id
	}
	key := binary.AppendUvarint(make([]byte, 0, 32), c.node.Info().ID)
	key = binary.AppendUvarint(key, c.scope.globals.id)
	for _, v := range c.node.Info().Locals {
		key = k.appendKey(key, c.scope.find(v))
	}
	c.id = k.byContent[string(key)]
	if c.id == 0 {
		c.id = Put(&k.byContent, string(key), lastID.Add(1))
	}
	return c.id
}

// FunctionKey is the same for functions that must behave alike. It is empty if the function sees a local roll,
// or may recurse: what it makes of a call that is being solved holds only for one trial.
func (m *Machine) FunctionKey(function lazy.Result) string {
	f, ok := function.Callee().(*closure)
	if !ok {
		return function.Callee().Usage()
	}
	if MayRecurse(f.node, f.scope) {
		return ""
	}
	for _, v := range f.Locals {
		if b := f.scope.find(v); b.recipe != nil || !b.result.IsFixed() {
			return ""
		}
	}
	return strconv.FormatUint(m.idOf(&f.code), 10)
}
