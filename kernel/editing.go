package kernel

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// draft is a cell that is being edited.
type draft struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"` // in code points; absent means the end
}

// offset is the cursor in bytes, kept within the code.
func (d draft) offset() int {
	if d.Cursor != nil {
		remaining := *d.Cursor
		for offset := range d.Code {
			if remaining <= 0 {
				return offset
			}
			remaining--
		}
	}
	return len(d.Code)
}

func (s *server) complete(r request) error {
	var d draft
	if err := r.decode(&d); err != nil {
		return err
	}
	end := d.offset()
	start, words := s.session.Complete(d.Code, end)
	after := strings.TrimLeftFunc(d.Code[end:], func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	if rest := d.Code[end : len(d.Code)-len(after)]; len(words) > 0 && strings.HasSuffix(words[0][end-start:], rest) {
		end += len(rest)
	}
	s.reply(r, struct {
		outcome
		Matches  []string `json:"matches"`
		Start    int      `json:"cursor_start"`
		End      int      `json:"cursor_end"`
		Metadata struct{} `json:"metadata"`
	}{
		outcome: outcome{statusOK},
		Matches: append([]string{}, words...),
		Start:   utf8.RuneCountInString(d.Code[:start]),
		End:     utf8.RuneCountInString(d.Code[:end]),
	})
	return nil
}

func (s *server) inspect(r request) error {
	var d draft
	if err := r.decode(&d); err != nil {
		return err
	}
	help := s.session.Inspect(d.Code, d.offset())
	s.reply(r, struct {
		outcome
		display
		Found bool `json:"found"`
	}{outcome{statusOK}, display{Data: bundle{Text: help}}, help != ""})
	return nil
}

func (s *server) isComplete(r request) error {
	var d draft
	if err := r.decode(&d); err != nil {
		return err
	}
	incomplete, err := s.session.Check(d.Code)
	switch {
	case err == nil:
		s.reply(r, outcome{"complete"})
	case incomplete && !endsInBlankLine(d.Code):
		s.reply(r, struct {
			outcome
			Indent string `json:"indent"`
		}{outcome{"incomplete"}, "  "})
	default:
		// A console runs it all the same, so someone who is stuck learns what is missing.
		s.reply(r, outcome{"invalid"})
	}
	return nil
}

func endsInBlankLine(code string) bool {
	return strings.HasSuffix(strings.TrimRight(code, " \t"), "\n")
}
