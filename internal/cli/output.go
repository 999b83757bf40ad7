package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/votearrow"
)

// output holds the flags that say where a result goes, and in what form.
type output struct {
	*session
	paths    []string
	format   string
	fallback report.Format // where neither a path nor --format says
	options  report.Options

	failOn []string
	codes  []leaderboard.WarningCode // those that the command can give
}

// declareOutput declares the flags of a command whose result is a document, which can have the given warnings.
func declareOutput(s *session, flags *flagSet, codes []leaderboard.WarningCode) *output {
	out := declareDestination(s, flags, codes,
		"table json csv markdown html svg latex parquet method (default: from the extension of -o, else table)")
	g := flags.group(writingFlags)
	g.StringVar(&out.options.Title, "title", "", "the heading `TEXT` of a page, plot or table")
	g.StringVar(&out.options.Slice, "slice", "", "the boards of a table or plot: `DIM[=VALUE]`, overall or all")
	g.BoolVar(&out.options.Brief, "brief", false, "a digest of a leaderboard's table (default on a terminal)")
	g.IntVar(&out.options.Top, "top", 0, "show only the first `N` of each board in a table or plot")
	g.BoolVar(&out.options.Wide, "wide", false, "one table of model or judge by slice (table, markdown, latex)")
	textVar(g, &out.options.Plot, "plot", "the `KIND` of svg: intervals (default), heatmaps or head-to-head")
	g.StringVar(&out.options.PlotWidth, "width", "",
		"lay an svg out for the width `SIZE`, such as 5.5in, 140mm or 900px")
	g.BoolVar(&out.options.Bare, "bare", false, "an svg or latex table with no heading and no footnote")
	return out
}

// declareDestination declares the flags of any command that writes something.
func declareDestination(s *session, flags *flagSet, codes []leaderboard.WarningCode, formats string) *output {
	out := &output{session: s, codes: codes, fallback: report.FormatTable}
	flags.checks = append(flags.checks, out.check)
	g := flags.group(writingFlags)
	g.StringArrayVarP(&out.paths, "output", "o", nil, "write to `PATH`; repeat it to write several, all or none")
	s.declareForce(flags)
	textVar(g, &out.format, "format", "the format `F`: "+formats)
	g.Func("fail-on", "treat the warnings `CODE,...` as errors, and write nothing", addNames(&out.failOn))

	g = flags.group(everywhereFlags)
	g.IntVar(&s.workers, "workers", 0, "use `N` threads (default: all cores)")
	g.BoolVarP(&s.quiet, "quiet", "q", false, "no progress or notes")
	return out
}

// check finds the destinations, and refuses before any long work what would fail after it.
func (out *output) check() error {
	for _, code := range out.failOn {
		if !slices.Contains(out.codes, leaderboard.WarningCode(code)) {
			return usage.Errorf("--fail-on: there is no warning %s; the codes are %s",
				message.Quote(code), strings.Trim(fmt.Sprint(out.codes), "[]"))
		}
	}
	if err := out.findDestinations(out.paths); err != nil {
		return err
	}
	if err := out.chooseFormats(); err != nil {
		return err
	}
	return out.shareOptions()
}

// write writes a document, unless one of its warnings is to fail on.
func (out *output) write(document *report.Document, warnings []leaderboard.Warning) error {
	if err := out.warn(warnings); err != nil {
		return err
	}
	return out.deliver(func(w io.Writer, d *destination) error {
		if d.format == formatParquet {
			return votearrow.WriteParquet(w, document.Table())
		}
		d.options.OptionNames = out.flagOf
		return document.Write(w, d.format, withDigest(d.options, document))
	})
}

// withDigest makes the digest the default for a leaderboard on a terminal, which alone has a width.
func withDigest(options report.Options, document *report.Document) report.Options {
	chosen := options.Brief || options.Slice != "" || options.Wide
	if options.Width > 0 && !chosen {
		options.Brief = document.Table().Schema == leaderboard.Schema
	}
	return options
}

// writeTable writes a table as Parquet or CSV.
func (out *output) writeTable(table *leaderboard.Table) error {
	return out.deliver(func(w io.Writer, d *destination) error {
		if d.format == formatParquet {
			return votearrow.WriteParquet(w, table)
		}
		return table.WriteCSV(w)
	})
}

// warn applies --fail-on, and repeats the warnings on standard error unless they are about to be on screen.
func (out *output) warn(warnings []leaderboard.Warning) error {
	out.adviseInFlags(warnings)
	repeats := map[leaderboard.WarningCode]int{}
	for _, w := range warnings {
		if slices.Contains(out.failOn, string(w.Code)) {
			return fmt.Errorf("nothing is written, because of --fail-on %s: %s", w.Code, w)
		}
		repeats[w.Code]++
	}
	for _, d := range out.destinations {
		// --quiet drops only what the result itself says.
		if d.format == report.FormatTable && d.isStdout() || out.quiet && !isTidy(d.format) {
			return nil
		}
	}
	for _, w := range warnings {
		words := "warning: " + w.String()
		if repeats[w.Code] > 1 {
			words += fmt.Sprintf(" (and %s like it)", message.Count(repeats[w.Code]-1, "warning"))
		}
		if repeats[w.Code] > 0 {
			out.say(words)
		}
		repeats[w.Code] = 0
	}
	return nil
}

// located has a board's warnings advise in flags, and returns copies that say which slice they are about.
func (out *output) located(dimension, value string, warnings []leaderboard.Warning) []leaderboard.Warning {
	out.adviseInFlags(warnings)
	warnings = slices.Clone(warnings)
	if dimension != leaderboard.DimensionOverall {
		for i, w := range warnings {
			warnings[i].Message = dimension + "=" + value + ": " + w.Message
		}
	}
	return warnings
}
