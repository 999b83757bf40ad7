package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/report"
)

// parseXML returns the elements of a document in order, and all its text.
func parseXML(t *testing.T, document string) (elements []string, content string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(document))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, content
		} else if err != nil {
			t.Fatalf("%v in\n%s", err, document)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			content += string(token)
		}
	}
}

func TestNoFormatHoldsAControlCharacter(t *testing.T) {
	isControl := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl) }
	tail := strings.Join(awkwardNames, " ")
	for kind, d := range documents(tail) {
		for _, s := range everyStyle(tail) {
			if s.format == report.FormatJSON || s.format == report.FormatCSV || s.format == report.FormatHTML {
				continue // these hold the data exactly
			}
			var out bytes.Buffer
			if err := d.Write(&out, s.format, s.options); errors.Is(err, usage.Err) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			if at := bytes.IndexFunc(out.Bytes(), isControl); at >= 0 || strings.Contains(out.String(), "two\nlines") {
				t.Errorf("%s as %s: a control character at %d", kind, s.format, at)
			}
			if s.format == report.FormatSVG {
				elements, _ := parseXML(t, out.String())
				for _, element := range elements {
					if !slices.Contains(strings.Fields("svg title rect line circle text g path polyline polygon"), element) {
						t.Errorf("%s as SVG has a <%s>", kind, element)
					}
				}
			}
		}
	}
}

func TestNamesStayTextInSVG(t *testing.T) {
	for _, name := range awkwardNames {
		for kind, d := range documents(name) {
			options := report.Options{}
			if kind == "comparison" {
				options.Slice = "pair"
			}
			if _, content := parseXML(t, write(t, d, report.FormatSVG, options)); !strings.Contains(content, message.Printable(name)) {
				t.Errorf("%s lacks %q:\n%s", kind, name, content)
			}
		}
	}
}

// An awkward name must give the same elements as a plain one, and be there to read.
func TestNamesStayTextInMarkdown(t *testing.T) {
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM))
	parse := func(d *report.Document, title string) ([]string, string) {
		var page bytes.Buffer
		if err := parser.Convert([]byte(write(t, d, report.FormatMarkdown, report.Options{Title: title})), &page); err != nil {
			t.Fatal(err)
		}
		return parseXML(t, page.String())
	}
	for _, name := range append([]string{"1. ", "- ", "+ ", "---", "# ", "> ", "7) "}, awkwardNames...) {
		for kind, d := range documents(name) {
			want, _ := parse(documents("x")[kind], "x")
			got, content := parse(d, name)
			if diff := cmp.Diff(want, got); diff != "" || !slices.Contains(got, "table") {
				t.Errorf("%s with %q:\n%s", kind, name, diff)
			}
			if !strings.Contains(content, "beta"+strings.TrimSpace(message.Printable(name))) && kind != "winrate" {
				t.Errorf("%s lacks %q:\n%s", kind, name, content)
			}
		}
	}
}

func TestNamesStayTextInCSV(t *testing.T) {
	for _, name := range awkwardNames {
		result := manyBoards(1, 1)
		result.Boards[0].Entries[0].Model = name
		records, err := csv.NewReader(strings.NewReader(write(t, report.Leaderboard(result), report.FormatCSV, report.Options{}))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		got := records[1][slices.Index(records[0], "model")]
		if strings.TrimPrefix(got, "'") != strings.ReplaceAll(name, "\r\n", "\n") || got[0] == '=' {
			t.Errorf("%q became %q", name, got)
		}
	}
}

func TestNamesCannotEndThePagesScripts(t *testing.T) {
	saved := `{"schema":"btrank.pairs/1","models":[{"model":"</script><!--<script>"}]}`
	foreign, err := report.Read(strings.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	tail := strings.Join(awkwardNames, " ")
	all := documents(tail)
	all["saved by another program"] = foreign
	for kind, d := range all {
		page := write(t, d, report.FormatHTML, report.Options{Title: tail})
		if strings.Count(page, "<script") != 3 || strings.Count(page, "</script") != 3 || strings.Contains(page, "<!--") || strings.Contains(page, "<img") {
			t.Errorf("%s has markup that came from a name", kind)
		}
	}
}

func TestWideCharactersLineUp(t *testing.T) {
	result := manyBoards(1, 4)
	for i, name := range []string{"通义千问", "Curac\u0327ao", "🦙 llama", "abcdefgh"} {
		result.Boards[0].Entries[i].Model = name
	}
	got := write(t, report.Leaderboard(result), report.FormatTable, report.Options{})
	for _, want := range []string{"  通义千问    1300", "  Curac\u0327ao     1150", "  🦙 llama    1000", "  abcdefgh     850"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}
