package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// allSlices is the slice that picks them all, unless a dimension has that name.
const allSlices = "all"

// arrange keeps what the options ask for, and makes the tables that the format needs at once.
func arrange(d *view.Document, format Format, options Options) error {
	if len(d.Sections) == 0 {
		return errEmpty
	}
	d.Summary = cmp.Or(d.Summary, d.Sections[0].Summary)
	switch format {
	case FormatHTML:
		return completeSections(d, format)
	case FormatSVG:
		return arrangePlot(d, options)
	}
	return arrangeTables(d, options)
}

// arrangeTables applies Slice, Wide and Top for the text formats.
func arrangeTables(d *view.Document, options Options) error {
	if options.Brief {
		return usage.Errorf("{Brief} needs a result of rank; shorten this one with {Slice} or {Top}")
	}
	if options.Wide && !d.Sliced {
		return usage.Errorf("{Wide} needs a result with slices: one of rank, winrate or agree")
	}
	if options.Slice != "" {
		picked, err := pick(d.Sections, options.Slice, options.Wide)
		if err != nil {
			return err
		}
		d.Sections = picked
		if len(picked) == 1 { // there is room for all its tables
			for i := range picked[0].Tables {
				picked[0].Tables[i].PageOnly = false
			}
		}
	}
	if options.Wide {
		wide, err := view.Wide(d.Sections)
		if err != nil {
			return err
		}
		wide.Summary, wide.Tables[0].Note = d.Summary, d.ScaleNote
		d.Sections = []view.Section{wide}
	}
	keepTop(d, options.Top)
	return nil
}

// arrangePlot applies Slice, Top and Plot.
func arrangePlot(d *view.Document, options Options) error {
	all := d.Sections
	d.Sections = all[:1]
	if options.Slice != "" {
		d.Heatmaps = slices.DeleteFunc(d.Heatmaps, func(h view.Heatmap) bool {
			return options.Slice != allSlices && options.Slice != h.Dimension
		})
		picked, err := pick(all, options.Slice, options.Slice == leaderboard.DimensionMatched)
		if err != nil && (options.Plot != PlotHeatmaps || len(d.Heatmaps) == 0) {
			return err
		}
		d.Sections = picked
	}
	sharesRows := d.Sliced && len(d.Sections) > 1 && cmp.Or(options.Plot, PlotIntervals) == PlotIntervals
	if sharesRows {
		d.Order = all[0].Names()
	}
	if sharesRows && options.Top > 0 {
		d.Sections = view.TopOfAny(d.Sections, options.Top)
		d.Legend = sentences("Each row is among the first "+message.Integer(options.Top)+" of some panel.", d.Legend)
	} else {
		keepTop(d, options.Top)
	}
	if err := completeSections(d, FormatSVG); err != nil {
		return err
	}

	switch options.Plot {
	case PlotHeatmaps:
		if options.Slice == "" || options.Slice == allSlices || len(d.Heatmaps) == 0 {
			for _, section := range d.Sections {
				d.Heatmaps = append(d.Heatmaps, section.Heatmaps...)
			}
		}
		if len(d.Heatmaps) == 0 && options.Slice != "" {
			return usage.Errorf("{Slice} %s has no heatmap; name a dimension, or leave it out",
				message.Quote(options.Slice))
		}
		if len(d.Heatmaps) == 0 {
			return usage.Errorf("{Plot heatmaps} needs a result with slices; make one with {By}")
		}
	case PlotHeadToHead:
		if all[0].HeadToHead == nil {
			return usage.Errorf("{Plot head-to-head} needs a result of rank")
		}
		d.Heatmaps = lists.Map(d.Sections, func(s view.Section) view.Heatmap { return s.Matrix(d.MarkLegend) })
		d.Warnings = append(d.Warnings, view.MergeWarnings(d.Sections)...)
	default:
		if len(d.Sections) > 1 {
			d.Legend = sentences(d.Legend, d.ScaleNote)
		}
	}
	return nil
}

// completeSections makes the late tables, for a format that needs them all at once.
func completeSections(d *view.Document, format Format) error {
	rows := 0
	for i, section := range d.Sections {
		d.Sections[i] = section.Completed()
		for _, table := range d.Sections[i].Tables[len(section.Tables):] {
			rows += table.Rows()
		}
		if rows > limit.DrawnRows {
			return errTooLong(format)
		}
	}
	return nil
}

func errTooLong(format Format) error {
	return limit.Errorf("{Format} %s shows at most %s pairs, moves or draws; use {Format} %s",
		format, message.Integer(limit.DrawnRows), FormatJSON)
}

// pick returns the sections that a slice names, after the overall one if that is wanted too.
func pick(sections []view.Section, slice string, withOverall bool) ([]view.Section, error) {
	var picked []view.Section
	var dimensions, values, addresses []string
	dimension, _, _ := strings.Cut(slice, "=")
	for i, section := range sections {
		address := section.Dimension + "=" + section.Value
		if section.Dimension == slice || address == cell.Clean(slice) {
			if withOverall && i > 0 && picked == nil {
				picked = append(picked, sections[0])
			}
			picked = append(picked, section)
		}
		if section.Dimension == dimension {
			values, addresses = append(values, section.Value), append(addresses, address)
		}
		dimensions = append(dimensions, section.Dimension)
	}
	dimensions = slices.Compact(dimensions)
	switch {
	case picked != nil:
		return picked, nil
	case slice == allSlices:
		return sections, nil
	case values != nil:
		return nil, usage.Errorf("{Slice} %s: the values of %s are %s%s",
			message.Quote(slice), message.Quote(dimension), message.List(values), message.Suggest(slice, addresses))
	}
	return nil, usage.Errorf("{Slice} %s: write DIMENSION or DIMENSION=VALUE; the result has %s%s",
		message.Quote(slice), message.List(dimensions), message.Suggest(dimension, dimensions))
}

func keepTop(d *view.Document, top int) {
	if top == 0 {
		return
	}
	for i := range d.Sections {
		d.Sections[i] = d.Sections[i].Top(top)
	}
	for i := range d.Heatmaps {
		d.Heatmaps[i] = d.Heatmaps[i].Top(top)
	}
}
