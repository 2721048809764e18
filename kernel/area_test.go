package kernel

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsAdviceUntilTheNextOutput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lines := make(chan bundle, 2)
		area := newOutputArea(func(_ string, content any) {
			if line, ok := content.(progressLine); ok {
				lines <- line.Data
			}
		})
		area.advise("a<b is slow")
		if line := <-lines; !strings.HasSuffix(line.Text, "\na<b is slow") || !strings.Contains(line.HTML, "a&lt;b is slow") {
			t.Errorf("the progress line is %+v", line)
		}
		area.add(output{})
		time.Sleep(progressInterval)
		if line := <-lines; strings.Contains(line.Text, "slow") {
			t.Errorf("the advice stays: %s", line.Text)
		}
		area.finish(area.take(), 1)
	})
}
