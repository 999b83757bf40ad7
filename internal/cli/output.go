package cli

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/votearrow"
)

// formatParquet is the one format that package report leaves to votearrow.
const formatParquet report.Format = "parquet"

// unwrittenExtensions promise a kind of file that the default format would not be.
var unwrittenExtensions = strings.Fields(".gz .zst .zip .tsv .xlsx .jsonl .arrow .feather .png .pdf")

// output holds the flags that say where a result goes, and in what form.
type output struct {
	*session
	path    string
	format  report.Format
	options report.Options

	failOn []string
	codes  []leaderboard.WarningCode // those that the command can give
}

// declareOutput declares the flags of a command whose result is a document, which can have the given warnings.
func declareOutput(s *session, flags *flagSet, codes []leaderboard.WarningCode) *output {
	out := declareDestination(s, flags, codes,
		"table json csv markdown html svg latex parquet (default: from the extension of -o, else table)")
	g := flags.group(writingFlags)
	g.StringVar(&out.options.Title, "title", "", "the heading `TEXT` of a page, plot or table")
	g.StringVar(&out.options.Slice, "slice", "", "show only `DIM[=VALUE]`, or overall, in a table or plot")
	g.IntVar(&out.options.Top, "top", 0, "show only the first `N` of each board in a table or plot")
	g.BoolVar(&out.options.Wide, "wide", false, "one table of model or judge by slice (table, markdown, latex)")
	choiceVar(g, &out.options.Plot, "plot", "the `KIND` of svg: intervals (default), heatmaps or head-to-head")
	return out
}

// declareDestination declares the flags of any command that writes something.
func declareDestination(s *session, flags *flagSet, codes []leaderboard.WarningCode, formats string) *output {
	out := &output{session: s, codes: codes}
	g := flags.group(writingFlags)
	g.StringVarP(&out.path, "output", "o", "", "write to `PATH`, replacing it only once the new file is whole")
	choiceVar(g, &out.format, "format", "the format `F`: "+formats)
	g.Func("fail-on", "treat the warnings `CODE,...` as errors, and write nothing", addNames(&out.failOn))

	g = flags.group(everywhereFlags)
	g.IntVar(&s.workers, "workers", 0, "use `N` threads (default: all cores)")
	g.BoolVarP(&s.quiet, "quiet", "q", false, "no progress or notes")
	return out
}

// check settles the format, and refuses before any long work what would fail after it.
// inputs are files that the output must not replace.
func (out *output) check(inputs []string) error {
	if err := out.checkDestination(report.FormatTable, inputs); err != nil {
		return err
	}
	if out.format == formatParquet {
		if out.options != (report.Options{}) {
			return usage.Errorf(
				"--format parquet holds the whole table, and takes no --title, --slice, --top, --wide or --plot")
		}
		return nil
	}
	if out.format == report.FormatTable && out.toStdout() {
		out.options.Width = terminalWidth(out.stdout)
	}
	return out.options.Check(out.format)
}

func (out *output) checkDestination(fallback report.Format, inputs []string) (err error) {
	for _, code := range out.failOn {
		if !slices.Contains(out.codes, leaderboard.WarningCode(code)) {
			return usage.Errorf("--fail-on: there is no warning %s; the codes are %s",
				message.Quote(code), strings.Trim(fmt.Sprint(out.codes), "[]"))
		}
	}
	out.format, err = chooseFormat(out.format, out.path, fallback)
	if err != nil {
		return err
	}
	if !out.toStdout() {
		return checkWritable(out.path, inputs)
	}
	if out.format == formatParquet && terminalWidth(out.stdout) > 0 {
		return usage.Errorf("Parquet is not for a terminal; give a file with -o")
	}
	return nil
}

// chooseFormat returns the format that was asked for, or else that of the path's extension, or else the fallback.
func chooseFormat(asked report.Format, path string, fallback report.Format) (report.Format, error) {
	extension := strings.ToLower(filepath.Ext(path))
	switch implied, ok := report.FormatOfPath(path); {
	case strings.EqualFold(string(asked), string(formatParquet)), asked == "" && extension == ".parquet":
		return formatParquet, nil
	case asked != "":
		return report.ParseFormat(string(asked))
	case ok:
		return implied, nil
	case slices.Contains(unwrittenExtensions, extension):
		return "", usage.Errorf("-o %s: no format is written as %s; "+
			"choose another extension, or say what to write with --format", path, filepath.Ext(path))
	}
	return fallback, nil
}

func (out *output) toStdout() bool { return out.path == "" || out.path == "-" }

// write writes a document, unless one of its warnings is to fail on.
func (out *output) write(document *report.Document, warnings []leaderboard.Warning) error {
	if err := out.warn(warnings); err != nil {
		return err
	}
	if out.format == formatParquet {
		return out.writeTable(document.Table())
	}
	return out.deliver(func(w io.Writer) error { return document.Write(w, out.format, out.options) })
}

// writeTable writes a table as Parquet or CSV.
func (out *output) writeTable(table *leaderboard.Table) error {
	if out.format == formatParquet {
		return out.deliver(func(w io.Writer) error { return votearrow.WriteParquet(w, table) })
	}
	return out.deliver(table.WriteCSV)
}

// deliver sends what write writes to the file or to standard output.
func (out *output) deliver(write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if out.toStdout() {
		return out.print(data.Bytes())
	}
	if err := out.save(out.path, data.Bytes()); err != nil {
		return writeError(out.path, err)
	}
	return nil
}

// warn applies --fail-on, and repeats the warnings on standard error unless they are about to be on screen.
func (out *output) warn(warnings []leaderboard.Warning) error {
	repeats := map[leaderboard.WarningCode]int{}
	for _, w := range warnings {
		if slices.Contains(out.failOn, string(w.Code)) {
			return fmt.Errorf("nothing is written, because of --fail-on %s: %s", w.Code, w.Message)
		}
		repeats[w.Code]++
	}
	if out.format == report.FormatTable && out.toStdout() {
		return nil
	}
	tidy := out.format == report.FormatCSV || out.format == formatParquet
	for _, w := range warnings {
		words := "warning: " + w.Message
		if repeats[w.Code] > 1 {
			words += fmt.Sprintf(" (and %s like it)", message.Count(repeats[w.Code]-1, "warning"))
		}
		// Even --quiet must not hide lost rows when the format has no room to say so.
		lost := w.Code == leaderboard.WarnSkippedRows || w.Code == leaderboard.WarnSelfVotes
		if repeats[w.Code] > 0 && (!out.quiet || lost && tidy) {
			out.say(words)
		}
		repeats[w.Code] = 0
	}
	return nil
}

// located returns the warnings of a board, each saying which slice it is about.
func located(dimension, value string, warnings []leaderboard.Warning) []leaderboard.Warning {
	warnings = slices.Clone(warnings)
	if dimension != leaderboard.DimensionOverall {
		for i, w := range warnings {
			warnings[i].Message = dimension + "=" + value + ": " + w.Message
		}
	}
	return warnings
}
