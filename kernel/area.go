package kernel

import (
	"crypto/rand"
	"fmt"
	"html"
	"sync"
	"time"
)

const progressInterval = time.Second

// fadingLine hides itself unless it is sent again in time. On a restart JupyterLab stops
// listening before it tells the kernel, so no message could clear the line then.
const fadingLine = `<style>@keyframes alea-stale { to { visibility: hidden } }</style>` +
	`<pre style="animation: alea-stale 0s 3s forwards; white-space: pre-wrap">%s</pre>`

// output is a result, or else plain text such as a command's answer.
type output struct {
	data     bundle
	isResult bool
}

// outputArea is the space under a running cell.
//
// A quick cell's outputs are sent when it ends, since only then is it known which
// result is the last. A slow cell shows a progress line and its outputs so far,
// then clears the area and sends them again: no message removes one line, and a
// saved notebook should not depend on how fast the machine was.
type outputArea struct {
	publish func(msgType string, content any)
	start   time.Time

	mu         sync.Mutex
	timer      *time.Timer
	outputs    []output
	previewed  int    // how many of the outputs are on the page
	progressID string // empty until progress is on the page
	advice     string // on the statement that is running
	finished   bool
}

type progressLine struct {
	display
	Transient struct {
		ID string `json:"display_id"`
	} `json:"transient"`
}

func newOutputArea(publish func(msgType string, content any)) *outputArea {
	a := &outputArea{publish: publish, start: time.Now()}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.timer = time.AfterFunc(progressInterval, a.showProgress)
	return a
}

func (a *outputArea) add(o output) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.outputs, a.advice = append(a.outputs, o), ""
}

// advise adds to the progress line why the cell is slow. A may be nil.
func (a *outputArea) advise(advice string) {
	if a == nil {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.advice = "\n" + advice
}

// take ends the progress, and returns the outputs.
func (a *outputArea) take() []output {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.finished = true
	a.timer.Stop()
	return a.outputs
}

// finish sends some outputs for good, after take. It returns the last result, if any.
func (a *outputArea) finish(outputs []output, count int) bundle {
	a.outputs = outputs
	if a.progressID != "" {
		// Waiting for the next output avoids flicker, but only if one is coming.
		a.publish("clear_output", struct {
			Wait bool `json:"wait"`
		}{len(a.outputs) > 0})
	}
	last := len(a.outputs) - 1
	for last >= 0 && !a.outputs[last].isResult {
		last--
	}
	var result bundle
	for i, o := range a.outputs {
		if i != last {
			a.show(o)
			continue
		}
		result = o.data
		a.publish("execute_result", struct {
			display
			Count int `json:"execution_count"`
		}{display{Data: result}, count})
	}
	return result
}

func (a *outputArea) showProgress() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.finished {
		return
	}
	msgType := "update_display_data"
	if a.progressID == "" {
		msgType, a.progressID = "display_data", rand.Text()
	}
	var line progressLine
	line.Data.Text = fmt.Sprintf("working… %.0f s (interrupt the kernel to stop)%s", time.Since(a.start).Seconds(), a.advice)
	line.Data.HTML = fmt.Sprintf(fadingLine, html.EscapeString(line.Data.Text))
	line.Transient.ID = a.progressID
	a.publish(msgType, line)
	for ; a.previewed < len(a.outputs); a.previewed++ {
		a.show(a.outputs[a.previewed])
	}
	a.timer.Reset(progressInterval)
}

func (a *outputArea) show(o output) {
	if o.isResult {
		a.publish("display_data", display{Data: o.data})
		return
	}
	a.publish("stream", struct {
		Name string `json:"name"`
		Text string `json:"text"`
	}{"stdout", o.data.Text + "\n"})
}
