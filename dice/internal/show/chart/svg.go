package chart

import (
	"fmt"
	"strings"
)

// An image cannot see the page behind it, so a chart brings its own paper. Paper and ink change together where the
// page says that it is dark, and are legible even where it says wrongly.
const (
	root = `<svg xmlns="http://www.w3.org/2000/svg" %s role="img" class="alea-chart" font-family="Helvetica, Arial, sans-serif"` +
		` font-size="%d" color="%s" fill="currentColor">` + "\n"
	onDark = `@media (prefers-color-scheme:dark){.alea-chart{color:#e8e8e8}.alea-paper{fill:#111}}`
	paper  = `<rect class="alea-paper" width="100%" height="100%" fill="#ffffff"/>` + "\n"
)

func document(size, description, style, body string) string {
	return fmt.Sprintf(root, size, fontSize, ink) + "<title>" + escape(description) + "</title>\n" +
		"<style>" + onDark + style + "</style>\n" + paper + body + "</svg>\n"
}

func (d *Drawing) body() string {
	var body strings.Builder
	for _, m := range d.marks {
		body.WriteString(m.svg())
		body.WriteByte('\n')
	}
	return body.String()
}

// SVG returns one or more drawings as a document, each below the last.
func SVG(drawings ...*Drawing) string {
	var body strings.Builder
	var descriptions []string
	height := 0.0
	for _, d := range drawings {
		if len(drawings) == 1 {
			body.WriteString(d.body())
		} else {
			fmt.Fprintf(&body, "<g transform=\"translate(0 %g)\">\n%s</g>\n", height, d.body())
		}
		descriptions = append(descriptions, d.description)
		height += d.height
	}
	size := fmt.Sprintf(`width="%g" height="%g" viewBox="0 0 %[1]g %[2]g"`, drawings[0].width, height)
	return document(size, strings.Join(descriptions, "; "), "", body.String())
}

// Picture is SVG for a page, to be shown at its height and at any width up to its own.
type Picture struct {
	SVG, Description string
	Width, Height    int
	Flows            bool // it may stand beside the next
}

// Pictures returns a figure for a page whose width is not known. Panels are pictures of their own, which the page can wrap.
func Pictures(f Figure) []Picture {
	panels, isPanels := f.(*Panels)
	if !isPanels {
		return []Picture{fluid(f)}
	}
	var pictures []Picture
	if top := *panels; !top.Untitled || top.Source+top.Caption != "" || len(top.Series) > 0 {
		top.Panels = nil
		pictures = append(pictures, fluid(&top))
	}
	for _, panel := range panels.Panels {
		if needsWholeWidth(panel) {
			pictures = append(pictures, fluid(panel))
			continue
		}
		d := layOut(panel, narrowest, 0, true)
		pictures = append(pictures, Picture{SVG(d), d.description, narrowest, int(d.height), true})
	}
	return pictures
}

// narrowest is what a window of 320 pixels leaves between its margins.
const narrowest = 290

// fluid lays a figure out for three widths and one height. A style sheet inside the image, where no notebook
// strips it, shows the widest that has to shrink by less than a tenth.
func fluid(f Figure) Picture {
	widths := []float64{Width, 460, narrowest}
	drawings, height := make([]*Drawing, len(widths)), 0.0
	for i, width := range widths {
		drawings[i] = layOut(f, width, 0, false)
		height = max(height, drawings[i].height)
	}
	var style, body strings.Builder
	for i, d := range drawings {
		if d.height < height {
			d = layOut(f, d.width, height-d.height, false)
		}
		display := "inline"
		if i > 0 {
			display = "none"
			fmt.Fprintf(&style, "@media (max-width:%.0fpx){.w%d{display:none}.w%d{display:inline}}", 0.9*widths[i-1], i-1, i)
		}
		fmt.Fprintf(&body, "<svg class=\"w%d\" display=\"%s\" viewBox=\"0 0 %g %g\" preserveAspectRatio=\"xMinYMin\">\n%s</svg>\n",
			i, display, d.width, height, d.body())
	}
	description := drawings[0].description
	return Picture{SVG: document(`width="100%" height="100%"`, description, style.String(), body.String()),
		Description: description, Width: Width, Height: int(height)}
}
