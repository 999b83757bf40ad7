package view

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

const (
	maxFloatRows   = 36 // rows; a longer table breaks across pages
	floatsInFlight = 16 // LaTeX holds only so many tables that wait for a page

	// The characters that fit across an article's page.
	maxHalfWidth   = 56  // in one of two columns
	maxPlainWidth  = 66  // at the normal size
	maxLongWidth   = 88  // in the small type of a table that breaks across pages
	maxShrunkWidth = 125 // when a table is shrunk to the line
)

// characterMacro prints a character where the engine or the document provides for it, and its code
// point elsewhere. Without it, pdfLaTeX stops at the first Chinese or Arabic name.
const characterMacro = `\providecommand{\btrankchar}[2]{\ifdefined\Umathchar#2\else` +
	`\ifcsname u8:\detokenize{#2}\endcsname#2\else\textless U+#1\textgreater\fi\fi}` + "\n"

// linkMacro links a name in a document that loads hyperref, and prints it plainly in any other.
const linkMacro = `\providecommand{\btranklink}[2]{\ifdefined\href\href{#1}{#2}\else#2\fi}` + "\n"

var addressEscapes = strings.NewReplacer("%", `\%`, "#", `\#`, "&", `\&`)

// shrinkToFit opens a box that scales a table down, but never up, to the line.
const shrinkToFit = `\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%` + "\n"

// LaTeX draws the document as booktabs tables, to be read with \input. Bare tables have no float
// and no caption, for a paper that supplies its own, and their prose is in comments.
func LaTeX(w io.Writer, d *Document, bare bool) error {
	l := latex{bare: bare, defined: map[string]bool{}}
	l.head.WriteString("% Needs \\usepackage[T1]{fontenc} and \\usepackage{booktabs,graphicx,longtable}.\n")
	for _, warning := range d.Warnings {
		l.head.WriteString("% Warning: " + escapeLaTeX(warning.Text) + "\n")
	}
	for _, section := range d.Sections {
		for _, warning := range section.Warnings {
			l.comment("Warning: " + warning.Text)
		}
		for _, finding := range section.Findings {
			if bare {
				l.comment(finding)
			} else {
				l.out.WriteString("\n" + escapeLaTeX(finding) + "\n")
			}
		}
		for _, table := range section.printed() {
			caption := Join(d.Title, section.Heading, table.Caption)
			if table.Caption == "" {
				caption = Join(caption, section.Summary)
			}
			caption = strings.TrimSpace(caption+". "+table.Note) + detailLegend(&table)
			if table.hasMarks() { // a table may be copied out alone
				caption += " " + d.MarkLegend
			}
			l.table(&table, caption)
		}
		if l.out.Len() >= bufferBytes {
			if err := l.flush(w); err != nil {
				return err
			}
		}
	}
	return l.flush(w)
}

type latex struct {
	head, out bytes.Buffer // the head stands before what is in out
	defined   map[string]bool
	floats    int
	bare      bool
}

// flush writes the text so far, after the macros that it is the first to use.
func (l *latex) flush(w io.Writer) error {
	for _, macro := range [][2]string{{`\btrankchar`, characterMacro}, {`\btranklink`, linkMacro}} {
		if name := macro[0]; !l.defined[name] && bytes.Contains(l.out.Bytes(), []byte(name)) {
			l.head.WriteString(macro[1])
			l.defined[name] = true
		}
	}
	_, err := io.Copy(w, io.MultiReader(&l.head, &l.out))
	return err
}

// comment escapes too, so that nothing runs if someone removes the percent sign.
func (l *latex) comment(prose string) { l.out.WriteString("% " + escapeLaTeX(prose) + "\n") }

func (l *latex) table(table *Table, caption string) {
	if table.Rows() == 0 {
		l.comment(caption + " " + nothingListed)
		return
	}
	columns, room := table.printed(), maxShrunkWidth
	if isLong(table) {
		room = maxLongWidth
	}
	// A table of many scores is cut into blocks, each of which repeats the names.
	block := columns[:1:1]
	for i, column := range columns[1:] {
		if column.Role == Score && columns[i].Role == Score && characters(block...)+characters(column) > room {
			l.block(table, block, escapeLaTeX(caption))
			block = columns[:1:1]
		}
		block = append(block, column)
	}
	l.block(table, block, escapeLaTeX(caption))
}

func isLong(table *Table) bool { return table.Rows()+len(table.Breaks) > maxFloatRows }

// characters estimates the width of columns.
func characters(columns ...Column) int {
	total := 0
	for _, column := range columns {
		widest := 0
		for _, text := range slices.Concat(headingLines(&column), column.Cells) {
			widest = max(widest, utf8.RuneCountInString(text))
		}
		if hasInterval(column) {
			widest = max(widest, maxScriptedScore)
		}
		total += widest + 2
	}
	return total
}

