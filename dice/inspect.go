package dice

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/source"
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

func (s *Session) explainAt(ctx context.Context, src string, cursor int) []block {
	_, inCommand := cutCommand(lineBefore(src, cursor))
	if l, _, _ := s.choose(&source.File{Text: src}); l == s.anyDice && !inCommand {
		return s.anyDice.explain(src, cursor)
	}
	for _, m := range mentionsAt(src, cursor) {
		if message := s.explainMention(ctx, m); message != nil {
			return message
		}
	}
	return nil
}

// mention is a word, and what its place says of it: max and lowest are both modifiers and functions.
type mention struct {
	word               string
	isModifier, isCall bool
}

func (s *Session) explainMention(ctx context.Context, m mention) []block {
	fitting := slices.DeleteFunc(topicsNamed(m.word), func(t topic) bool { return (t.group == modifierGroup) != m.isModifier })
	if len(fitting) > 0 && (m.isModifier || m.isCall && !s.alea.defines(m.word)) {
		return describeTopics(ctx, fitting)
	}
	return s.explain(ctx, m.word)
}

// mentionsAt returns what the cursor may be asking about, the likeliest first.
func mentionsAt(src string, cursor int) []mention {
	end := len(src) - len(strings.TrimLeftFunc(src[cursor:], isWordRune))
	line := lineBefore(src, end)
	if command, ok := cutCommand(line); ok {
		name, _, spaced := strings.Cut(command, " ")
		if !spaced {
			return []mention{{word: ":" + name}}
		}
		return []mention{{word: lastWord(line)}, {word: ":" + name}}
	}
	mentions := []mention{mentionEndingAt(src, end)}
	if bracket, ok := enclosingCall(src[:cursor]); ok {
		mentions = append(mentions, mentionEndingAt(src, bracket))
	}
	return mentions
}

func mentionEndingAt(src string, end int) mention {
	line := lineBefore(src, end)
	if strings.HasSuffix(line, "!") {
		return mention{word: "!", isModifier: true}
	}
	word := lastWord(line)
	if modifier, ok := cutDice(strings.TrimRight(word, "0123456789")); ok && modifier != "" {
		return mention{word: modifier, isModifier: true}
	}
	if _, ok := cutDice(word); ok {
		return mention{}
	}
	before := strings.TrimRight(strings.TrimSuffix(line, word), " \t")
	previous := lastWord(before)
	for _, verb := range []string{"keep", "drop"} {
		if (word == "highest" || word == "lowest") && strings.HasSuffix(previous, verb) {
			return mention{word: verb, isModifier: true}
		}
	}
	if before != "" && strings.ContainsAny(before[len(before)-1:], "0123456789)]}!") {
		return mention{word: word, isModifier: true}
	}
	return mention{word: word, isCall: strings.HasPrefix(src[end:], "(")}
}

// enclosingCall returns the offset of the innermost open bracket that follows a word.
func enclosingCall(before string) (bracket int, ok bool) {
	depth := 0
	for i := len(before) - 1; i >= 0; i-- {
		switch {
		case before[i] == ')':
			depth++
		case before[i] == '(' && depth > 0:
			depth--
		case before[i] == '(' && lastWord(before[:i]) != "":
			return i, true
		}
	}
	return 0, false
}
