package dice

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

// FuzzRun looks for programs that crash the evaluator or a renderer, which a session reports as an internal error.
func FuzzRun(f *testing.F) {
	for _, topic := range topics() {
		for _, example := range topic.Examples {
			f.Add(example)
		}
	}
	f.Add("let p = 3d6!, [a, b] = [d4!!, d{\"x\", [1]}] given a > 1 in highest(p) vs sets(p)")
	f.Add("roll fold(2d4!, 3dF, [0], (s, f, a, b) -> concat(s, [f / d2])) for i in [d2, 1..2]")
	f.Add("def f(let p, g) = until(p, q -> map(q, g), q -> sum(q) > 3); f(2d2, x -> x + d2) % d3! ^ 0.5")
	f.Fuzz(func(t *testing.T, program string) {
		// The deadline also holds for a program that changes its own limits.
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		s := newSession(t, Options{Settings: map[string]string{"timeout": "0.05", "memory": "128MiB", "seed": "1"}})
		err := s.Run(ctx, "", program, func(o *Output) error {
			for _, format := range []Format{Text, JSON, CSV, Markdown, HTML, SVG} {
				if _, err := o.Render(ctx, Style{Format: format}); err != nil {
					return err
				}
			}
			return nil
		})
		if failed, ok := errors.AsType[*Error](err); err != nil && (!ok || strings.HasPrefix(failed.Message, "internal error")) {
			t.Fatal(err)
		}
	})
}
