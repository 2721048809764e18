package kernel

import (
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func TestCellShowsTextTableAndChart(t *testing.T) {
	reply, published := startClient(t).call("execute_request", object{"code": "4d6 drop lowest"})
	if reply.Status != "ok" || reply.Count != 1 || published[0].Type != "execute_input" || published[0].Count != 1 {
		t.Fatalf("reply %s after %s", reply.Content, published[0].Content)
	}
	outputs := lasting(published)
	expectTypes(t, outputs, "execute_result")
	data := outputs[0].Data
	expectContains(t, data["text/plain"], "15869/1296")
	expectContains(t, data["text/html"], "<table", "data:image/svg+xml;base64,")
	expectContains(t, data["image/svg+xml"], "<svg")
}

func TestViewChoosesTheBundle(t *testing.T) {
	c := startClient(t)
	for code, want := range map[string]string{
		":set view auto\n2d6":  "image/svg+xml text/html text/plain",
		":set view chart\n2d6": "image/svg+xml text/html text/plain",
		":set view table\n2d6": "text/html text/plain",
	} {
		if got := strings.Join(slices.Sorted(maps.Keys(c.result(code))), " "); got != want {
			t.Errorf("%q has %s, want %s", code, got, want)
		}
	}
}

func TestOnlyTheLastResultIsTheExecuteResult(t *testing.T) {
	_, outputs := startClient(t).execute("d4\nsword = 2d6\nd8\n:vars")
	expectTypes(t, outputs, "display_data", "execute_result", "stream")
	expectContains(t, outputs[1].Data["text/plain"], "1/8")
	expectContains(t, outputs[2].Text, "sword")
}

func TestNamesLastAcrossCells(t *testing.T) {
	c := startClient(t)
	_, outputs := c.execute("sword = 2d6")
	expectTypes(t, outputs)
	expectContains(t, c.result("sword + 3 >= 10")["text/plain"], "7/12")
}

func TestErrorIsInTheTracebackAndEarlierStatementsStand(t *testing.T) {
	c := startClient(t)
	reply, outputs := c.execute("x = d4\nx\n2d6r1")
	expectTypes(t, outputs, "execute_result", "error")
	for _, m := range []message{reply, outputs[1]} {
		if m.Evalue == "" || strings.Contains(m.Evalue, "\n") {
			t.Errorf("evalue is %q, want one line", m.Evalue)
		}
		expectContains(t, strings.Join(m.Traceback, "\n"), m.Evalue, "In[1]:3", "2d6ro1")
	}
	if reply.Status != "error" || reply.Count != 1 {
		t.Errorf("reply %s", reply.Content)
	}
	expectContains(t, c.result("x == 1")["text/plain"], "1/4")
}

func TestErrorsAreNamedByKind(t *testing.T) {
	c := startClient(t)
	for code, want := range map[string]string{
		"2d6 +":         "Error",
		":quit":         "Error",
		"assert 1 == 2": "AssertionFailed",
		"9^9^9^9":       "LimitReached",
	} {
		if reply, _ := c.execute(code); reply.Ename != want {
			t.Errorf("%s: got %s, want %s", code, reply.Content, want)
		}
	}
}

func TestSilentAndUnstoredCellsAreNotCounted(t *testing.T) {
	c := startClient(t)
	for code, status := range map[string]string{"x = 5\nx": "ok", "2d6 +": "error"} {
		reply, published := c.call("execute_request", object{"code": code, "silent": true})
		if reply.Status != status || reply.Count != 0 || len(published) > 0 {
			t.Errorf("silent %q: reply %s and %d messages", code, reply.Content, len(published))
		}
	}
	reply, published := c.call("execute_request", object{"code": "x", "store_history": false})
	expectTypes(t, lasting(published), "execute_result")
	if reply.Count != 0 {
		t.Errorf("an unstored cell has count %d", reply.Count)
	}
	if reply, _ := c.execute("x"); reply.Count != 1 {
		t.Errorf("the first stored cell has count %d", reply.Count)
	}
}

func TestUserExpressionsAreAnsweredOneByOne(t *testing.T) {
	reply, published := startClient(t).call("execute_request", object{
		"code":             "x = 2d6",
		"user_expressions": object{"bad": "nobody", "empty": "", "good": "x == 7"},
	})
	expectTypes(t, lasting(published))
	got := reply.Expressions
	if reply.Status != "ok" || got["bad"].Status != "error" || got["empty"].Status != "error" || got["good"].Status != "ok" {
		t.Errorf("reply %s", reply.Content)
	}
	expectContains(t, got["good"].Data["text/plain"], "1/6")
}

func TestErrorAbortsQueuedCells(t *testing.T) {
	for name, c := range map[string]struct {
		failing object
		want    string
	}{
		"by default":  {object{}, "aborted"},
		"if told not": {object{"stop_on_error": false}, "ok"},
		"if silent":   {object{"silent": true}, "ok"},
	} {
		t.Run(name, func(t *testing.T) {
			k := startKernel(t)
			client := connect(t, k.connection)
			c.failing["code"] = "WAIT\n2d6 +"
			failing := client.shell.send("execute_request", c.failing)
			client.iopub.awaitBusy(failing)
			info := client.shell.send("kernel_info_request", object{})
			queued := client.shell.send("execute_request", object{"code": "x = 1"})
			k.awaitQueued(t, 2)
			k.release <- struct{}{}

			got := []string{client.shell.reply(failing).Status, client.shell.reply(info).Status, client.shell.reply(queued).Status}
			if !slices.Equal(got, []string{"error", "ok", c.want}) {
				t.Errorf("statuses are %v, want the last to be %s", got, c.want)
			}
			client.iopub.published(queued)
			later, _ := client.execute("x")
			if ran := later.Status == "ok"; later.Status == "aborted" || ran != (c.want == "ok") {
				t.Errorf("the next cell got %s", later.Content)
			}
		})
	}
}

func TestInterruptStopsOnlyTheRunningCell(t *testing.T) {
	k := startKernel(t)
	c := connect(t, k.connection)
	running := c.shell.send("execute_request", object{"code": "x = 2d6\nWAIT"})
	c.iopub.awaitBusy(running)
	c.control.ask("interrupt_request", object{})
	if reply := c.shell.reply(running); reply.Ename != "Interrupted" {
		t.Errorf("reply %s", reply.Content)
	}

	if reply := c.control.ask("interrupt_request", object{}); reply.Status != "ok" {
		t.Errorf("interrupt while idle: %s", reply.Content)
	}
	k.release <- struct{}{}
	expectContains(t, c.result("WAIT\n2d6 == 7")["text/plain"], "1/6")
}

func TestInterruptedCellGivesItsMemoryBack(t *testing.T) {
	held := func() uint64 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapSys - stats.HeapReleased
	}
	debug.FreeOSMemory()
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // so that nothing else gives it back
	c := startClient(t)
	enough := held() + hoardSize/2
	cell := c.shell.send("execute_request", object{"code": "HOARD"})
	eventually(t, "the cell holds memory", func() bool { return held() > enough })
	c.control.ask("interrupt_request", object{})
	c.shell.reply(cell)
	eventually(t, "the memory is back with the system", func() bool { return held() < enough })
}

