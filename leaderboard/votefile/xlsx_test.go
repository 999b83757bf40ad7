package votefile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/votefile"
)

// workbookParts returns the parts of a workbook with the given rows on sheets called S1, S2 and so on.
func workbookParts(sheets ...string) map[string]string {
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id=%q Type="http://x/relationships/%s" Target=%q/>`, id, kind, target)
	}
	parts := map[string]string{
		"_rels/.rels": "<Relationships>" + link("1", "officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/strings.xml": `<sst><si><t>shared</t></si><si><r><t>ri</t></r><r><rPr/><t>ch_x0021_</t></r>` +
			`<rPh><t>guide</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d/m/yy\ h:mm"/>` +
			`<numFmt numFmtId="165" formatCode="[Red]0.0&quot; days&quot;"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
			`<cellXfs><xf/><xf numFmtId="14"><alignment/></xf><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="20"/></cellXfs></styleSheet>`,
	}
	list, links := "", link("s", "sharedStrings", "strings.xml")+link("t", "styles", "/xl/styles.xml")
	for i, content := range sheets {
		name := fmt.Sprint("S", i+1)
		list += fmt.Sprintf(`<sheet name=%q r:id=%[1]q/>`, name)
		links += link(name, "worksheet", name+".xml")
		parts["xl/"+name+".xml"] = "<worksheet><sheetData>" + content + "</sheetData></worksheet>"
	}
	parts["xl/workbook.xml"] = "<workbook><sheets>" + list + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>"
	return parts
}

func zipped(t testing.TB, parts map[string]string) string { return zippedWith(t, zip.Deflate, parts) }

func zippedWith(t testing.TB, method uint16, parts map[string]string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err == nil {
			_, err = io.WriteString(w, parts[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// sheetOf writes simple CSV as rows of inline strings.
func sheetOf(csv string) string {
	var out strings.Builder
	for line := range strings.Lines(csv) {
		out.WriteString("<row>")
		for cell := range strings.SplitSeq(strings.TrimSpace(line), ",") {
			fmt.Fprintf(&out, `<c t="inlineStr"><is><t>%s</t></is></c>`, cell)
		}
		out.WriteString("</row>")
	}
	return out.String()
}

func TestWorkbookCells(t *testing.T) {
	for cell, want := range map[string]string{
		`t="s"><v>0</v>`:                         "shared",
		`t="s"><v>1</v>`:                         "rich!",
		`t="b"><v>1</v>`:                         "true",
		`t="e"><v>#N/A</v>`:                      "#N/A",
		`t="str"><f>A1</f><v>a &amp; b</v>`:      "a & b",
		`t="str"><f>""</f><v></v>`:               "",
		`><f>1/10</f><v>0.10000000000000001</v>`: "0.1",
		`><v>1.2345678E7</v>`:                    "12345678",
		`><v>12345678901234567890</v>`:           "12345678901234567890",
		`s="3"><v>1.23456789</v>`:                "1.23456789",
		`s="1"><v>45518</v>`:                     "2024-08-14",
		`s="1"><v>1</v>`:                         "1900-01-01",
		`s="2"><v>45518.395833333336</v>`:        "2024-08-14T09:30:00",
		`s="4"><v>0.75</v>`:                      "18:00:00",
	} {
		book := workbookParts(sheetOf("a,b,winner") + `<row r="7"><c r="A7"><v>1</v></c><c r="C7" ` + cell + `</c></row>`)
		expect(t, votefile.FromReader("f", strings.NewReader(zipped(t, book))), "7:1//"+want)
	}
}

