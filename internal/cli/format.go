package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/report"
)

// formatParquet is the one format that package report leaves to votearrow.
const formatParquet report.Format = "parquet"

// unwrittenExtensions promise a kind of file that the default format would not be.
var unwrittenExtensions = strings.Fields(".gz .zst .zip .tsv .xlsx .jsonl .arrow .feather .png .pdf")

// isTidy reports whether a format is one table, which has no room for warnings.
func isTidy(format report.Format) bool { return format == report.FormatCSV || format == formatParquet }

func parseFormat(name string) (report.Format, error) {
	if strings.EqualFold(name, string(formatParquet)) {
		return formatParquet, nil
	}
	return report.ParseFormat(name)
}

// impliedFormat returns the format that the path's extension names, or "".
func (d *destination) impliedFormat() report.Format {
	format, err := parseFormat(strings.TrimPrefix(filepath.Ext(d.Path), "."))
	if err != nil {
		return ""
	}
	return format
}

// chooseFormats gives each destination the format of its extension, or else of --format, or else the fallback.
// If every extension names a format, --format must agree with the last, unless that is .txt, which suits any.
func (out *output) chooseFormats() (err error) {
	var asked report.Format
	if out.format != "" {
		asked, err = parseFormat(out.format)
		if err != nil {
			return err
		}
	}
	needed := slices.ContainsFunc(out.destinations, func(d *destination) bool { return d.impliedFormat() == "" })
	for i, d := range out.destinations {
		extension := filepath.Ext(d.Path)
		disputed := asked != "" && asked != d.impliedFormat() && !needed && i == len(out.destinations)-1
		switch {
		case disputed && !strings.EqualFold(extension, ".txt"):
			return usage.Errorf("--format %s does not match -o %s; leave --format out, or choose another extension",
				asked, d.Path)
		case d.impliedFormat() != "" && !disputed:
			d.format = d.impliedFormat()
		case asked != "":
			d.format = asked
		case slices.Contains(unwrittenExtensions, strings.ToLower(extension)):
			return usage.Errorf("-o %s: no format is written as %s; "+
				"choose another extension, or say what to write with --format", d.Path, extension)
		default:
			d.format = out.fallback
		}
		if d.format == formatParquet && d.isStdout() && terminalWidth(out.stdout) > 0 {
			return usage.Errorf("Parquet is not for a terminal; give a file with -o")
		}
	}
	return nil
}

// shapingFlags each copy the option of one flag that only some formats take.
var shapingFlags = []func(to, from *report.Options){
	func(to, from *report.Options) { to.Title = from.Title },
	func(to, from *report.Options) { to.Slice = from.Slice },
	func(to, from *report.Options) { to.Brief = from.Brief },
	func(to, from *report.Options) { to.Top = from.Top },
	func(to, from *report.Options) { to.Wide = from.Wide },
	func(to, from *report.Options) { to.Plot = from.Plot },
	func(to, from *report.Options) { to.PlotWidth = from.PlotWidth },
	func(to, from *report.Options) { to.Bare = from.Bare },
}

// shareOptions gives each destination the options that its format takes. One that none takes is an error.
func (out *output) shareOptions() error {
	for _, d := range out.destinations {
		d.options = out.options
	}
	for _, copyOption := range shapingFlags {
		var alone report.Options
		copyOption(&alone, &out.options)
		takes := func(d *destination) bool { return checkOptions(alone, d.format) == nil }
		for _, d := range out.destinations {
			if !takes(d) && slices.ContainsFunc(out.destinations, takes) {
				copyOption(&d.options, &report.Options{})
			}
		}
	}
	for _, d := range out.destinations {
		if d.format == report.FormatTable && d.isStdout() {
			d.options.Width = terminalWidth(out.stdout)
		}
		if err := checkOptions(d.options, d.format); err != nil {
			return err
		}
	}
	return nil
}

func checkOptions(options report.Options, format report.Format) error {
	if format != formatParquet {
		return options.Check(format)
	}
	if options.Check(report.FormatCSV) != nil {
		return usage.Errorf("--format parquet holds the whole table, " +
			"and takes no flag that shapes one, such as --title, --slice or --top")
	}
	return nil
}
