package kernel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/alea-dice/alea/dice"
)

// panel is a cell that has inputs: its controls, above its results.
type panel struct {
	calculator    *dice.Calculator
	values        map[string]string
	box, results  *model
	style, layout *model
	controls      map[string]*model // by the name of the input and the kind of widget
}

// storedOutput is an output as a notebook file has it, and so an Output widget.
type storedOutput struct {
	Type string `json:"output_type"`
	*display
	*failure
}

func stored(outputs []output, err error) []storedOutput {
	all := []storedOutput{}
	for _, o := range outputs {
		all = append(all, storedOutput{Type: "display_data", display: &display{Data: o.data}})
	}
	if err != nil {
		all = append(all, storedOutput{Type: "error", failure: describe(err)})
	}
	return all
}

// openPanel returns one output that shows the widgets, or else, where a client cannot, the ordinary results.
func (s *server) openPanel(r request, calculator *dice.Calculator, outputs []output) output {
	p := &panel{calculator: calculator, values: map[string]string{}, controls: map[string]*model{}}
	widest := 0
	for _, input := range calculator.Inputs() {
		widest = max(widest, utf8.RuneCountInString(input.Label))
	}
	style := newState("DescriptionStyle", "Style", "controls").with("_view_module", "@jupyter-widgets/base")
	p.style = s.openModel(r.Header, p, style.with("description_width", fmt.Sprint(min(widest+1, 24), "ch")))
	p.layout = s.openModel(r.Header, p, newState("Layout", "Layout", "base").with("width", "auto").with("max_width", "32em"))
	p.results = s.openModel(r.Header, p, newState("Output", "Output", "output").with("outputs", stored(outputs, nil)))
	p.box = s.openModel(r.Header, p, newState("VBox", "VBox", "controls").with("children", s.children(r.Header, p)))

	if id := cellID(r); id != "" {
		s.panels[id] = p
	}
	var texts, markup []string
	for _, o := range outputs {
		texts, markup = append(texts, o.data.Text), append(markup, cmp.Or(o.data.HTML, "<pre>"+html.EscapeString(o.data.Text)+"</pre>"))
	}
	if outputs == nil {
		for _, input := range calculator.Inputs() {
			texts = append(texts, input.Label+" = "+input.Value)
		}
	}
	return output{isResult: true, data: bundle{Text: strings.Join(texts, "\n\n"), HTML: strings.Join(markup, ""), Widget: &widgetView{p.box.id, 2, 0}}}
}

// cellID returns "" if the client does not say which cell it runs.
func cellID(r request) string {
	var cell struct {
		ID string `json:"cellId"`
	}
	if json.Unmarshal(r.Metadata, &cell) != nil {
		return ""
	}
	return cell.ID
}

// closePanel ends the widgets that a cell has had.
func (s *server) closePanel(cell string) {
	p := s.panels[cell]
	delete(s.panels, cell)
	for id, m := range s.models {
		if m.panel == p {
			delete(s.models, id)
			s.sendComm(nil, "comm_close", m, "", nil)
		}
	}
}

// children brings the controls up to date, and returns them and the results.
func (s *server) children(parent json.RawMessage, p *panel) (references []string) {
	for _, input := range p.calculator.Inputs() {
		attributes := controlFor(input).with("style", p.style.reference()).with("layout", p.layout.reference())
		key := input.Name + string(attributes["_model_name"])
		if p.controls[key] == nil {
			p.controls[key] = s.openModel(parent, p, attributes)
			p.controls[key].input = input.Name
		} else {
			s.update(p.controls[key], attributes)
		}
		if _, isSet := p.values[input.Name]; isSet {
			p.values[input.Name] = input.Value
		}
		references = append(references, p.controls[key].reference())
	}
	return append(references, p.results.reference())
}

var errStale = errors.New("a control has moved again")

// redraw runs the panel that was moved first. Work that is slow gives way to the next move, and quick work is shown, so that dragging redraws.
func (s *server) redraw() {
	const quick = 200 * time.Millisecond
	p := s.moved[0]
	request, done := s.beginRequest()
	defer done()
	ctx, drop := context.WithCancelCause(request)
	defer drop(nil)
	select {
	case <-s.shell.moves: // that move has been taken in
	default:
	}
	s.publish(nil, "status", executionState{"busy"})
	defer s.publish(nil, "status", executionState{"idle"})
	defer time.AfterFunc(quick, func() {
		select {
		case <-s.shell.moves:
			drop(errStale)
		case <-ctx.Done():
		}
	}).Stop()

	// What is on the page is for the old values, so progress takes its place.
	s.area = newOutputArea(func(_ string, content any) {
		if line, isProgress := content.(progressLine); isProgress {
			s.update(p.results, state{}.with("outputs", stored([]output{{data: line.Data}}, nil)))
		}
	})
	err := s.fill(ctx, s.area, func(emit func(*dice.Output) error) error { return p.calculator.Run(ctx, p.values, emit) })
	outputs := s.area.take()
	if context.Cause(ctx) == errStale && err != nil {
		return
	}
	s.moved = s.moved[1:]
	s.update(p.box, state{}.with("children", s.children(nil, p)))
	s.update(p.results, state{}.with("outputs", stored(outputs, err)))
}
