package report

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/view"
)

// The ways in which numbers are rounded for people.
var (
	whole        = view.Style{}
	counted      = view.Style{Grouped: true}
	change       = view.Style{Signed: true}
	points       = view.Style{Decimals: 1}
	signedPoints = view.Style{Decimals: 1, Signed: true}
	wholePercent = view.Style{Percent: true}
	percent      = view.Style{Decimals: 1, Percent: true}
	correlation  = view.Style{Decimals: 3}
	effect       = view.Style{Decimals: 3, Signed: true}
)

type number interface{ int | int64 | float64 }

// numbers returns one number for each row.
func numbers[Row any, N number](rows []Row, get func(Row) N) []float64 {
	return lists.Map(rows, func(row Row) float64 { return float64(get(row)) })
}

// orNaN returns a number that may not exist as tables hold it.
func orNaN[N number](x *N) float64 {
	if x == nil {
		return math.NaN()
	}
	return float64(*x)
}

func figures[Row any, N number](heading string, rows []Row, style view.Style, get func(Row) N) view.Column {
	return view.Figures(view.Figure, heading, numbers(rows, get), style)
}

// rareCounts returns a column of counts, which is empty if they are all 0.
func rareCounts[Row any](heading string, rows []Row, get func(Row) int64) view.Column {
	if !slices.ContainsFunc(rows, func(row Row) bool { return get(row) != 0 }) {
		return view.Column{}
	}
	return figures(heading, rows, counted, get)
}

func names[Row any](heading string, rows []Row, get func(Row) string) view.Column {
	return view.Texts(view.Name, heading, lists.Map(rows, get))
}

func words[Row any](heading string, rows []Row, get func(Row) string) view.Column {
	return view.Texts(view.Words, heading, lists.Map(rows, get))
}

// barsFromZero returns bars that run from 0 to each point.
func barsFromZero(heading string, points []float64, style view.Style) view.Column {
	lower := lists.Map(points, func(x float64) float64 { return min(x, 0) })
	upper := lists.Map(points, func(x float64) float64 { return max(x, 0) })
	return view.Bars(heading, points, lower, upper, style)
}

// estimates holds a number with its interval for each row.
type estimates struct{ points, lower, upper []float64 }

func estimatesOf[Row any](rows []Row, get func(*Row) (point, lower, upper *float64)) estimates {
	e := estimates{make([]float64, len(rows)), make([]float64, len(rows)), make([]float64, len(rows))}
	for i := range rows {
		point, lower, upper := get(&rows[i])
		e.points[i], e.lower[i], e.upper[i] = orNaN(point), orNaN(lower), orNaN(upper)
	}
	return e
}

// columns returns the estimates as a table's main number, its interval and its bar.
func (e estimates) columns(heading string, level float64, style view.Style) (score, interval, bar view.Column) {
	return view.Figures(view.Score, heading, e.points, style),
		view.Ranges(view.Range, levelText(level)+" interval", e.lower, e.upper, style).AsMinor(),
		view.Bars(heading, e.points, e.lower, e.upper, style)
}

// verdicts says in words on which side of 0 each interval lies.
func (e estimates) verdicts(above, below, across string) view.Column {
	cells := make([]string, len(e.points))
	for i := range cells {
		switch {
		case e.lower[i] > 0:
			cells[i] = above
		case e.upper[i] < 0:
			cells[i] = below
		case e.lower[i] <= 0:
			cells[i] = across
		}
	}
	return view.Texts(view.Words, "Verdict", cells)
}
