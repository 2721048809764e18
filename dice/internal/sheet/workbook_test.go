package sheet

import (
	"archive/zip"
	"io"
	"strings"
	"testing"
)

func workbookOf(t *testing.T, sheet string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Target="/xl/a.xml"/><Relationship Id="b" Target="b.xml"/>
			<Relationship Type="x/sharedStrings" Target="texts.xml"/><Relationship Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="Old" state="hidden" r:id="a"/><sheet name="Foes" r:id="b"/></sheets></workbook>`,
		"xl/texts.xml":    `<sst><si><t>name</t></si><si><r><t>bog</t></r><r><t>_x000D_rat</t></r><rPh><t>sound</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d\-mmm"/><numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts>
			<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
		"xl/a.xml": `<worksheet><row><c t="s"><v>0</v></c></row><row><c t="b"><v>1</v></c></row></worksheet>`,
		"xl/b.xml": `<worksheet><row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>cr</t></is></c></row>` + sheet + `</worksheet>`,
	} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestWorkbook(t *testing.T) {
	rat := func(cell string) string { return `<row r="3"><c r="B3" t="s"><v>1</v></c>` + cell + `</row>` }
	for sheet, want := range map[string]string{
		rat(`<c><f>0.1+0.2</f><v>0.30000000000000004</v></c>`):                               `[{name: "bog rat", cr: 3/10}]`,
		rat(`<c s="2"><v>1.125</v></c>`):                                                     `[{name: "bog rat", cr: 9/8}]`,
		rat(`<c s="1"><v>45295</v></c>`):                                                     `[{name: "bog rat", cr: "2024-01-04"}]`,
		rat(`<c t="e"><v>#DIV/0!</v></c>`):                                                   `[{name: "bog rat", cr: "#DIV/0!"}]`,
		rat(`<c><f>A1+1</f><v/></c>`):                                                        `[{name: "bog rat", cr: "=A1+1"}]`,
		rat(`<c><v>1</v></c>`) + `<row><c r="C4"><v>2</v></c></row><mergeCell ref="B3:B4"/>`: `[{name: "bog rat", cr: 1}, {name: "bog rat", cr: 2}]`,
		rat(`<c t="s"><v>9</v></c>`):                                                         "error: w.xlsx is an archive, but not a whole",
		rat(`<c r="ZZZZZ3"><v>9</v></c>`):                                                    "error: w.xlsx is an archive, but not a whole",
		"<row>":                                                                              "error: w.xlsx is an archive, but not a whole",
	} {
		if got := readAs("w.xlsx", "", workbookOf(t, sheet)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", sheet, got, want)
		}
	}
	for part, want := range map[string]string{"old": "[{name: true}]", "Friends": "error: w.xlsx has no sheet called \"Friends\"\nit has Old, Foes"} {
		if got := readAs("w.xlsx", part, workbookOf(t, "")); got != want {
			t.Errorf("the sheet %s is %s", part, got)
		}
	}
}

func TestWhatAWorkbookUnpacksToIsLimited(t *testing.T) {
	if got := readAs("w.xlsx", "", workbookOf(t, "<!--"+strings.Repeat(" ", mostUnpacked))); !strings.Contains(got, "limit of 128 MiB") {
		t.Errorf("got %.200s", got)
	}
}
