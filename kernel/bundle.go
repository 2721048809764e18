package kernel

import (
	"context"
	"strings"

	"github.com/alea-dice/alea/dice"
)

// bundle is one output in each form that a client might prefer.
type bundle struct {
	Text   string      `json:"text/plain,omitempty"`
	HTML   string      `json:"text/html,omitempty"`
	SVG    string      `json:"image/svg+xml,omitempty"`
	Widget *widgetView `json:"application/vnd.jupyter.widget-view+json,omitempty"`
}

type widgetView struct {
	Model string `json:"model_id"`
	Major int    `json:"version_major"`
	Minor int    `json:"version_minor"`
}

// display is the content that all messages with a bundle share.
type display struct {
	Data     bundle   `json:"data"`
	Metadata struct{} `json:"metadata"`
}

func (b bundle) size() int { return len(b.Text) + len(b.HTML) + len(b.SVG) }

func render(ctx context.Context, o *dice.Output) (b bundle, err error) {
	if b.Text, err = renderText(ctx, o); err != nil || o.Kind() != dice.Result {
		return b, err
	}
	if o.View() != "table" {
		if b.SVG, err = o.Render(ctx, dice.Style{Format: dice.SVG}); err != nil {
			return b, err
		}
	}
	b.HTML, err = o.Render(ctx, dice.Style{Format: dice.HTML})
	return b, err
}

func renderText(ctx context.Context, o *dice.Output) (string, error) {
	text, err := o.Render(ctx, dice.Style{Format: dice.Text})
	return strings.TrimRight(text, "\n"), err
}
