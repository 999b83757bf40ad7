package votes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// maxNumericLabels is how many numbers a column of labels may plausibly hold.
const maxNumericLabels = 11

// conventions lists the ways in which files number the outcomes: one side, the other side, and a tie.
var conventions = [][3]float64{
	{0, 1, 0.5}, {0, 1, 2}, {0, 1, -1}, {1, 2, 0}, {1, 2, 3}, {1, 2, 1.5}, {1, 2, -1}, {-1, 1, 0}, {0, 2, 1}, {1, 3, 2},
}

// numericLabels collects the numbers that stand in a column of labels, unexplained. The table is refused, but
// only once it has been read, so that the message can show them all.
type numericLabels struct {
	first *rows.Error
	rows  map[float64]int64
}

func (n *numericLabels) add(label float64, count int64) {
	if n.rows == nil {
		n.rows = map[float64]int64{}
	}
	if len(n.rows) <= maxNumericLabels {
		n.rows[label] += count
	}
}

// refusal returns the error, or nil if no label was a number. explained says that Labels gives some a meaning.
func (n *numericLabels) refusal(explained bool) error {
	if n.first == nil {
		return nil
	}
	labels := slices.Sorted(maps.Keys(n.rows))
	var found []string
	for _, label := range labels {
		found = append(found, numberText(label)+" in "+message.Count(n.rows[label], "row"))
	}
	if len(labels) > maxNumericLabels {
		found = []string{fmt.Sprintf("over %d different ones", maxNumericLabels)}
	}
	var advice option.Text = "then say what each means with {Labels NUMBER=a} (or b, tie, both_bad, skip), " +
		"or, if they lie on a " +
		"scale, use {Columns score=NAME} with {ScoreRange B,A}: the numbers at which B and A win"
	if readings := readingsOf(labels); len(readings) > 0 && !explained {
		advice = option.Textf("these readings all fit, and give different boards: {Labels %s}", readings[0])
		for _, other := range readings[1:] {
			advice += option.Textf(" or {Labels %s}", other)
		}
	}
	n.first.Err = badTable("ambiguous label", option.Textf(
		"the labels are numbers (%s), and files differ on which means which side, so find out what this one means; %s",
		strings.Join(found, ", "), advice))
	return n.first
}

// readingsOf returns, as values of Labels, every convention that fits the labels and lets both sides win.
func readingsOf(labels []float64) []string {
	var readings []string
	for _, convention := range conventions {
		foreign := func(label float64) bool { return !slices.Contains(convention[:], label) }
		bothWin := slices.Contains(labels, convention[0]) && slices.Contains(labels, convention[1])
		if !bothWin || slices.ContainsFunc(labels, foreign) {
			continue
		}
		for _, outcomes := range [][3]string{{"a", "b", "tie"}, {"b", "a", "tie"}} {
			var pairs []string
			for _, label := range labels {
				pairs = append(pairs, numberText(label)+"="+outcomes[slices.Index(convention[:], label)])
			}
			readings = append(readings, strings.Join(pairs, ","))
		}
	}
	return message.SortedSet(readings)
}

func numberText(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// checkLabels returns the faults in a table's labels that show only once its parts have all been read.
func checkLabels(parts []*Part, explained bool) error {
	var numeric numericLabels
	var clash *rows.Error
	holdsNames := false
	for _, p := range parts {
		numeric.first = earlier(numeric.first, p.numeric.first)
		for label, count := range p.numeric.rows {
			numeric.add(label, count)
		}
		clash, holdsNames = earlier(clash, p.firstClash), holdsNames || p.winnerNamed
	}
	if clash != nil && holdsNames {
		return clash
	}
	return numeric.refusal(explained)
}

// earlier returns the fault that comes first. Either may be nil.
func earlier(a, b *rows.Error) *rows.Error {
	if a != nil && b != nil && b.Line < a.Line {
		return b
	}
	return cmp.Or(a, b)
}

// HoldsPreferences reports whether the table is AlpacaEval's annotations, in which side A is the baseline.
func (l *Layout) HoldsPreferences() bool {
	return l.form == byLabel && l.hasHeader(l.A, "generator_1") && l.hasHeader(l.B, "generator_2") &&
		l.hasHeader(l.outcome, "preference")
}

// preferences records which of AlpacaEval's numbers have been met.
type preferences struct{ zero, aboveOne atomic.Bool }

var badPreference = badTable("bad preference", "AlpacaEval's run from 1 (the first generator wins) to 2, and 0 is a "+
	"tie; explain other numbers with {Labels}, or with {Columns score=NAME} and {ScoreRange}")

// readPreference reads a cell that is no label as AlpacaEval means it. It returns 0 if it is no number either.
func (p *Part) readPreference(row int, c Column, text string) tally.Outcome {
	if cell.IsMissing(text) {
		p.Skip(row, emptyLabel.Cause) // the judge failed, and AlpacaEval leaves these out too
		return tally.Skip
	}
	preference, fault := cell.Number([]byte(text), p.Table.DecimalComma)
	switch seen := &p.reader.preferences; {
	case fault != nil:
		return 0
	case preference == 0:
		seen.zero.Store(true)
		return tally.Tie
	case preference < 1 || preference > 2:
		p.Reject(row, c, badPreference)
		return tally.Skip
	case preference > 1:
		seen.aboveOne.Store(true)
	}
	p.Votes.Score[row] = 2 - preference
	return tally.OutcomeOfScore(2 - preference)
}

// checkPreferences refuses a column of 0 and 1, which as often means the first and the second.
func (r *Reader) checkPreferences() error {
	if !r.preferences.zero.Load() || r.preferences.aboveOne.Load() {
		return nil
	}
	return option.Errorf("%s: no preference is above 1, so 0 may not mean a tie as in AlpacaEval; "+
		"say what each number means with {Labels NUMBER=OUTCOME}", message.Printable(r.report.LastTable))
}
