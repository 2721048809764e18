package kernel

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAWidgetRunsItsCellAgain(t *testing.T) {
	c := startClient(t)
	request := c.shell.send("execute_request", object{"code": "input n = 2 in 1..9\nmean(n d6)", "allow_stdin": true})
	c.shell.reply(request)
	published := c.iopub.published(request)
	var slider string
	for _, m := range published {
		if m.Type == "comm_open" && strings.Contains(m.Data["state"], "IntSliderModel") {
			slider = m.CommID
		}
	}
	shown := lasting(published)
	plain := shown[len(shown)-1].Data
	expectContains(t, plain["text/plain"], "= 7", "For n = 2.")
	expectContains(t, plain["application/vnd.jupyter.widget-view+json"], "model_id")

	c.shell.send("comm_msg", object{"comm_id": slider, "data": object{"method": "update", "state": object{"value": 4}}})
	for m := c.iopub.receive(); !strings.Contains(m.Data["state"], "For n = 4."); m = c.iopub.receive() {
	}
	expectContains(t, c.result("100 * n")["text/plain"], "400")

	var info struct{ Comms map[string]json.RawMessage }
	check(t, json.Unmarshal(c.shell.ask("comm_info_request", object{}).Content, &info))
	if info.Comms[slider] == nil {
		t.Errorf("a client that reloads is told only of %v", info.Comms)
	}
}

func TestAClientThatTakesNoInputGetsNoWidgets(t *testing.T) {
	c := startClient(t)
	published := c.iopub.published(c.shell.send("execute_request", object{"code": "input n = 2\nn", "allow_stdin": false}))
	expectTypes(t, lasting(published), "execute_result")
}
