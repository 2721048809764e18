package dice

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/files"
	"github.com/alea-dice/alea/dice/internal/languages"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// MaxSource is the most bytes of program text that one call accepts.
const MaxSource = 4 << 20

// Options configure a session. The zero value gives the default settings and no file access.
type Options struct {
	// AllowFiles lets programs use read, :load and :save, with all the rights of the process.
	AllowFiles bool
	// Files, if set, holds files that programs may read with read("name"), whether or not
	// AllowFiles is set. It is searched before the disk.
	Files fs.FS
	// Settings are the initial settings, spelled as for :set: {"timeout": "5", "seed": "42"}.
	// The memory setting limits how far the process's heap may grow once the session exists.
	Settings map[string]string
	// Ceilings are the most that the timeout and memory settings can be, spelled in the same way.
	// A setting above its ceiling, whoever makes it, is lowered to it.
	Ceilings map[string]string
	// Inputs are values for the program's input statements, by name: {"level": "9"}. Each is
	// a number, dice notation or one of the choices, and is never run as code.
	Inputs map[string]string
	// Remarks asks for outputs of the kinds [Remark] and [Check], with which a [Writer] of HTML
	// or Markdown makes a report: headings, the asserts that held, and the program.
	Remarks bool
	// Progress, if set, is called a few times a second once a statement or a rendering
	// has taken a second, on the goroutine that is doing the work.
	Progress func(elapsed time.Duration)
	// ProgressDone, if set, is called when work for which Progress was called has ended.
	ProgressDone func()
	// Slow, if set, is told of a statement that has taken two seconds: its provisional estimate, which expression is
	// responsible, and what to write instead. It is called like Progress, with some lines of plain text that replace any earlier ones.
	Slow func(advice string)
	// MemoryLimit, if set, is told the memory setting at the start and whenever it
	// changes, so that the host can tune the garbage collector to it.
	MemoryLimit func(bytes int64)
}

// Session holds names, functions and settings. It and its outputs are for one
// goroutine at a time; separate sessions may run at once.
type Session struct {
	options   Options
	settings  settings
	ceilings  ceilings
	languages *languages.Set
	baseline  int64         // the heap before the session existed
	last      *Output       // the result that :save writes
	rolls     []report.Roll // the most recent, oldest first
}

// New returns an empty session. It fails only if one of the settings is wrong.
func New(options Options) (*Session, error) {
	s := emptySession()
	s.options, s.baseline = options, budget.Heap()
	s.languages.Alea.Interpreter.Open = files.Access{Hosted: options.Files, HasDisk: options.AllowFiles}.ReadData
	s.languages.Alea.Interpreter.User.Given = maps.Clone(options.Inputs)
	if f := s.setCeilings(options.Ceilings); f != nil {
		return nil, errorFrom(context.Background(), f)
	}
	s.announceMemory()
	for _, name := range slices.Sorted(maps.Keys(options.Settings)) {
		if f := s.set(name, options.Settings[name]); f != nil {
			return nil, errorFrom(context.Background(), f)
		}
	}
	return s, nil
}

func emptySession() *Session {
	s := &Session{settings: defaultSettings(), languages: languages.NewSet()}
	s.languages.Alea.Interpreter.Open = files.Access{}.ReadData
	return s
}

// Run runs the statements and commands of src in order, and calls emit, unless it is
// nil, with each thing to show. The text may be in UTF-8, or UTF-16 with its mark.
// Errors quote it under the given name. An empty name is for text that the user has just
// typed: if that is one expression, its result as text does not repeat it as a title.
//
// The text is run as an AnyDice program if it reads as one, if its first line is %%anydice or if its
// name ends in .anydice; the language setting can decide otherwise. Such a program is one statement.
//
// Run stops at the first statement that fails, and returns an [*Error]; earlier statements
// stand, and the session stays usable. If emit returns an error, Run stops and returns it.
func (s *Session) Run(ctx context.Context, name, src string, emit func(*Output) error) error {
	r := run{Session: s, ctx: ctx, emit: emit}
	return r.text(name, src)
}

// RunFile is [Session.Run] on the text of a file, whether or not programs may use files.
// A :load in it looks beside that file first.
func (s *Session) RunFile(ctx context.Context, path string, emit func(*Output) error) error {
	r := run{Session: s, ctx: ctx, emit: emit}
	return r.file(path, source.Span{})
}

// Incomplete reports whether src stops in the middle of a statement, so that a prompt should ask for more.
func Incomplete(src string) bool {
	incomplete, _ := emptySession().Check(src)
	return incomplete
}

// Check parses src without running it. It returns the [*Error] for its first fault of
// syntax, if it has one, and whether more text could put that right.
func (s *Session) Check(src string) (incomplete bool, err error) {
	file, f := files.Decode("", src)
	if f == nil {
		_, f = s.languages.Parse(file)
	}
	if f == nil {
		return false, nil
	}
	return f.Kind == fault.Incomplete, errorFrom(context.Background(), f)
}