func (l *latex) block(table *Table, columns []Column, caption string) {
	alignment := strings.Join(lists.Map(columns, func(c Column) string { return c.alignment("l", "r") }), "")
	head, spacing := latexHead(columns), ""
	if slices.ContainsFunc(columns, hasInterval) {
		spacing = scriptSpacing
	}
	l.out.WriteString("\n")
	if l.bare {
		l.out.WriteString("% " + caption + "\n")
	}
	if isLong(table) {
		size := `\small`
		if characters(columns...) > maxPlainWidth {
			size = `\scriptsize\setlength{\tabcolsep}{3pt}`
		}
		fmt.Fprintf(&l.out, "{%s%s\n\\begin{longtable}{%s}\n", spacing, size, alignment)
		if !l.bare {
			fmt.Fprintf(&l.out, "\\caption{%s}\\\\\n", caption)
		}
		l.out.WriteString(head + "\\endfirsthead\n" + head + "\\endhead\n\\bottomrule\n\\endfoot\n")
		l.rows(table, columns)
		l.out.WriteString("\\end{longtable}}\n")
		return
	}

	if !l.bare {
		float := l.openFloat(characters(columns...), caption)
		defer fmt.Fprintf(&l.out, "\\end{%s}\n", float)
	}
	l.out.WriteString(shrinkToFit + spacing + "\\begin{tabular}{" + alignment + "}\n" + head)
	l.rows(table, columns)
	l.out.WriteString("\\bottomrule\n\\end{tabular}}\n")
}

// openFloat returns the name of the environment that it begins. In two columns, a starred one spans both.
func (l *latex) openFloat(width int, caption string) string {
	l.floats++
	if l.floats > floatsInFlight {
		l.floats = 1
		l.out.WriteString("\\clearpage\n")
	}
	float := "table"
	if width > maxHalfWidth {
		float = "table*"
	}
	fmt.Fprintf(&l.out, "\\begin{%s}[htbp]\n\\centering\n\\caption{%s}\n\\smallskip\n", float, caption)
	return float
}

func latexHead(columns []Column) string {
	var groups, headings []string
	rules := ""
	for run := range lists.Runs(columns, func(x, y Column) bool { return x.Group == y.Group }) {
		group, first := run[0].Group, len(headings)+1
		for i := range run {
			headings = append(headings, latexHeading(&run[i]))
		}
		groups = append(groups, fmt.Sprintf(`\multicolumn{%d}{c}{%s}`, len(run), escapeLaTeX(group)))
		if group != "" {
			rules += fmt.Sprintf(`\cmidrule(lr){%d-%d}`, first, len(headings))
		}
	}
	head := "\\toprule\n"
	if rules != "" {
		head += strings.Join(groups, " & ") + " \\\\\n" + rules + "\n"
	}
	return head + strings.Join(headings, " & ") + " \\\\\n\\midrule\n"
}

func (l *latex) rows(table *Table, columns []Column) {
	cells := lists.Map(columns, latexCells)
	for row := range table.Rows() {
		if label, ok := table.Breaks[row]; ok {
			if row > 0 {
				l.out.WriteString("\\midrule\n")
			}
			fmt.Fprintf(&l.out, "\\multicolumn{%d}{l}{\\emph{%s}} \\\\\n", len(columns), escapeLaTeX(label))
		}
		line := lists.Map(cells, func(column []string) string { return column[row] })
		l.out.WriteString(strings.Join(line, " & ") + " \\\\\n")
	}
}

func latexCells(c Column) []string {
	if c.Role == Score {
		return latexScores(&c)
	}
	return lists.Map(c.Cells, func(cell string) string {
		switch address := c.Links[cell]; {
		case address != "":
			return `\btranklink{` + addressEscapes.Replace(address) + "}{" + escapeLaTeX(cell) + "}"
		case c.isText():
			return escapeLaTeX(cell)
		case c.Role == Spark:
			return latexSparkline(cell)
		}
		return latexNumber(cell)
	})
}

func latexNumber(cell string) string {
	number := escapeLaTeX(strings.ReplaceAll(cell, "-", "−"))
	return strings.Replace(number, Mark, `\rlap{`+Mark+"}", 1) // so that digits line up
}

// latexSparkline draws the block characters as rules, since LaTeX's fonts lack them.
func latexSparkline(cell string) string {
	var out strings.Builder
	for _, r := range cell {
		fmt.Fprintf(&out, `\rule{2.5pt}{%dpt}`, 1+slices.Index([]rune(sparkLevels), r))
	}
	return out.String()
}

// escapeLaTeX returns text that prints as it is, in a cell or a caption.
func escapeLaTeX(s string) string {
	var out strings.Builder
	previous := rune(0)
	for _, r := range message.Printable(s) {
		switch command := latexCommands[r]; {
		case command != "":
			out.WriteString(command)
		case strings.ContainsRune("#$%&_{}", r):
			out.WriteString(`\` + string(r))
		case strings.ContainsRune("[]*", r), r == '(' && previous == 0:
			// \\ and \cmidrule would take these as their own.
			out.WriteString("{" + string(r) + "}")
		case r == previous && strings.ContainsRune("-,'", r), r == '-' && previous == '–':
			// These would join into one sign.
			out.WriteString("{}" + string(r))
		case r < utf8.RuneSelf || r >= 'À' && r <= 'ÿ':
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\btrankchar{%04X}{%c}`, r, r)
		}
		previous = r
	}
	return out.String()
}

var latexCommands = map[rune]string{
	'\\': `\textbackslash{}`,
	'^':  `\textasciicircum{}`,
	'~':  `\textasciitilde{}`,
	'<':  `\textless{}`,
	'>':  `\textgreater{}`,
	'|':  `\textbar{}`,
	'"':  `\textquotedbl{}`,
	'`':  `\textasciigrave{}`,
	'–':  "--",
	'−':  "$-$",
	'·':  `\textperiodcentered{}`,
}
