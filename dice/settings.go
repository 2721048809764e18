package dice

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/render"
)

type settings struct {
	display render.Options
	timeout time.Duration // 0 for none
	memory  int64
	seed    string // as set, or "off"
}

func defaultSettings() settings {
	return settings{timeout: time.Minute, memory: 2 << 30, seed: "off"}
}

// ceilings are the most that the host allows of the settings with the same names. Zero means any amount.
type ceilings struct {
	timeout time.Duration
	memory  int64
}

func (s *Session) setCeilings(spelled map[string]string) *fault.Fault {
	asked := emptySession()
	asked.settings.timeout, asked.settings.memory = 0, 0
	for _, name := range slices.Sorted(maps.Keys(spelled)) {
		if name != "timeout" && name != "memory" {
			return fault.Mistakef("%s cannot have a ceiling", name).Hintf("only timeout and memory can")
		}
		if f := asked.set(name, spelled[name]); f != nil {
			return f
		}
	}
	s.ceilings = ceilings{asked.settings.timeout, asked.settings.memory}
	s.settings.timeout = within(s.settings.timeout, s.ceilings.timeout)
	s.settings.memory = within(s.settings.memory, s.ceilings.memory)
	return nil
}

// within returns the tighter of two limits, where zero stands for none.
func within[Amount ~int64](limit, ceiling Amount) Amount {
	if limit == 0 || ceiling == 0 {
		return max(limit, ceiling)
	}
	return min(limit, ceiling)
}

// atCeiling reports whether a setting can go no higher.
func (s *Session) atCeiling(name string) bool {
	return name == "timeout" && s.ceilings.timeout != 0 && s.settings.timeout == s.ceilings.timeout ||
		name == "memory" && s.settings.memory == s.ceilings.memory
}

// What the renderer does where its options are zero.
const (
	defaultDigits = 2
	defaultRows   = 60
)

// The names of the renderer's choices, in the order of its constants.
var (
	viewNames      = []string{"auto", "chart", "table", "summary"}
	curveNames     = []string{"exactly", "at-least", "at-most"}
	chartNames     = []string{"auto", "lines", "bars", "stacked", "heat"}
	methodNames    = []string{"auto", "decimal", "simulate"}
	csvNames       = []string{"long", "wide"}
	fractionsNames = []string{"auto", "full", "off"}
)

// setting is one row of the table that drives :set, help and completion.
type setting struct {
	name    string
	summary string
	takes   string   // what values there are besides the words
	words   []string // the values that are words
	example string
	get     func(*Session) string
	set     func(*Session, string) (ok bool)
}

var settingTable = []setting{
	{
		name: "view", words: viewNames,
		summary: "Which parts of a result are shown. Every view has the summary.",
		example: ":set view chart\n2d4",
		get:     func(s *Session) string { return viewNames[s.settings.display.View] },
		set:     func(s *Session, text string) bool { return choose(&s.settings.display.View, viewNames, text) },
	},
	{
		name: "curve", words: curveNames,
		summary: "Which chance a chart plots for each total.",
		example: ":set curve at-least\n2d4",
		get:     func(s *Session) string { return curveNames[s.settings.display.Curve] },
		set:     func(s *Session, text string) bool { return choose(&s.settings.display.Curve, curveNames, text) },
	},
	{
		name: "chart", words: chartNames,
		summary: "Which kind of chart is drawn, where the results allow it. By default their shape decides.",
		example: ":set chart stacked\nn d6 cs>=5 for n in 1..3",
		get:     func(s *Session) string { return chartNames[s.settings.display.Chart] },
		set:     func(s *Session, text string) bool { return choose(&s.settings.display.Chart, chartNames, text) },
	},
	{
		name: "csv", words: csvNames,
		summary: "Whether CSV has a row for each outcome, for programs, or is the table on screen, for spreadsheets.",
		example: ":set csv wide\n:set csv",
		get:     func(s *Session) string { return csvNames[s.settings.display.CSV] },
		set:     func(s *Session, text string) bool { return choose(&s.settings.display.CSV, csvNames, text) },
	},
	{
		name: "fractions", words: fractionsNames,
		summary: "When exact fractions are shown: if short enough to read, always, or never.",
		example: ":set fractions full\n30d6 >= 120",
		get:     func(s *Session) string { return fractionsNames[s.settings.display.Fractions] },
		set: func(s *Session, text string) bool {
			return choose(&s.settings.display.Fractions, fractionsNames, text)
		},
	},
	{
		name: "digits", takes: "a whole number from 1 to 10",
		summary: "The decimal places of percentages and statistics.",
		example: ":set digits 6\n3d6 >= 16",
		get:     func(s *Session) string { return strconv.Itoa(cmp.Or(s.settings.display.Digits, defaultDigits)) },
		set:     func(s *Session, text string) bool { return setCount(&s.settings.display.Digits, text, 1, 10) },
	},
	{
		name: "rows", takes: "a whole number from 5 to 10000000",
		summary: "The most rows of a table. A longer one has its tails trimmed and its totals grouped.",
		example: ":set rows 7\n5d6",
		get:     func(s *Session) string { return strconv.Itoa(cmp.Or(s.settings.display.Rows, defaultRows)) },
		set: func(s *Session, text string) bool {
			return setCount(&s.settings.display.Rows, text, 5, budget.MaxOutcomes)
		},
	},
	{
		name: "method", words: methodNames,
		summary: "How statements are answered. With decimal, no time is spent on the long fractions of a game. With simulate, each roll is played 100,000 times.",
		example: ":set method simulate\n2d6 >= 7",
		get:     func(s *Session) string { return methodNames[s.languages.Alea.Interpreter.Method] },
		set: func(s *Session, text string) bool {
			return choose(&s.languages.Alea.Interpreter.Method, methodNames, text)
		},
	},
	{
		name: "timeout", takes: "a number of seconds such as 90 or 0.5, a time such as 5m", words: []string{"off"},
		summary: "How long one statement may take.",
		example: ":set timeout 5m\n:set timeout",
		get:     (*Session).getTimeout,
		set:     (*Session).setTimeout,
	},
	{
		name: "memory", takes: "a size of 16MiB or more, such as 512MiB or 4GiB",
		summary: "How much memory the session may use, caches included.",
		example: ":set memory 4GiB\n:set memory",
		get:     func(s *Session) string { return budget.Size(s.settings.memory) },
		set:     (*Session).setMemory,
	},
	{
		name: "seed", takes: "a whole number from 0 to 2^64 - 1", words: []string{"off"},
		summary: "Makes rolls and samples repeatable. When it is off, rolls come from the system's secure generator.",
		example: ":set seed 7\nroll 3d6\n:set seed 7\nroll 3d6",
		get:     func(s *Session) string { return s.settings.seed },
		set:     (*Session).setSeed,
	},
	{
		name: "language", words: languages.ChoiceNames,
		summary: "Whether text is read as alea's language, as AnyDice's, or as whichever it looks like.",
		example: ":set language anydice\noutput d6 / 2",
		get:     func(s *Session) string { return languages.ChoiceNames[s.languages.Choice] },
		set:     func(s *Session, text string) bool { return choose(&s.languages.Choice, languages.ChoiceNames, text) },
	},
}