// Run is one call of Run or RunFile.
type run struct {
	*Session
	isAgain bool // a calculator has run this before
	ctx     context.Context
	emit    func(*Output) error
	loading []fs.FileInfo // the files being run, outermost first
	// beforeAsking, unless nil, is told what is left of the program at each statement that may ask for an input.
	beforeAsking func(program)
}

func (r *run) text(name, src string) error {
	file, f := files.Decode(name, src)
	if f != nil {
		return r.fail(f)
	}
	if command, ok := r.bareCommand(file.Text); ok {
		file.Text = command
	}
	statements, unparsed := r.languages.Parse(file)
	if name != "" || len(statements) > 1 { // a lone line is the title of its own result
		if err := r.showReport(&report.Report{Kind: report.Program, Title: programName(name), Text: file.Text}, false); err != nil {
			return err
		}
	}
	return r.program(program{statements, unparsed})
}

// program is some statements, and the fault of syntax that follows them, if any.
type program struct {
	statements []languages.Statement
	unparsed   *fault.Fault
}

func (r *run) program(p program) error {
	for len(p.statements) > 0 {
		s, language := p.statements[0], r.languages.Choice
		if r.beforeAsking != nil && len(r.loading) == 0 && (s.IsInput || s.Command != nil && s.Command.Name == "load") {
			r.beforeAsking(p)
		}
		if err := r.statement(s); err != nil {
			return err
		}
		if p.statements = p.statements[1:]; r.languages.Choice != language {
			p.statements, p.unparsed = r.languages.Parse(languages.BlankedBefore(s.Span.File, s.Span.End))
		}
	}
	if p.unparsed != nil {
		return r.fail(p.unparsed)
	}
	return nil
}

// programName leaves out the folders of a file, which are no business of a report's readers.
func programName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }

// bareCommand restores the colon that newcomers leave off help, quit and exit.
func (r *run) bareCommand(text string) (string, bool) {
	text = strings.TrimSuffix(strings.TrimSpace(text), "()") // as in Python
	word, topic, _ := strings.Cut(text, " ")
	isCommand := word == "help" && !strings.ContainsAny(topic, " =;\r\n") || text == "quit" || text == "exit"
	if !isCommand {
		return "", false
	}
	if r.languages.Alea.Defines(word) {
		return "", false
	}
	if word == "exit" {
		return ":quit", true
	}
	return ":" + text, true
}

func (r *run) statement(s languages.Statement) error {
	// A budget looks at the context only after some work, which a short statement never does.
	if r.ctx.Err() != nil {
		return r.fail(fault.New(fault.Interrupted, "interrupted"))
	}
	if s.Command != nil {
		return r.command(s.Command)
	}
	// Showing waits until the work is over, so that a slow reader does not use up its time.
	var reports []*report.Report
	f := r.watched(s, func(b *budget.Budget) *fault.Fault {
		r.languages.Alea.Interpreter.User.IsInScript = len(r.loading) > 0
		return s.Run(b, func(shown *report.Report) { reports = append(reports, shown) })
	})
	for _, shown := range reports {
		r.remember(shown.Rolls)
		if err := r.showReport(shown, repeatsEntry(shown, s.Span.File)); err != nil {
			return err
		}
	}
	if f != nil {
		return r.failAt(s.Span, r.languages.AnyDice.ClaimName(f))
	}
	return nil
}

// repeatsEntry reports whether a result's label is just what the user typed.
func repeatsEntry(shown *report.Report, typed *source.File) bool {
	const longest = 4000 // spares a script of many statements from being split for each
	return typed.Name == "" && shown.Kind == report.Single && len(typed.Text) <= longest &&
		slices.Equal(strings.Fields(shown.Results[0].Label), strings.Fields(typed.Text))
}

func (r *run) showReport(shown *report.Report, untitled bool) error {
	o := r.output(Result)
	o.report = shown
	switch shown.Kind {
	case report.Defined:
		o.kind = Confirmation
	case report.Heading, report.Program:
		o.kind = Remark
	case report.Held:
		o.kind = Check
	default:
		r.last = new(*o)
	}
	o.untitled = untitled
	return r.show(o)
}

func (r *run) show(o *Output) error {
	if r.emit == nil || o.kind == Confirmation && len(r.loading) > 0 || o.kind >= Remark && !r.options.Remarks {
		return nil
	}
	return r.emit(o)
}

func (r *run) fail(f *fault.Fault) *Error { return errorFrom(r.ctx, f) }

// failAt is fail with a place for a fault that has none of its own.
func (r *run) failAt(span source.Span, f *fault.Fault) *Error {
	if f.Span.File == nil {
		f.Span = span
	}
	return r.fail(f)
}
