package view

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

func TestStyleFormat(t *testing.T) {
	for _, test := range []struct {
		style Style
		x     float64
		want  string
	}{
		{Style{}, 1103.5, "1104"},
		{Style{}, -0.2, "0"},
		{Style{Grouped: true}, 1e15, "1,000,000,000,000,000"},
		{Style{Grouped: true, Signed: true}, -1200, "-1,200"},
		{Style{Decimals: 1, Percent: true}, 0.379, "37.9%"},
		{Style{Decimals: 3, Signed: true}, 0.25, "+0.250"},
		{Style{Decimals: 3, Signed: true}, -0.0001, "0.000"},
		{Style{}, -1.7e308, "-1.7e+308"},
		{Style{Percent: true}, 1.7e308, ""},
		{Style{}, math.NaN(), ""},
	} {
		if got := test.style.Format(test.x); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestASignedIntervalNeverRoundsToZero(t *testing.T) {
	for want, got := range map[string]Column{
		"+0.3 to +10":       Ranges(Range, "", []float64{0.3}, []float64{10}, Style{Signed: true}),
		"-10 to -0.04":      Ranges(Range, "", []float64{-10}, []float64{-0.04}, Style{Signed: true}),
		"0 to +10":          Ranges(Range, "", []float64{0}, []float64{10}, Style{Signed: true}),
		"+0.02% to +10.0%":  Ranges(Range, "", []float64{2e-4}, []float64{0.1}, Style{1, true, true, false}),
		"+0.0004 to +0.100": Ranges(Range, "", []float64{4e-4}, []float64{0.1}, Style{Decimals: 3, Signed: true}),
		"0–10":              Ranges(Range, "", []float64{0.3}, []float64{10}, Style{}),
	} {
		if got.Cells[0] != want {
			t.Errorf("got %q, want %q", got.Cells[0], want)
		}
	}
}

func TestAScaleOfSharesStaysWithinTheWhole(t *testing.T) {
	for _, share := range []float64{0, 0.001, 0.5, 0.9995, 1} {
		scale := newScale(Style{Decimals: 1, Percent: true}, []float64{share})
		if scale.Min < 0 || scale.Max > 1+1e-12 || scale.Min > share || scale.Max < share || len(scale.Ticks) < 2 {
			t.Errorf("%v: %+v", share, scale)
		}
	}
}

func TestTicksAreLabelledWithTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		style := Style{Decimals: random.IntN(4), Percent: random.IntN(2) == 0}
		low := random.NormFloat64() * math.Pow10(random.IntN(8)-4)
		high := low + float64(random.IntN(3))*random.Float64()*math.Pow10(random.IntN(8)-4)
		scale := newScale(style, []float64{high, math.NaN(), low})
		if scale.Min > low || scale.Max < high || len(scale.Ticks) < 2 || len(scale.Ticks) > 6 {
			t.Fatalf("%g to %g: %+v", low, high, scale)
		}
		for _, tick := range scale.Ticks {
			read, err := strconv.ParseFloat(strings.Replace(tick.Label, "%", "e-2", 1), 64)
			if err != nil || math.Abs(read-tick.At) > 1e-6*(scale.Max-scale.Min) {
				t.Fatalf("%g to %g in %+v: %+v", low, high, style, tick)
			}
		}
	}
}

func TestRowsLineUpAndNothingIsRewritten(t *testing.T) {
	long := strings.Repeat("long-", 20)
	names := append(slices.Repeat([]string{"ash"}, batchRows), "通义", long, " gpt-4o.mini\x1b[2J", "")
	table := NewTable("", Texts(Name, "gpt-4o.mini", names), Figures(Score, "total", make([]float64, len(names)), Style{}))
	var out bytes.Buffer
	if err := Terminal(&out, &Document{Sections: []Section{{Tables: []Table{table}}}}, 0); err != nil {
		t.Fatal(err)
	}
	want := "gpt-4o.mini          total\n" + strings.Repeat("─", 26) + "\n" +
		strings.Repeat("ash                      0\n", batchRows) +
		"通义                     0\n" +
		long + "      0\n" +
		" gpt-4o.mini\\x1b[2J      0\n" +
		"                         0\n"
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestEastAsianLocaleGetsBarsOfKnownWidth(t *testing.T) {
	defer twwidth.SetEastAsian(twwidth.IsEastAsian())
	twwidth.SetEastAsian(true)
	points, lower, upper := []float64{20, 10}, []float64{15, 5}, []float64{25, 15}
	var out bytes.Buffer
	err := Terminal(&out, &Document{Sections: []Section{{Tables: []Table{NewTable("",
		Texts(Name, "Model", []string{"通义", "qwen"}), Ranges(Range, "Range", lower, upper, Style{}), Bars("", points, lower, upper, Style{}))}}}}, 0)
	if err != nil {
		t.Fatal(err)
	}
	want := "通义   15-25              ------o------\nqwen    5-15  ------o------\n"
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s", &out)
	}
}

// WCAG asks for a contrast of 4.5 between small text and its ground.
func TestHeatmapTextIsLegible(t *testing.T) {
	luminance := func(color string) float64 {
		sum, digits := 0.0, (len(color)-1)/3
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			level, _ := strconv.ParseInt(strings.Repeat(color[1+i*digits:][:digits], 2/digits), 16, 0)
			sum += weight * math.Pow((float64(level)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	for _, heatmap := range []Heatmap{{}, {FromZero: true}} {
		for percent := range 101 {
			ground, figure := heatmap.colors(float64(percent) / 100)
			if a, b := luminance(ground), luminance(figure); max(a/b, b/a) < 4.5 {
				t.Errorf("%d%%: %s on %s has a contrast of %.1f", percent, figure, ground, max(a/b, b/a))
			}
		}
	}
}

func TestFootnotesKeepToThePicturesWidth(t *testing.T) {
	c := canvas{width: 600}
	long := strings.Repeat("a note ", 100)
	c.footnotes([]string{long, long}, []Warning{{Text: long}})
	if c.width > 600 {
		t.Errorf("the picture grew from 600 to %v", c.width)
	}
}