func TestWorkbooks(t *testing.T) {
	book := func(sheets ...string) string { return zipped(t, workbookParts(sheets...)) }
	votes := sheetOf(plainCSV)
	cut := workbookParts(votes)
	cut["xl/S1.xml"] = strings.TrimSuffix(cut["xl/S1.xml"], "</sheetData></worksheet>")
	runCases(t, []textCase{
		{"plain", book(votes), plainRows},
		{"compressed", gzipped(t, book(votes)), plainRows},
		{"title and margin", book(sheetOf(",Votes\n\n,a,b,winner\n,x,y,a\n,,,\n,a,b,winner\n,y,z,tie")),
			"[passed over 1 title row above the header on row 3] 4:x/y/a 7:y/z/tie"},
		{"second header", book(votes + sheetOf("b,a,winner")), "error: f: row 4: a second header"},
		{"later sheet", book(sheetOf("some,long,notes,here"), "", votes), `[read the sheet "S3" and passed over "S1"] ` + plainRows},
		{"template sheet", book(votes, sheetOf("a,b,winner")), `[read the sheet "S1" and passed over "S2"] ` + plainRows},
		{"two sheets", book(votes, votes), `error: f: the sheets "S1" and "S2" could each be meant`},
		{"empty", book(""), "error: f: the sheet is empty"},
		{"formula never calculated", book(votes + `<row><c><f>A1</f><v/></c></row>`), plainRows + " 4!formula without a value"},
		{"text that is not there", book(votes + `<row><c t="s"><v>9</v></c></row>`), "error: f: the workbook is damaged"},
		{"sheet cut short", zipped(t, cut), "error: f: the workbook is damaged or cut short"},
		{"joined by cat", book(votes) + book(votes), "error: f: it is several workbooks"},
		{"plain zip", zipped(t, map[string]string{"votes.csv": plainCSV}), "error: f: it is a zip archive but no xlsx workbook"},
	})

	inFolder(t, map[string]string{"v#2.xlsx": book(votes, sheetOf("winner,b,a\nb,q,p"))})
	expect(t, votefile.Open("v#2.xlsx#S2", "v#2.xlsx#s1"), "2:p/q/b "+plainRows)
	expect(t, votefile.Open("v#2.xlsx#S3"), `error: v#2.xlsx#S3: there is no sheet "S3"; the workbook has "S1" and "S2"`)
	expect(t, votefile.Open("v#2.xlsx#S1", "v#2.xlsx"), "error: v#2.xlsx is given twice")
}

func TestMergedCellCountsInEachOfItsRows(t *testing.T) {
	parts := workbookParts(sheetOf("a,b,winner\nx,y,a\n,z,b\n,,\n,,tie\nw,,a\n,v,b\n,u,a"))
	for padding := 64<<10 - 1400; padding < 64<<10; padding += 101 {
		book := maps.Clone(parts)
		book["xl/S1.xml"] = strings.Replace(book["xl/S1.xml"], "</sheetData>", "</sheetData>"+strings.Repeat(" ", padding)+
			`<mergeCells><mergeCell ref="A6:A7"/><mergeCell ref="B3:B5"/><mergeCell ref="A2:A5"/></mergeCells>`, 1)
		expect(t, votefile.FromReader("f", strings.NewReader(zipped(t, book))), "2:x/y/a 3:x/z/b 5:x/z/tie 6:w//a 7:w/v/b 8:/u/a")
	}
}

func TestDamagedWorkbookIsNeverMisread(t *testing.T) {
	whole := zipped(t, workbookParts(sheetOf(plainCSV)))
	for at := 4; at < len(whole); at += 3 {
		expect(t, votefile.FromReader("f", strings.NewReader(whole[:at])), "error: f")
		damaged := []byte(whole)
		damaged[at] ^= 0x10
		if got := describe(t.Context(), votefile.FromReader("f", bytes.NewReader(damaged))); got != plainRows && !strings.HasPrefix(got, "error: f") {
			t.Errorf("byte %d changed: %s", at, got)
		}
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(sheetOf(plainCSV), "0.0")
	f.Add(sheetOf("a,b,winner")+`<row r="3"><c r="B3" s="2"><v>1e3</v></c><c t="s"><v>1</v></c></row>`, `[h]"x"\y`)
	f.Add(sheetOf(plainCSV)+`<mergeCell ref="A2:B3"/>`, "")
	f.Fuzz(func(t *testing.T, sheet, numberFormat string) {
		parts := workbookParts(sheet)
		parts["xl/styles.xml"] = strings.Replace(parts["xl/styles.xml"], "d/m/yy", numberFormat, 1)
		book := zippedWith(t, zip.Store, parts) // compressing would take most of the time
		if _, err := readAll(t.Context(), votefile.FromReader("v.xlsx", strings.NewReader(book))); err != nil &&
			!strings.HasPrefix(err.Error(), "v.xlsx") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
