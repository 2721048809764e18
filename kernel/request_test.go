package kernel

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

func TestKernelInfoOnBothChannels(t *testing.T) {
	c := startClient(t)
	for _, l := range []*link{c.shell, c.control} {
		header := l.send("kernel_info_request", object{})
		expectTypes(t, c.iopub.published(header))
		expectContains(t, string(l.reply(header).Content), `"protocol_version":"5.5"`, `"implementation_version":"1.2.3"`,
			`"name":"alea"`, `"file_extension":".dice"`, `"codemirror_mode":{"name":"alea","mime":"text/x-cython"}`, `"pygments_lexer":"ruby"`)
	}
}

func TestStartingIsTheFirstStatusAndComesOnce(t *testing.T) {
	c := startClient(t)
	c.shell.send("kernel_info_request", object{})
	c.shell.send("kernel_info_request", object{})
	for i, want := range []string{"starting", "busy", "idle", "busy", "idle"} {
		if m := c.iopub.receive(); m.State != want {
			t.Fatalf("message %d is %s %s, want %s", i, m.Type, m.Content, want)
		}
	}
}

func TestNothingSentIsNull(t *testing.T) {
	c := startClient(t)
	for _, msgType := range []string{"kernel_info", "history", "execute", "complete", "inspect", "is_complete", "comm_info"} {
		for _, code := range []string{"", "zzz", "2d6", "2d6 +"} {
			reply, published := c.call(msgType+"_request", object{"code": code, "hist_access_type": "tail"})
			if reply.Type != msgType+"_reply" || reply.Status == "" {
				t.Errorf("%s of %q got %s %s", msgType, code, reply.Type, reply.Content)
			}
			for _, m := range append(published, reply) {
				if bytes.Contains(m.Content, []byte(":null")) {
					t.Errorf("%s has null in %.300s", m.Type, m.Content)
				}
			}
		}
	}
}

func TestCompletionCountsCodePoints(t *testing.T) {
	c := startClient(t)
	c.execute("dégâts = 2d6")
	reply, _ := c.call("complete_request", object{"code": "# 🎲\n1 + dég + 2", "cursor_pos": 11})
	if !slices.Equal(reply.Matches, []string{"dégâts"}) || reply.Start != 8 || reply.End != 11 {
		t.Errorf("reply %s", reply.Content)
	}
	for cursor, end := range map[int]int{-5: 0, 99: 3} {
		if reply, _ := c.call("complete_request", object{"code": "dég", "cursor_pos": cursor}); reply.Status != "ok" || reply.End != end {
			t.Errorf("cursor %d: reply %s", cursor, reply.Content)
		}
	}
}

func TestInspection(t *testing.T) {
	c := startClient(t)
	reply, _ := c.call("inspect_request", object{"code": "# 🎲🎲🎲🎲\nquantile(d6, 1/2)", "cursor_pos": 9})
	if !reply.Found {
		t.Fatalf("reply %s", reply.Content)
	}
	expectContains(t, reply.Data["text/plain"], "quantile(")
	if reply, _ := c.call("inspect_request", object{"code": "nobody", "cursor_pos": 2}); reply.Found || reply.Status != "ok" {
		t.Errorf("reply %s", reply.Content)
	}
}

func TestIsComplete(t *testing.T) {
	c := startClient(t)
	for code, want := range map[string]string{
		"2d6": "complete", "2d6\n": "complete", "nobody": "complete", "2d6 )": "invalid", "2d6 +": "incomplete",
		"if d6 > 3 then 1": "incomplete", "max(1,\n\n  2,": "incomplete", "2d6 +\n": "invalid", "2d6 +\n  ": "invalid",
	} {
		if reply, _ := c.call("is_complete_request", object{"code": code}); reply.Status != want {
			t.Errorf("%q is %s, want %s", code, reply.Status, want)
		}
	}
}

