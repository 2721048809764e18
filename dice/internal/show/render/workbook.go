package render

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/alea-dice/alea/dice/internal/base/budget"
	"github.com/alea-dice/alea/dice/internal/base/fault"
	"github.com/alea-dice/alea/dice/internal/base/source"
	"github.com/alea-dice/alea/dice/internal/show/report"
)

// What a spreadsheet can hold.
const (
	sheetRows, sheetColumns = 1 << 20, 1 << 14
	longestCell             = 32_767
	longestSheetName        = 31
)

// workbook is an .xlsx file with a sheet for each result.
type workbook struct {
	file    bytes.Buffer
	archive *zip.Writer
	held    Held
	names   []string
	taken   map[string]bool
	digits  int
}

// NewXLSX starts a workbook. Its End panics with a fault if it has no sheet.
func NewXLSX(Cover) Document {
	w := &workbook{taken: map[string]bool{"history": true}} // Excel keeps that name
	w.archive = zip.NewWriter(&w.file)
	return w
}

// XLSX returns r as the bytes of a workbook, or "" if it has no result.
func XLSX(b *budget.Budget, r *report.Report, o Options) string {
	if !hasResults(r) {
		return ""
	}
	w := NewXLSX(Cover{})
	w.Add(b, r, o)
	return w.End()
}

func (w *workbook) Add(b *budget.Budget, r *report.Report, o Options) string {
	if !hasResults(r) {
		return ""
	}
	const aboveAndBelow = 1000
	if o.Rows, o.Width = sheetRows-aboveAndBelow, documentWidth; o.View == Chart {
		o.View = Auto
	}
	p := newPlainPresenter(b, r, o)
	s := &worksheet{budget: b, digits: p.Digits}
	p.present(s)
	var columns strings.Builder
	for i, width := range s.widths {
		fmt.Fprintf(&columns, `<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, min(max(width+3, 11), 50))
	}
	b.Reserve(2 * float64(s.rows.Len()))
	before := w.file.Len()
	w.names, w.digits = append(w.names, w.nameFor(cmp.Or(s.heading, Subject(r)))), max(w.digits, p.Digits)
	w.put(fmt.Sprintf("xl/worksheets/sheet%d.xml", len(w.names)), `<worksheet xmlns="`+mainSchema+`"><cols>`, columns.String(), "</cols><sheetData>", s.rows.String(), "</sheetData></worksheet>")
	w.held.Grow(b, w.file.Len()-before+1000)
	return ""
}

// nameFor keeps to the characters and the length that a sheet's name may have.
func (w *workbook) nameFor(title string) string {
	name := strings.Join(strings.FieldsFunc(source.Printable(title), func(r rune) bool { return strings.ContainsRune(`[]:*?/\' `, r) || r > 0xfffd }), " ")
	name = cmp.Or(strings.TrimSpace(string([]rune(name + strings.Repeat(" ", longestSheetName))[:longestSheetName])), "Result")
	for own, number := name, 2; w.taken[strings.ToLower(name)]; number++ {
		end := " (" + strconv.Itoa(number) + ")"
		name = string([]rune(own)[:min(len([]rune(own)), longestSheetName-len(end))]) + end
	}
	w.taken[strings.ToLower(name)] = true
	return name
}

func (w *workbook) put(name string, pieces ...string) {
	part, _ := w.archive.Create(name) // a bytes.Buffer does not fail
	for _, piece := range append([]string{`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`}, pieces...) {
		_, _ = io.WriteString(part, piece)
	}
}

const (
	schemas    = "http://schemas.openxmlformats.org/"
	mainSchema = schemas + "spreadsheetml/2006/main"
	linkSchema = schemas + "officeDocument/2006/relationships"
)

// The styles of cells, in the order in which End defines them.
const (
	plainStyle = iota
	boldStyle
	chanceStyle
	rareChanceStyle
	decimalStyle
	boldRightStyle
	rightStyle
)

func (w *workbook) End() string {
	if w.names == nil {
		panic(fault.Mistakef("there is no result to write as a workbook").Hintf("show one, such as 2d6"))
	}
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, linkSchema, kind, target)
	}
	override := func(part, kind string) string {
		return fmt.Sprintf(`<Override PartName="/xl/%s.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml"/>`, part, kind)
	}
	var sheets, links, types strings.Builder
	for i, name := range w.names {
		id := fmt.Sprint("sheet", i+1)
		fmt.Fprintf(&sheets, `<sheet name="%s" sheetId="%d" r:id="%s"/>`, escapeXML(name), i+1, id)
		links.WriteString(link(id, "worksheet", "worksheets/"+id+".xml"))
		types.WriteString(override("worksheets/"+id, "worksheet"))
	}
	const openLinks = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	w.put("[Content_Types].xml", `<Types xmlns="`+schemas+`package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`,
		`<Default Extension="xml" ContentType="application/xml"/>`, override("workbook", "sheet.main"), override("styles", "styles"), types.String(), "</Types>")
	w.put("_rels/.rels", openLinks, link("book", "officeDocument", "xl/workbook.xml"), "</Relationships>")
	w.put("xl/_rels/workbook.xml.rels", openLinks, links.String(), link("styles", "styles", "styles.xml"), "</Relationships>")
	w.put("xl/workbook.xml", `<workbook xmlns="`+mainSchema+`" xmlns:r="`+linkSchema+`"><sheets>`, sheets.String(), "</sheets></workbook>")
	style := func(format, font int, align string) string {
		return fmt.Sprintf(`<xf numFmtId="%d" fontId="%d" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyAlignment="1"><alignment horizontal="%s"/></xf>`, format, font, align)
	}
	const general, exponent, percentage, decimal = 0, 11, 164, 165
	places := "0." + strings.Repeat("0", min(w.digits, 15))
	w.put("xl/styles.xml", `<styleSheet xmlns="`+mainSchema+`">`,
		fmt.Sprintf(`<numFmts count="2"><numFmt numFmtId="%d" formatCode="%s%%"/><numFmt numFmtId="%d" formatCode="%[2]s"/></numFmts>`, percentage, places, decimal),
		`<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>`,
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>`,
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>`,
		`<cellXfs count="7">`, style(general, 0, "general"), style(general, 1, "general"), style(percentage, 0, "general"), style(exponent, 0, "general"),
		style(decimal, 0, "general"), style(general, 1, "right"), style(general, 0, "right"), "</cellXfs></styleSheet>")
	_ = w.archive.Close()
	return w.file.String()
}

// escapeXML also keeps a spreadsheet from reading _x0041_ as a letter.
func escapeXML(text string) string {
	return strings.NewReplacer("_x", "_x005F_x", "\ufffe", "\ufffd", "\uffff", "\ufffd").Replace(escapeHTML(text))
}
