package kernel

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice"
)

// The models of Jupyter's widget protocol, version 2.1.

const widgetTarget = "jupyter.widget"

// state is some attributes of a model.
type state map[string]json.RawMessage

func (s state) with(key string, attribute any) state {
	s[key], _ = json.Marshal(attribute) // only numbers, text and lists of those
	return s
}

// model is a widget as the clients know it.
type model struct {
	id    string
	state state
	panel *panel
	input string // the name that it gives a value for, if any
}

func (m *model) reference() string { return "IPY_MODEL_" + m.id }

// newState starts that of a widget. Package is "controls", "output" or "base".
func newState(name, view, pkg string) state {
	version := "2.0.0"
	if pkg == "output" {
		version = "1.0.0"
	}
	module := "@jupyter-widgets/" + pkg
	return state{}.with("_model_name", name+"Model").with("_model_module", module).with("_model_module_version", version).
		with("_view_name", view+"View").with("_view_module", module).with("_view_module_version", version)
}

// commMessage is the content of comm_open, comm_msg and comm_close.
type commMessage struct {
	ID     string `json:"comm_id"`
	Target string `json:"target_name,omitempty"`
	Data   struct {
		Method  string    `json:"method,omitempty"`
		State   state     `json:"state,omitempty"`
		Buffers [0]string `json:"buffer_paths"`
	} `json:"data"`
}

func (commMessage) Version() string { return "2.1.0" }

func (s *server) sendComm(parent json.RawMessage, msgType string, m *model, method string, attributes state) {
	message := commMessage{ID: m.id}
	if message.Data.Method, message.Data.State = method, attributes; msgType == "comm_open" {
		message.Target = widgetTarget
	}
	s.publish(parent, msgType, message)
}

func (s *server) openModel(parent json.RawMessage, p *panel, attributes state) *model {
	m := &model{id: strings.ToLower(rand.Text()), state: attributes, panel: p}
	s.models[m.id] = m
	s.sendComm(parent, "comm_open", m, "", attributes)
	return m
}

// update sends the attributes that have changed. To send the others would pull a slider back from under the hand.
func (s *server) update(m *model, attributes state) {
	maps.DeleteFunc(attributes, func(key string, attribute json.RawMessage) bool { return bytes.Equal(m.state[key], attribute) })
	if maps.Copy(m.state, attributes); len(attributes) > 0 {
		s.sendComm(nil, "comm_msg", m, "update", attributes)
	}
}

// controlFor returns the state of the widget that suits an input.
func controlFor(input dice.Input) state {
	at := max(slices.Index(input.Choices, input.Value), 0)
	var control state
	switch first, step, isEven := evenSteps(input); {
	case input.Control == "tickbox":
		control = newState("Checkbox", "Checkbox", "controls").with("value", input.Value == "true")
	case input.Control == "field":
		control = newState("Text", "Text", "controls").with("value", input.Value).with("continuous_update", false)
	case isEven:
		control = newState("IntSlider", "IntSlider", "controls").with("min", first).with("max", first+step*(len(input.Choices)-1)).with("step", step).with("value", first+step*at)
	case input.Control == "slider" && len(input.Choices) > 1:
		control = newState("SelectionSlider", "SelectionSlider", "controls").with("_options_labels", input.Choices).with("index", at)
	default:
		control = newState("Dropdown", "Dropdown", "controls").with("_options_labels", input.Choices).with("index", at)
	}
	if strings.Count(input.Label, "$") > 1 { // or it would be set as mathematics
		input.Label = strings.ReplaceAll(input.Label, "$", `\$`)
	}
	return control.with("description", input.Label)
}

func evenSteps(input dice.Input) (first, step int, ok bool) {
	if input.Control != "slider" || len(input.Choices) < 2 {
		return 0, 0, false
	}
	first, _ = strconv.Atoi(input.Choices[0])
	second, _ := strconv.Atoi(input.Choices[1])
	for i, choice := range input.Choices {
		if choice != strconv.Itoa(first+i*(second-first)) || len(choice) > 9 {
			return 0, 0, false
		}
	}
	return first, second - first, true
}

// value spells what a control is set to.
func (m *model) value() (text string) {
	var labels []string
	var index int
	if json.Unmarshal(m.state["_options_labels"], &labels) == nil && json.Unmarshal(m.state["index"], &index) == nil && 0 <= index && index < len(labels) {
		return labels[index]
	}
	if json.Unmarshal(m.state["value"], &text) != nil {
		return string(m.state["value"])
	}
	return text
}

func (s *server) listComms(r request) {
	type target struct {
		Name string `json:"target_name"`
	}
	var asked target
	comms := map[string]target{}
	if r.decode(&asked) == nil && cmp.Or(asked.Name, widgetTarget) == widgetTarget {
		for id := range s.models {
			comms[id] = target{widgetTarget}
		}
	}
	s.reply(r, struct {
		outcome
		Comms map[string]target `json:"comms"`
	}{outcome{statusOK}, comms})
}

// refuseComm closes a channel that a client has opened, so that it does not wait on it.
func (s *server) refuseComm(r request) {
	var message commMessage
	if r.decode(&message) == nil {
		s.sendComm(r.Header, "comm_close", &model{id: message.ID}, "", nil)
	}
}

// receiveComm only takes note of a new value, since a client sends no other until it sees the kernel idle.
func (s *server) receiveComm(r request) {
	var message commMessage
	if r.decode(&message) != nil || s.models[message.ID] == nil {
		return
	}
	switch m := s.models[message.ID]; {
	case r.Type == "comm_close":
		delete(s.models, m.id)
	case message.Data.Method == "request_state":
		s.sendComm(r.Header, "comm_msg", m, "update", m.state)
	case message.Data.Method == "update" && m.input != "":
		maps.DeleteFunc(message.Data.State, func(key string, _ json.RawMessage) bool { return key != "value" && key != "index" })
		if maps.Copy(m.state, message.Data.State); len(message.Data.State) > 0 {
			s.sendComm(r.Header, "comm_msg", m, "echo_update", message.Data.State)
			if m.panel.values[m.input] = m.value(); !slices.Contains(s.moved, m.panel) {
				s.moved = append(s.moved, m.panel)
			}
		}
	}
}
