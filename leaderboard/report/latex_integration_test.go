//go:build integration

package report_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/report"
)

// typeset compiles tables with the packages that they ask for and any others, and returns LaTeX's log and the PDF's text.
func typeset(t *testing.T, tables string, packages ...string) (log, content string) {
	t.Helper()
	folder := t.TempDir()
	paper := `\documentclass{article}\usepackage[T1]{fontenc}\usepackage{` +
		strings.Join(append([]string{"lmodern,booktabs,graphicx,longtable"}, packages...), ",") + "}" +
		`\begin{document}\input{tables}\end{document}`
	for name, source := range map[string]string{"paper.tex": paper, "tables.tex": tables} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(program string, args ...string) string {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = folder
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", program, err, output)
		}
		return string(output)
	}
	return run("pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode", "paper.tex"), run("pdftotext", "-raw", "paper.pdf", "-")
}

func TestLaTeXFitsThePage(t *testing.T) {
	tables := write(t, report.Leaderboard(manyBoards(120, 10)), report.FormatLaTeX, report.Options{}) +
		write(t, report.Leaderboard(manyBoards(25, 10)), report.FormatLaTeX, report.Options{Wide: true}) +
		write(t, report.Leaderboard(manyBoards(25, 100)), report.FormatLaTeX, report.Options{Wide: true}) +
		write(t, report.Leaderboard(manyBoards(1, 337)), report.FormatLaTeX, report.Options{})
	for _, d := range documents("") {
		tables += write(t, d, report.FormatLaTeX, report.Options{})
	}
	log, content := typeset(t, tables)
	if at := strings.Index(log, "Overfull"); at >= 0 || strings.Contains(log, "too large") {
		t.Errorf("a table leaves the page: %.300s", log[max(at, 0):])
	}
	for _, want := range []string{"topic-119", "model-00336", "zeta-4o.mini"} {
		if !strings.Contains(content, want) {
			t.Errorf("the PDF lacks %s", want)
		}
	}
}

func TestAWideTableSpansTwoColumns(t *testing.T) {
	d := report.Leaderboard(manyBoards(7, 10))
	whole := write(t, d, report.FormatLaTeX, report.Options{Wide: true})
	bare := write(t, d, report.FormatLaTeX, report.Options{Wide: true, Bare: true})
	log, content := typeset(t, `\twocolumn Text.`+"\n"+whole+`\begin{table*}\caption{Mine}`+"\n"+bare+`\end{table*}`)
	if strings.Contains(log, "Overfull") || strings.Count(content, "model-00009") != 2 || strings.Count(content, "Table ") != 2 {
		t.Errorf("got\n%s\n%s", content, log)
	}
}

func TestNamesStayTextInLaTeX(t *testing.T) {
	tail := strings.Join(awkwardNames, " ")
	tables := ""
	for _, d := range documents(tail) {
		tables += write(t, d, report.FormatLaTeX, report.Options{Title: tail})
	}
	tables += write(t, documents(tail)["leaderboard"], report.FormatLaTeX, report.Options{Wide: true})

	plain := []string{`\input{x}`, "[1pt]", "*a", "a_b&c#d", "$x$%", "a--b", "<<a|b>>", "^^5c~", "Curaçao"}
	result := manyBoards(1, len(plain)+1)
	for i, name := range append(plain, "通") {
		result.Boards[0].Entries[i].Model = name
	}
	// The wide table starts its rows with the names, where [ and * would be arguments of \\.
	_, content := typeset(t, tables+`\clearpage`+write(t, report.Leaderboard(result), report.FormatLaTeX, report.Options{Wide: true}))
	for _, name := range append(plain, "<U+901A>") {
		if !strings.Contains(content, "\n"+name+" ") {
			t.Errorf("no row of the PDF starts with %s:\n%s", name, content[max(0, len(content)-400):])
		}
	}
}
