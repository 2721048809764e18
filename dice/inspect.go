package dice

import (
	"context"
	"slices"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
)

// Inspect returns plain-text help on the name, built-in, modifier or command at the
// byte offset cursor, or on the call that the cursor is in, or "" if there is none.
func (s *Session) Inspect(src string, cursor int) string {
	// Examples are quick, but an editor must not hang on one that is not.
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	message := s.explainAt(ctx, src, min(max(cursor, 0), len(src)))
	if message == nil {
		return ""
	}
	text, _ := s.output(Message, message...).Render(context.Background(), Style{})
	return text
}

func (s *Session) explainAt(ctx context.Context, src string, cursor int) []help.Block {
	_, inCommand := help.CutCommand(help.LineBefore(src, cursor))
	if l, _, _ := s.languages.Choose(&source.File{Text: src}); l == s.languages.AnyDice && !inCommand {
		return s.languages.AnyDice.Explain(src, cursor)
	}
	for _, m := range help.MentionsAt(src, cursor) {
		if message := s.explainMention(ctx, m); message != nil {
			return message
		}
	}
	return nil
}

func (s *Session) explainMention(ctx context.Context, m help.Mention) []help.Block {
	fitting := slices.DeleteFunc(topicsNamed(m.Word), func(t help.Topic) bool { return (t.Group == help.ModifierGroup) != m.IsModifier })
	if len(fitting) > 0 && (m.IsModifier || m.IsCall && !s.languages.Alea.Defines(m.Word)) {
		return describeTopics(ctx, fitting)
	}
	return s.explain(ctx, m.Word)
}
