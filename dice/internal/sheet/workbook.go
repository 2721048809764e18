package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
)

// IsWorkbook reports whether a file is an archive, as .xlsx is.
func IsWorkbook(content string) bool { return strings.HasPrefix(content, "PK\x03\x04") }

const mostUnpacked = 128 << 20

// book is an .xlsx file that is being read.
type book struct {
	*reader
	archive  *zip.Reader
	part     io.Reader // that is open
	unpacked int
	texts    []string // that the cells share
	isDate   []bool   // by style
	epoch    time.Time
}

// Read meters the part that is open.
func (b *book) Read(into []byte) (int, error) {
	n, err := b.part.Read(into)
	b.budget.Charge(60 * n)
	if b.unpacked += n; b.unpacked > mostUnpacked {
		panic(fault.New(fault.Limit, "%s unpacks to more than the limit of 128 MiB", b.name).Hintf("save only the rows and columns that you need"))
	}
	return n, err
}

func (b *book) damaged() *fault.Fault {
	return fault.Mistakef("%s is an archive, but not a whole .xlsx workbook", b.name).Hintf("save it again as .xlsx, or as CSV UTF-8")
}

// each decodes the elements of a part that have a name, one at a time.
func each[T any](b *book, part, name string, take func(T)) {
	file, err := b.archive.Open(part)
	if err != nil {
		panic(b.damaged())
	}
	defer file.Close()
	b.part = file
	for in := xml.NewDecoder(b); err == nil; {
		var token xml.Token
		if token, err = in.Token(); err == nil {
			if start, isStart := token.(xml.StartElement); isStart && start.Name.Local == name {
				var element T
				if err = in.DecodeElement(&element, &start); err == nil {
					take(element)
				}
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		panic(b.damaged())
	}
}

// richText is text in one piece, or in runs that differ in style.
type richText struct {
	Whole string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

var escapedLetter = pattern(`_x[0-9A-F]{4}_`)

func (t richText) String() string {
	return escapedLetter().ReplaceAllStringFunc(t.Whole+strings.Join(t.Runs, ""), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}

// workbook returns the rows of a sheet, or of the first that is not hidden.
func (r *reader) workbook(content, wanted string) []row {
	b := &book{reader: r, epoch: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)}
	var err error
	if b.archive, err = zip.NewReader(strings.NewReader(content), int64(len(content))); err != nil {
		panic(b.damaged())
	}
	parts := map[string]string{} // by their ids, and by their types
	each(b, "xl/_rels/workbook.xml.rels", "Relationship", func(link struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:",attr"`
		Target string `xml:",attr"`
	}) {
		target, isAbsolute := strings.CutPrefix(link.Target, "/")
		if !isAbsolute {
			target = path.Join("xl", target)
		}
		parts[link.ID], parts[path.Base(link.Type)] = target, target
	})
	var names, ids []string
	each(b, "xl/workbook.xml", "workbook", func(book struct {
		Settings struct {
			From1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			ID    string `xml:"id,attr"`
			State string `xml:"state,attr"`
		} `xml:"sheets>sheet"`
	}) {
		if book.Settings.From1904 {
			b.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		for _, sheet := range book.Sheets {
			if wanted != "" || cmp.Or(sheet.State, "visible") == "visible" {
				names, ids = append(names, sheet.Name), append(ids, sheet.ID)
			}
		}
	})
	if names == nil {
		panic(b.damaged())
	}
	part := parts[ids[r.choose("sheet", wanted, names)]]
	if texts := parts["sharedStrings"]; texts != "" {
		each(b, texts, "si", func(t richText) { b.texts = append(b.texts, cleaned(t.String())) })
	}
	if styles := parts["styles"]; styles != "" {
		b.readStyles(styles)
	}
	rows := b.rows(part)
	if wanted == "" && len(names) > 1 && !slices.ContainsFunc(rows, func(line row) bool { return line.filled() > 1 }) {
		panic(fault.Mistakef("the first sheet of %s holds no table of several columns", r.name).Hintf(`name the sheet, as in read("%s", %s)`, r.name, quoted(names[1])))
	}
	return rows
}

var literalsInFormat = pattern(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// readStyles finds those that show a number as a date or a time.
func (b *book) readStyles(part string) {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	each(b, part, "styleSheet", func(sheet struct {
		Formats []format `xml:"numFmts>numFmt"`
		Styles  []format `xml:"cellXfs>xf"`
	}) {
		own := map[int]bool{}
		for _, f := range sheet.Formats {
			own[f.ID] = strings.ContainsAny(strings.ToLower(literalsInFormat().ReplaceAllString(f.Code, "")), "dmyh")
		}
		for _, style := range sheet.Styles {
			isDate, isOwn := own[style.ID]
			b.isDate = append(b.isDate, isDate || !isOwn && (14 <= style.ID && style.ID <= 22 || 27 <= style.ID && style.ID <= 36 || 45 <= style.ID && style.ID <= 47 || 50 <= style.ID && style.ID <= 58))
		}
	})
}

type storedCell struct {
	Place   string   `xml:"r,attr"`
	Type    string   `xml:"t,attr"`
	Style   uint     `xml:"s,attr"`
	Value   string   `xml:"v"`
	Formula *string  `xml:"f"`
	Inline  richText `xml:"is"`
}

// placeOf takes B7 apart, and counts columns from 0.
func (b *book) placeOf(name string) (column, line int) {
	digits := strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	line, err := strconv.Atoi(digits)
	if letters := len(name) - len(digits); err != nil || letters < 1 || letters > 3 {
		panic(b.damaged())
	}
	for _, letter := range name[:len(name)-len(digits)] {
		column = 26*column + int(letter-'A') + 1
	}
	return column - 1, line
}

func (b *book) rows(part string) (rows []row) {
	number := 0
	set := func(line *row, column int, text string) {
		missing := max(column+1-len(line.cells), 0)
		b.budget.Charge(50 + 20*missing)
		line.cells = append(line.cells, make([]string, missing)...)
		line.cells[column] = text
	}
	each(b, part, "row", func(stored struct {
		Number int          `xml:"r,attr"`
		Cells  []storedCell `xml:"c"`
	}) {
		number = max(stored.Number, number+1)
		line, column := row{number: number}, -1
		for _, c := range stored.Cells {
			if column++; c.Place != "" {
				column, _ = b.placeOf(c.Place)
			}
			if text := b.text(c); text != "" {
				set(&line, column, text)
			}
		}
		if slices.ContainsFunc(line.cells, holdsData) {
			rows = append(rows, line)
			budget.Elements(float64(len(rows)))
		}
	})
	// A cell that is merged downwards stands for each of its rows.
	b.unpacked = 0
	each(b, part, "mergeCell", func(merged struct {
		Range string `xml:"ref,attr"`
	}) {
		from, to, _ := strings.Cut(merged.Range, ":")
		column, top := b.placeOf(from)
		_, bottom := b.placeOf(cmp.Or(to, from))
		first, found := slices.BinarySearchFunc(rows, top, func(line row, number int) int { return line.number - number })
		for i := first + 1; found && rows[first].at(column) != "" && i < len(rows) && rows[i].number <= bottom; i++ {
			set(&rows[i], column, rows[first].at(column))
		}
	})
	return rows
}

func (b *book) text(c storedCell) string {
	number, err := strconv.ParseFloat(c.Value, 64)
	switch {
	case c.Type == "s" && err == nil && 0 <= number && number < float64(len(b.texts)):
		return b.texts[int(number)]
	case c.Type == "s":
		panic(b.damaged())
	case c.Type == "b":
		return strconv.FormatBool(number != 0)
	case c.Value == "" && c.Formula != nil && c.Type != "str": // no spreadsheet has worked it out yet
		return cleaned("=" + *c.Formula)
	case err != nil || c.Type == "str":
		return cleaned(c.Value + c.Inline.String())
	case c.Style < uint(len(b.isDate)) && b.isDate[c.Style]:
		return b.epoch.AddDate(0, 0, int(min(max(number, 0), 3e6))).Format(time.DateOnly)
	}
	return b.stored(c.Value)
}