func TestSlowCellShowsProgressAndClearsIt(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	c := connect(t, k.connection)
	cell := c.shell.send("execute_request", object{"code": "d4\nWAIT\nd8"})
	c.iopub.awaitBusy(cell)
	c.iopub.next(cell) // execute_input
	progress := c.iopub.next(cell)
	expectContains(t, progress.Data["text/plain"], "working")
	expectContains(t, progress.Data["text/html"], "working", "visibility: hidden")
	for previewed, updated := false, false; !previewed || !updated; {
		m := c.iopub.next(cell)
		previewed = previewed || strings.Contains(m.Data["text/plain"], "1/4")
		updated = updated || m.Type == "update_display_data" && m.Transient["display_id"] == progress.Transient["display_id"]
	}
	k.release <- struct{}{}
	rest := c.iopub.untilIdle(cell)
	expectTypes(t, rest[len(rest)-3:], "clear_output", "display_data", "execute_result")
}

func TestProgressIsClearedAtOnceIfNothingFollows(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	c := connect(t, k.connection)
	cell := c.shell.send("execute_request", object{"code": "WAIT"})
	for c.iopub.next(cell).Type != "display_data" {
	}
	k.release <- struct{}{}
	rest := c.iopub.untilIdle(cell)
	if last := rest[len(rest)-1]; last.Type != "clear_output" || last.Wait {
		t.Errorf("ended with %s %s", last.Type, last.Content)
	}
}

func TestManyResultsDoNotFloodThePage(t *testing.T) {
	c := startClient(t)
	for _, code := range []string{
		strings.Repeat("10d6\n", 2000),
		strings.Repeat("100d6\n", 200),
		strings.Repeat(":help\n", 2000) + "d6",
		"roll 4d6 for i in 1..5000",
		"n d6 for n in 1..200",
		"mean(n d6) for n in 1..2000",
	} {
		reply, outputs := c.execute(code)
		size := 0
		for _, m := range outputs {
			size += len(m.Content)
		}
		if reply.Status != "ok" || len(outputs) > maxRichOutputs+2 || size > 1<<20 {
			t.Errorf("%.30q: %d outputs of %d bytes, reply %s", code, len(outputs), size, reply.Content)
		}
	}
}

func TestEveryResultBeyondTheLimitIsShownOrCounted(t *testing.T) {
	c := startClient(t)
	for _, total := range []int{maxRichOutputs + 1, maxRichOutputs + 5, 1000} {
		var code strings.Builder
		for i := range total {
			fmt.Fprintf(&code, "%d\n", 5000+i)
		}
		_, outputs := c.execute(code.String())
		accounted := 0
		for _, m := range outputs {
			if m.Type != "stream" {
				accounted++
			}
			for line := range strings.Lines(m.Text) {
				count := 1
				fmt.Sscanf(line, "… and %d more", &count)
				accounted += count
			}
		}
		last := outputs[len(outputs)-1]
		if accounted != total || last.Type != "execute_result" {
			t.Errorf("%d of %d results are accounted for, the last as %s", accounted, total, last.Type)
		}
		expectContains(t, last.Data["text/plain"], fmt.Sprint(5000+total-1))
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	c := startClient(b)
	for b.Loop() {
		c.result("2d6")
	}
}
