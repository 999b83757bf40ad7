package report_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// described gives every model of a document the same fields, which alternate with their texts.
func described(t *testing.T, d *report.Document, fields ...string) *report.Document {
	t.Helper()
	header, texts := []string{"model"}, []string{}
	for pair := range slices.Chunk(fields, 2) {
		header, texts = append(header, pair[0]), append(texts, pair[1])
	}
	records := [][]string{header}
	for _, column := range d.Table().Columns {
		if column.Name == "model" {
			for _, model := range message.SortedSet(column.Texts) {
				records = append(records, append([]string{model}, texts...))
			}
		}
	}
	table, err := leaderboard.ReadModels(t.Context(), leaderboard.Records("models", records))
	if err != nil {
		t.Fatal(err)
	}
	d, err = d.WithModels(table)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func markdownAsXML(t *testing.T, markdown string) string {
	t.Helper()
	var page bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	return "<body>" + page.String() + "</body>"
}

func TestFieldsStayText(t *testing.T) {
	for _, kind := range []string{"leaderboard", "history", "winrate"} {
		plain := described(t, documents("")[kind], "maker", "x")
		plainElements, _ := parseXML(t, markdownAsXML(t, write(t, plain, report.FormatMarkdown, report.Options{})))
		lines := func(d *report.Document) int {
			return strings.Count(write(t, d, report.FormatTable, report.Options{}), "\n")
		}
		tags := func(d *report.Document) int {
			return strings.Count(write(t, d, report.FormatHTML, report.Options{}), "<")
		}
		plainLines, plainTags := lines(plain), tags(plain)

		for _, text := range []string{strings.Join(awkwardNames, " "), "=1+1", "007", "-1.50", "why?"} {
			d, clean := described(t, documents("")[kind], text, text), cell.Clean(text)
			shown := message.Printable(clean)

			if table := write(t, d, report.FormatTable, report.Options{}); lines(d) != plainLines || !strings.Contains(table, shown) {
				t.Errorf("%s: the terminal shows\n%s", kind, table)
			}
			elements, content := parseXML(t, markdownAsXML(t, write(t, d, report.FormatMarkdown, report.Options{})))
			if !slices.Equal(elements, plainElements) || !strings.Contains(content, shown) {
				t.Errorf("%s: Markdown shows\n%s", kind, content)
			}
			if latex := write(t, d, report.FormatLaTeX, report.Options{}); strings.Contains(latex, `\input`) {
				t.Errorf("%s: LaTeX has\n%s", kind, latex)
			}
			if tags(d) != plainTags {
				t.Errorf("%s: the page gains a tag from %q", kind, text)
			}

			saved := write(t, d, report.FormatJSON, report.Options{})
			if err := validate(t, strings.Replace(kind, "history", "leaderboard", 1), saved); err != nil {
				t.Error(err)
			}
			opened, err := report.Read(strings.NewReader(saved))
			if err != nil {
				t.Fatal(err)
			}
			columns := opened.Table().Columns // which Parquet holds as they are
			if last := columns[len(columns)-1]; last.Name != clean || last.Texts[0] != clean {
				t.Errorf("%s: the tidy table ends with %+v", kind, last)
			}
			records, err := csv.NewReader(strings.NewReader(write(t, d, report.FormatCSV, report.Options{}))).ReadAll()
			for _, record := range records[:2] {
				got := record[len(columns)-1]
				if err != nil || message.IsFormula(got) || strings.TrimPrefix(got, "'") != strings.ReplaceAll(clean, "\r\n", "\n") {
					t.Errorf("%s: CSV has %q, and %v", kind, got, err)
				}
			}
		}
	}
}

func TestOnlyAWebAddressLinksAName(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/a_b?x=1&copy;=2#top": "https://example.com/a_b?x=1&amp;copy;=2#top",
		`HTTP://example.com/) [x](y)|"<b>\{$}`:    "HTTP://example.com/%29%20%5Bx%5D%28y%29%7C%22%3Cb%3E%5C%7B%24%7D",
		"javascript:alert(1)":                     "",
		"javascript://example.com/%0Aalert(1)":    "",
		"data:text/html,x":                        "",
		"//example.com":                           "",
		"https:example.com":                       "",
	} {
		d := described(t, report.Leaderboard(manyBoards(1, 1)), "URL", address)
		page := markdownAsXML(t, write(t, d, report.FormatMarkdown, report.Options{}))
		_, link, _ := strings.Cut(page, `<a href="`)
		link, _, _ = strings.Cut(link, `">model-00000</a>`)
		linked := strings.Contains(write(t, d, report.FormatLaTeX, report.Options{}), `\href`)
		if link != want || linked != (want != "") {
			t.Errorf("%s links to %q, and in LaTeX %v", address, link, linked)
		}
	}
}

func TestFieldsDoNotClashWithATidyTablesColumns(t *testing.T) {
	d := described(t, documents("")["leaderboard"], "Votes", "1", "model_votes", "2", "rank", "3", "maker", "4")
	header, _, _ := strings.Cut(write(t, d, report.FormatCSV, report.Options{}), "\n")
	if !strings.HasSuffix(header, ",model_model_Votes,model_votes,model_rank,maker") {
		t.Errorf("the header is %s", header)
	}
}

func TestADigestShowsTheFieldsThatFit(t *testing.T) {
	d := described(t, report.Leaderboard(manyBoards(3, 3)), "about", strings.Repeat("long ", 12), "maker", "Acorn")
	digest := write(t, d, report.FormatTable, report.Options{Brief: true})
	if strings.Count(digest, "Acorn") != 3 || !strings.Contains(digest, `no room for "about"`) {
		t.Errorf("the digest is\n%s", digest)
	}
}
