package eval

import (
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/value"
	"github.com/alea-dice/alea/dice/internal/lang/resolve"
	"github.com/alea-dice/alea/dice/internal/lang/syntax"
	"github.com/alea-dice/alea/dice/internal/odds/lazy"
	"github.com/alea-dice/alea/dice/internal/sheet"
)

// Opener returns the text of a file that a script, which may have no name, asks for.
type Opener func(path, script string) (string, *fault.Fault)

// file is what read has made of a path. It is no cache: the file may have changed since, and must not be read again.
type file struct {
	text string // until it has been parsed
	rows *lazy.Result
}

type filePlace struct{ path, part, script string }

// Read returns the rows of a file, or of one of its parts. A recipe keeps those that it has read, and a statement does until it ends.
func (c *Call) Read(path, part string) lazy.Result {
	if c.nodes == nil {
		panic(fault.Mistakef("read cannot be passed as a function").Hintf("write name -> read(name)"))
	}
	names, place := c.scope.globals.names, filePlace{path, part, resolve.Place(c.nodes[0]).File.Name}
	f := names.files[place]
	if f == nil {
		text, stopped := c.Open(place.path, place.script)
		if stopped != nil {
			panic(c.At(0, stopped))
		}
		f = Put(&names.files, place, &file{text: text})
	}
	if f.rows == nil {
		t := sheet.Read(c.Budget, path, part, f.text)
		c.Typed(t.Typed)
		*f = file{rows: new(c.rowsOf(t))}
		c.FileNotes = append(c.FileNotes, t.Notes...)
	}
	return *f.rows
}

// rowsOf makes a recipe of each cell of dice.
func (m *Machine) rowsOf(t *sheet.Table) lazy.Result {
	if len(t.Dice) == 0 {
		return lazy.Fixed(value.List(t.Rows))
	}
	recipes := make(map[string]*recipe, len(t.Dice))
	for text, tree := range t.Dice {
		recipes[text] = m.recipeOfCell(tree)
	}
	shape := &resolve.Shape{Fields: t.Rows[0].Fields()}
	m.Budget.Reserve(float64(len(t.Rows)) * float64(300+60*len(shape.Fields.Names())))
	rows := make([]lazy.Result, len(t.Rows))
	for i, row := range t.Rows {
		m.Budget.Charge(50 * len(row.Items()))
		rows[i] = lazy.Fixed(row)
		if !slices.ContainsFunc(row.Items(), value.Value.IsSource) {
			continue
		}
		fields := make([]Binding, len(row.Items()))
		for k, cell := range row.Items() {
			fields[k] = Bind(cell)
			if cell.IsSource() {
				fields[k] = Binding{recipe: recipes[cell.Text()]}
			}
		}
		rows[i] = newRecord(shape, fields)
	}
	return lazy.FromItems(rows)
}

// recipeOfCell takes dice notation, which reads no name.
func (m *Machine) recipeOfCell(dice syntax.Expr) *recipe {
	m.Budget.Charge(3000)
	none := NewNames(nil, func(string) *Builtin { return nil })
	e := resolve.Alone(dice, none)
	return &recipe{code: code{node: e.Root, scope: none.Scope(e.Program)}}
}

// RollNotation rolls the dice that some text has spelled.
func (m *Machine) RollNotation(dice syntax.Expr) lazy.Result {
	r := m.recipeOfCell(dice)
	return m.Total(r.node, r.scope)
}

// IsRead reports whether a recipe is just a call of read.
func (d *Definition) IsRead() bool {
	call, ok := d.Root.(*resolve.Call)
	return ok && d.recipe.scope.globals.builtinOf(call) != nil && resolve.NameOf(call.Function) == "read"
}