func TestHistory(t *testing.T) {
	c := startClient(t)
	for _, code := range []string{"a = 1", "b = (2)", "a = 1", "12"} {
		c.execute(code)
	}
	for want, query := range map[string]object{
		`[[1,3,"a = 1"],[1,4,"12"]]`:      {"hist_access_type": "tail", "n": 2},
		`[[1,4,["12","12"]]]`:             {"hist_access_type": "tail", "n": 1, "output": true},
		`[[1,2,"b = (2)"],[1,3,"a = 1"]]`: {"hist_access_type": "range", "start": 2, "stop": 4},
		`[]`:                              {"hist_access_type": "range", "session": -1},
		`[[1,1,"a = 1"],[1,3,"a = 1"]]`:   {"hist_access_type": "search", "pattern": "a*"},
		`[[1,3,"a = 1"]]`:                 {"hist_access_type": "search", "pattern": "a*", "unique": true},
		`[[1,2,"b = (2)"]]`:               {"hist_access_type": "search", "pattern": "* (?)"},
	} {
		if reply, _ := c.call("history_request", query); string(reply.History) != want {
			t.Errorf("%v: got %s, want %s", query, reply.Content, want)
		}
	}
}

func TestHistoryIsBoundedInBytes(t *testing.T) {
	var h history
	cell := strings.Repeat("#", maxHistoryBytes/4)
	for count := range 10 {
		h.add(historyEntry{count: count, input: cell})
	}
	if len(h.entries) != 4 || h.entries[3].count != 9 {
		t.Errorf("%d entries are kept, want the last 4", len(h.entries))
	}
}

func TestCommIsClosedAtOnce(t *testing.T) {
	c := startClient(t)
	published := c.iopub.published(c.shell.send("comm_open", object{"comm_id": "abc", "target_name": "jupyter.widget"}))
	expectTypes(t, published, "comm_close")
	if published[0].CommID != "abc" {
		t.Errorf("closed %s", published[0].Content)
	}
	expectContains(t, string(c.shell.ask("comm_info_request", object{}).Content), `"comms":{}`)
}

func TestUnknownRequestGetsOnlyBusyAndIdle(t *testing.T) {
	c := startClient(t)
	for _, l := range []*link{c.shell, c.control} {
		expectTypes(t, c.iopub.published(l.send("teapot_request", object{})))
		l.ask("kernel_info_request", object{}) // fails if another reply comes first
	}
}

func TestControlAndHeartbeatAnswerDuringACell(t *testing.T) {
	k := startKernel(t)
	c := connect(t, k.connection)
	c.iopub.awaitBusy(c.shell.send("execute_request", object{"code": "WAIT"}))
	c.control.ask("kernel_info_request", object{})
	heartbeat := openLink(t, k.connection, heartbeatChannel, "")
	heartbeat.sendFrames([][]byte{nil, []byte("ping")})
	if echo, err := heartbeat.zmq.RecvMsg(); err != nil || string(echo.Bytes()) != "ping" {
		t.Errorf("heartbeat: %v, %v", echo, err)
	}
}

func TestShutdownEndsTheCellAndLosesNoMessage(t *testing.T) {
	for _, restart := range []bool{false, true} {
		k := startKernel(t)
		c := connect(t, k.connection)
		watcher := subscribe(t, k.connection)
		cell := c.shell.send("execute_request", object{"code": "WAIT"})
		c.iopub.awaitBusy(cell)
		shutdown := c.control.send("shutdown_request", object{"restart": restart})
		await(t, k.done)

		if reply := c.control.reply(shutdown); reply.Status != "ok" || reply.Restart != restart {
			t.Errorf("reply %s", reply.Content)
		}
		expectTypes(t, c.iopub.published(shutdown), "shutdown_reply")
		expectTypes(t, lasting(watcher.published(cell)), "error")
		c.shell.reply(cell)
	}
}

func TestSignatureSchemes(t *testing.T) {
	for scheme, key := range map[string]string{"hmac-sha512": "secret", "hmac-sha256": ""} {
		c := connect(t, startKernelWithKey(t, scheme, key).connection)
		if reply, _ := c.call("kernel_info_request", object{}); reply.Status != "ok" {
			t.Errorf("%s with key %q: %s", scheme, key, reply.Content)
		}
	}
}
