package dice

import (
	"cmp"
	"context"
	"slices"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/show/render"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// Kind says what an [Output] is.
type Kind uint8

const (
	// Result is what a statement shows: odds, a comparison, a sweep or a roll.
	Result Kind = iota
	// Message is what a command such as :help or :vars has to say.
	Message
	// Confirmation acknowledges a definition or a setting. Only a prompt shows it.
	Confirmation
	// Remark is a heading from a "## " comment, or the text of a program that is starting. See [Options.Remarks].
	Remark
	// Check is an assert that held. See [Options.Remarks].
	Check
)

const defaultWidth = 80

// Style says how to render. The zero value is plain text, 80 columns wide.
type Style struct {
	Format Format
	Width  int  // of text, in columns
	Color  bool // whether text may hold ANSI colours
	// ToFile says that a [Writer]'s document is saved, not printed or piped. Wide CSV then starts with a byte order mark,
	// and text has as many rows as HTML.
	ToFile bool
	// AllLoops makes a [Writer] hold CSV back until Close, so that it has a column for every
	// loop variable. Otherwise it has columns for those of its first result.
	AllLoops bool
}

// Output is one thing to show. It keeps the display settings that were in force when it was made.
type Output struct {
	session  *Session
	kind     Kind
	display  render.Options
	report   *report.Report // or else
	message  []help.Block
	untitled bool // as text, since the label would repeat the line above
}

func (s *Session) output(kind Kind, message ...help.Block) *Output {
	return &Output{session: s, kind: kind, display: s.settings.display, message: message}
}

// Kind says what o is.
func (o *Output) Kind() Kind { return o.kind }

// Notes returns the warnings that go with a result. Some formats have no place for them: see [Format.HoldsNotes].
func (o *Output) Notes() []string {
	if o.report == nil {
		return nil
	}
	notes := make([]string, len(o.report.Notes))
	for i, note := range o.report.Notes {
		notes[i] = source.Printable(note)
	}
	return notes
}

// View returns the view setting: "auto", "chart", "table" or "summary". Render
// obeys it; a front end that offers several formats at once can choose among them by it.
func (o *Output) View() string { return viewNames[o.display.View] }

// Curve returns the curve setting: "exactly", "at-least" or "at-most".
func (o *Output) Curve() string { return curveNames[o.display.Curve] }

// WithCurve returns the same output under another curve setting, without
// computing or rolling it again. It fails only if there is no such curve.
func (o *Output) WithCurve(curve string) (*Output, error) {
	scratch := emptySession()
	if f := scratch.set("curve", curve); f != nil {
		return nil, errorFrom(context.Background(), f)
	}
	changed := *o
	changed.display.Curve = scratch.settings.display.Curve
	return &changed, nil
}

// Render returns o in a style, within the session's limits. HTML is a fragment and long CSV has no header: a [Writer]
// makes whole documents. PNG and XLSX are the bytes of a file.
// Render returns "" where o has no such form: not every result has a
// chart, remarks and checks have only HTML and Markdown, and other kinds of output only text. Errors are of type [*Error].
func (o *Output) Render(ctx context.Context, style Style) (string, error) {
	format, f := findFormat(style.Format)
	if f != nil {
		return "", errorFrom(ctx, f)
	}
	return o.renderWith(ctx, style, format.render)
}

func (o *Output) renderWith(ctx context.Context, style Style, write func(*budget.Budget, *report.Report, render.Options) string) (string, error) {
	if style.Width <= 0 {
		style.Width = defaultWidth
	}
	if format, _ := findFormat(style.Format); format.hasFractions || o.display.Fractions == render.FractionsFull {
		if err := o.findFractions(ctx); err != nil {
			return "", err
		}
	}
	var text string
	f := o.session.metered(ctx, func(b *budget.Budget) *fault.Fault {
		if ctx.Err() != nil {
			return fault.New(fault.Interrupted, "interrupted")
		}
		text = write(b, o.reportIn(b, style), o.displayIn(style))
		return nil
	})
	if f != nil {
		return "", errorFrom(ctx, f)
	}
	return text, nil
}

// findFractions works out those that have been put off. Where they are beyond the limits, the decimals stand.
func (o *Output) findFractions(ctx context.Context) error {
	if o.report == nil || o.report.Exactly == nil {
		return nil
	}
	if f := o.session.metered(ctx, func(b *budget.Budget) *fault.Fault {
		if exact := o.report.Exactly(b); exact != nil {
			o.report.Results, o.report.Pairs = exact.Results, exact.Pairs
		}
		o.report.Exactly = nil
		return nil
	}); f != nil {
		return errorFrom(ctx, f)
	}
	return nil
}

func (o *Output) text(b *budget.Budget, style Style) string {
	return render.Text(b, o.reportIn(b, style), o.displayIn(style))
}

func (o *Output) reportIn(b *budget.Budget, style Style) *report.Report {
	if o.report == nil {
		return &report.Report{Kind: report.Message, Text: help.LayOut(b, o.message, help.Look{Width: style.Width, HasColor: style.Color})}
	}
	if !o.untitled || cmp.Or(style.Format, Text) != Text {
		return o.report
	}
	shown := *o.report
	shown.Results = slices.Clone(shown.Results)
	shown.Results[0].Label = ""
	return &shown
}

func (o *Output) displayIn(style Style) render.Options {
	display := o.display
	display.Width, display.Color = style.Width, style.Color
	return display
}

// InAlea spells the outputs of an AnyDice program in alea's language, as one statement that roll
// can stand before. It leaves out an empty die or a huge table, and returns "" for any other output.
func (o *Output) InAlea() string {
	if o.report == nil || o.report.InAlea == nil {
		return ""
	}
	return o.report.InAlea()
}