func (row setting) values() string {
	if row.takes == "" {
		return source.OneOf(row.words)
	}
	return source.OneOf(append([]string{row.takes}, row.words...))
}

func settingNames() []string {
	var names []string
	for _, row := range settingTable {
		names = append(names, row.name)
	}
	return names
}

func findSetting(name string) (setting, *fault.Fault) {
	names := settingNames()
	if i := slices.Index(names, name); i >= 0 {
		return settingTable[i], nil
	}
	f := fault.Mistakef("there is no setting called %s", name)
	if near := source.Suggest(name, names); near != "" {
		return setting{}, f.Hintf("did you mean %s?", near)
	}
	return setting{}, f.Hintf("write %s", source.OneOf(names))
}

func (s *Session) set(name, text string) *fault.Fault {
	row, f := findSetting(name)
	if f != nil {
		return f
	}
	if !row.set(s, strings.ToLower(unquote(strings.TrimSpace(text)))) {
		return fault.Mistakef("%s cannot be %s", name, cmp.Or(text, "empty")).Hintf("write %s", row.values())
	}
	return nil
}

func choose[Choice ~uint8](choice *Choice, names []string, text string) bool {
	i := slices.Index(names, strings.NewReplacer(" ", "-", "_", "-").Replace(text))
	if i >= 0 {
		*choice = Choice(i)
	}
	return i >= 0
}

func setCount(count *int, text string, least, most int) bool {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return false
	}
	*count = n
	return true
}

func (s *Session) getTimeout() string {
	if s.settings.timeout == 0 {
		return "off"
	}
	return strconv.FormatFloat(s.settings.timeout.Seconds(), 'f', -1, 64) + "s"
}

func (s *Session) setTimeout(text string) bool {
	if text == "off" {
		s.settings.timeout = s.ceilings.timeout
		return true
	}
	text = strings.ReplaceAll(text, " ", "")
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout <= 0 {
		return false
	}
	s.settings.timeout = within(timeout, s.ceilings.timeout)
	return true
}

func (s *Session) setMemory(text string) bool {
	const least, most = 16 << 20, math.MaxInt64 / 4
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	units := map[string]float64{
		"m": 1 << 20, "mib": 1 << 20, "mb": 1e6,
		"g": 1 << 30, "gib": 1 << 30, "gb": 1e9,
	}
	amount, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	bytes := amount * units[text[len(number):]]
	if err != nil || !(least <= bytes && bytes <= most) {
		return false
	}
	s.settings.memory = within(int64(bytes), s.ceilings.memory)
	s.announceMemory()
	return true
}

func (s *Session) announceMemory() {
	if s.options.MemoryLimit != nil {
		s.options.MemoryLimit(s.settings.memory)
	}
}

func (s *Session) setSeed(text string) bool {
	switch seed, err := strconv.ParseUint(text, 10, 64); {
	case text == "off":
		s.languages.Alea.Unseed()
	case err == nil:
		s.languages.Alea.Seed(seed)
	default:
		return false
	}
	s.settings.seed = text
	return true
}
