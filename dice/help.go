package dice

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/help"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/render"
)

const (
	commandGroup = "Commands"
	settingGroup = "Settings"
)

// topics returns the notation, the built-ins, the commands and the settings, in that order.
func topics() []help.Topic {
	all := slices.Concat(help.NotationTopics, languages.BuiltinTopics(), []help.Topic{help.AnyDiceTopic})
	for _, row := range commands() {
		signature := strings.TrimSpace(":" + row.name + " " + row.argument)
		all = append(all, help.Topic{Group: commandGroup, Names: ":" + row.name + " %" + row.name + " " + row.name, Signature: signature, Summary: row.summary, Examples: []string{row.example}})
	}
	for _, row := range settingTable {
		summary := row.summary + " It takes " + row.values() + "."
		all = append(all, help.Topic{Group: settingGroup, Names: row.name, Signature: ":set " + row.name + " VALUE", Summary: summary, Examples: []string{row.example}})
	}
	return all
}

func topicsNamed(name string) []help.Topic {
	return slices.DeleteFunc(topics(), func(t help.Topic) bool { return !slices.Contains(strings.Fields(t.Names), name) })
}

func topicNames() []string {
	names := []string{"topics", "tour"}
	for _, t := range topics() {
		names = append(names, strings.Fields(t.Names)...)
	}
	return names
}

// offers reports whether a command is of use here. A host that keeps programs from its disk has no prompt to quit either.
func (s *Session) offers(command string) bool {
	return s.options.AllowFiles || !slices.Contains([]string{"load", "save", "save!", "quit"}, command)
}

func (r *run) showHelp(c *languages.CommandLine) error {
	asked := c.Argument
	switch asked {
	case "", "tour":
		return r.say(help.Tour(r.options.AllowFiles)...)
	case "topics":
		return r.say(help.Index(slices.DeleteFunc(topics(), func(t help.Topic) bool { return t.Group == commandGroup && !r.offers(t.Name()[1:]) })))
	}
	if meant := help.Meant(strings.ToLower(asked)); meant != nil && r.explain(r.ctx, asked) == nil {
		var found []help.Topic
		for _, name := range meant {
			found = append(found, slices.DeleteFunc(topicsNamed(name), func(t help.Topic) bool { return t.Group == commandGroup && !r.offers(name) })...)
		}
		return r.say(describeTopics(r.ctx, found)...)
	}
	if slices.Contains([]string{"roll20", "foundry", "icepool"}, strings.ToLower(asked)) {
		return r.say(help.Paragraph("Type it as you would there: a spelling that differs is refused with the one to use. " +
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
	if group := slices.DeleteFunc(topics(), func(t help.Topic) bool {
		return !strings.EqualFold(t.Group, asked) || t.Group == commandGroup && !r.offers(t.Name()[1:])
	}); len(group) > 0 {
		return r.say(help.Index(group))
	}
	f := fault.Mistakef("there is no help on %s", asked).Hintf(":help topics lists what there is")
	if near := source.Suggest(asked, topicNames()); near != "" {
		f.Hintf("did you mean %s? %s", near, f.Hint)
	}
	return r.failAt(c.Span, f)
}

// explain returns the user's definition of a name, or else every topic of that name, or nil.
func (s *Session) explain(ctx context.Context, name string) []help.Block {
	if d, ok := s.languages.Alea.Lookup(name); ok {
		return []help.Block{help.Code(d.Source)}
	}
	return describeTopics(ctx, topicsNamed(name))
}

func describeTopics(ctx context.Context, found []help.Topic) []help.Block {
	var message []help.Block
	for _, t := range found {
		if message != nil {
			message = append(message, help.Paragraph(""))
		}
		message = append(message, help.Code(t.Signature), help.Paragraph(t.Summary))
		for _, example := range t.Examples {
			message = append(append(message, help.Paragraph("")), work(ctx, t, example)...)
		}
	}
	return message
}

// work runs an example in a session of its own, and returns it as it would look at a prompt.
func work(ctx context.Context, t help.Topic, example string) []help.Block {
	scratch := emptySession()
	scratch.settings.memory = 0 // it would be measured against the asking session's heap
	scratch.languages.Alea.Seed(1)
	if t.Group != settingGroup {
		scratch.settings.display.View = render.Summary
	}
	var transcript []help.Block
	for _, entry := range languages.Entries(example) {
		transcript = append(transcript, help.Code("alea> "+strings.ReplaceAll(entry, "\n", "\n  ... ")))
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

// answer is a result within a message.
type answer struct{ *Output }

func (a answer) Lines(b *budget.Budget, look help.Look) []string {
	return strings.Split(strings.TrimSuffix(a.text(b, Style{Width: look.Width, Color: look.HasColor}), "\n"), "\n")
}

// An Example is a program that runs as it is, in an empty session and without files.
type Example struct {
	Name    string // of a game's recipe, as in :examples blades; empty for a general question
	Title   string // the game, or the question
	Program string
}

// Examples returns what :examples shows: some general questions, and then a recipe for each of several games.
func Examples() []Example {
	var all []Example
	for _, e := range slices.Concat(help.Gallery, help.Recipes()) {
		all = append(all, Example(e))
	}
	return all
}

func (r *run) examples(c *languages.CommandLine) error {
	if c.Argument == "" {
		return r.say(help.GalleryMessage()...)
	}
	// People ask for a game by any part of its title: "D&D", "savage worlds".
	asked := strings.ToLower(c.Argument)
	for _, matches := range []func(help.Example) bool{
		func(e help.Example) bool { return e.Name == asked },
		func(e help.Example) bool { return strings.Contains(" "+strings.ToLower(e.Title), " "+asked) },
	} {
		if i := slices.IndexFunc(help.Recipes(), matches); i >= 0 {
			return r.say(help.Recipes()[i].Blocks()...)
		}
	}
	f := fault.Mistakef("there is no recipe for %s", c.Argument).Hintf("the recipes are %s", strings.Join(help.RecipeNames(), ", "))
	if near := source.Suggest(asked, help.RecipeNames()); near != "" {
		f.Hintf("did you mean :examples %s?", near)
	}
	return r.failAt(c.Span, f)
}
