package dice

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/render"
)

// topic is one entry of help and of the reference page.
type topic struct {
	group     string
	names     string // that find it, separated by spaces; the index lists the first
	signature string
	summary   string
	examples  []string // whole programs
}

const (
	commandGroup = "Commands"
	settingGroup = "Settings"
)

func (t topic) name() string {
	name, _, _ := strings.Cut(t.names, " ")
	return name
}

// topics returns the notation, the built-ins, the commands and the settings, in that order.
func topics() []topic {
	all := slices.Concat(notationTopics, builtinTopics(), []topic{anyDiceTopic})
	for _, row := range commands() {
		signature := strings.TrimSpace(":" + row.name + " " + row.argument)
		all = append(all, topic{commandGroup, ":" + row.name + " %" + row.name + " " + row.name, signature, row.summary, []string{row.example}})
	}
	for _, row := range settingTable {
		summary := row.summary + " It takes " + row.values() + "."
		all = append(all, topic{settingGroup, row.name, ":set " + row.name + " VALUE", summary, []string{row.example}})
	}
	return all
}

func topicsNamed(name string) []topic {
	return slices.DeleteFunc(topics(), func(t topic) bool { return !slices.Contains(strings.Fields(t.names), name) })
}

func topicNames() []string {
	names := []string{"topics", "tour"}
	for _, t := range topics() {
		names = append(names, strings.Fields(t.names)...)
	}
	return names
}

func (r *run) help(c *commandLine) error {
	asked := c.argument
	switch asked {
	case "", "tour":
		return r.say(tour...)
	case "topics":
		return r.say(index(topics()))
	}
	if slices.Contains([]string{"roll20", "foundry", "icepool"}, strings.ToLower(asked)) {
		return r.say(paragraph("Type it as you would there: a spelling that differs is refused with the one to use. " +
			"The few that are accepted with another meaning are listed in docs/migrating.md."))
	}
	// People ask about "drop lowest", "3d6", "kh3" and "mean()" as they would write them.
	firstWord := strings.TrimLeft(asked, "0123456789")
	if end := strings.IndexFunc(firstWord, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' }); end > 0 {
		firstWord = firstWord[:end]
	}
	for _, name := range []string{asked, firstWord, strings.ToLower(firstWord)} {
		if message := r.explain(r.ctx, name); message != nil {
			return r.say(message...)
		}
	}
	if group := slices.DeleteFunc(topics(), func(t topic) bool { return !strings.EqualFold(t.group, asked) }); len(group) > 0 {
		return r.say(index(group))
	}
	f := fault.Mistakef("there is no help on %s", asked).Hintf(":help topics lists what there is")
	if near := source.Suggest(asked, topicNames()); near != "" {
		f.Hintf("did you mean %s? %s", near, f.Hint)
	}
	return r.failAt(c.span, f)
}

func index(listed []topic) pairs {
	var rows pairs
	for _, t := range listed {
		i := slices.IndexFunc(rows, func(row [2]string) bool { return row[0] == t.group })
		if i < 0 {
			i, rows = len(rows), append(rows, [2]string{t.group})
		}
		rows[i][1] += " " + t.name()
	}
	return rows
}

// explain returns the user's definition of a name, or else every topic of that name, or nil.
func (s *Session) explain(ctx context.Context, name string) []block {
	if d, ok := s.alea.lookup(name); ok {
		return []block{code(d.source)}
	}
	return describeTopics(ctx, topicsNamed(name))
}

func describeTopics(ctx context.Context, found []topic) []block {
	var message []block
	for _, t := range found {
		if message != nil {
			message = append(message, paragraph(""))
		}
		message = append(message, code(t.signature), paragraph(t.summary))
		for _, example := range t.examples {
			message = append(append(message, paragraph("")), work(ctx, t, example)...)
		}
	}
	return message
}

// work runs an example in a session of its own, and returns it as it would look at a prompt.
func work(ctx context.Context, t topic, example string) []block {
	scratch := emptySession()
	scratch.settings.memory = 0 // it would be measured against the asking session's heap
	scratch.alea.seed(1)
	if t.group != settingGroup {
		scratch.settings.display.View = render.Summary
	}
	var transcript []block
	for _, entry := range entries(example) {
		transcript = append(transcript, code("alea> "+strings.ReplaceAll(entry, "\n", "\n  ... ")))
		// Examples that need a file or a prompt fail here, and are shown without an answer.
		_ = scratch.Run(ctx, "", entry, func(o *Output) error {
			if o.kind != Confirmation {
				transcript = append(transcript, answer{o})
			}
			return nil
		})
	}
	return transcript
}

// entries cuts a program at each line on which a statement starts.
func entries(program string) []string {
	statements, _ := parse(newAleaLanguage(), &source.File{Text: program})
	var cut []string
	start := 0
	for _, statement := range statements {
		if end := strings.LastIndexByte(program[:statement.span.Start], '\n'); end >= start {
			cut, start = append(cut, program[start:end]), end+1
		}
	}
	return append(cut, program[start:])
}
