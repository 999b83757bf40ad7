package votes

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// This file settles whether more of a measure is better, or less.

const directionRole = "higher_is_better"

var (
	directionHeaders = []string{directionRole, "greater_is_better", "lower_is_better"}
	metricHeaders    = []string{"metric", "metric_name"}

	// A name with one of lowerWords is of something of which less is better, unless it has one of higherWords too.
	lowerWords = strings.Fields("error errors err loss logloss time runtime duration latency seconds ms cost price " +
		"perplexity ppl nll bpb regret distance rank mse rmse rmsle mae mape smape mase crps brier ece wer cer fid")
	higherWords = strings.Fields("neg negative reciprocal accuracy acc")
	word        = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)

	noDirection = EmptyCell("empty direction", "every row must say whether more is better")
)

const eitherDirection option.Text = "if less is better, use {Columns lower=NAME}, and if more is, {Columns higher=NAME}"

// direction says which way a table's measure runs.
type direction struct {
	sign float64 // 1 if more is better, and -1 if less is
	flag Column  // if not Absent, the sign holds where it is true, and is turned where it is false
}

var (
	moreIsBetter = direction{1, Absent}
	lessIsBetter = direction{-1, Absent}
)

// takeDirection returns the direction of a score: more is better, unless a column says otherwise.
func (l *Layout) takeDirection() direction {
	columns, err := l.header.only(oneSlot("", directionRole, directionHeaders...))
	l.fail(err)
	switch {
	case columns[0] == "":
		return moreIsBetter
	case cell.Fold(columns[0]) == cell.Fold("lower_is_better"):
		return direction{-1, l.Take(columns[0], columns[0])}
	}
	return direction{1, l.Take(directionRole, columns[0])}
}

// readSigns returns, for each row, the factor that turns its measure into a merit, of which more is better.
func (p *Part) readSigns(signs []float64, d direction) []float64 {
	signs = tally.Sized(signs, p.Len)
	fill(signs, d.sign)
	if d.flag == Absent {
		return signs
	}
	flags := p.parse(d.flag, flag)
	for row, code := range p.Columns[d.flag].Codes {
		switch f := flags[code]; {
		case f.fault != nil:
			p.Reject(row, d.flag, f.fault)
		case math.IsNaN(f.value):
			p.Reject(row, d.flag, noDirection)
		case f.value == 0:
			signs[row] = -d.sign
		}
	}
	return signs
}

// saysLower reports whether a name is that of an error, a time, a cost or the like.
func saysLower(name string) bool {
	words := word.FindAllString(name, -1)
	has := func(some []string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(some, strings.ToLower(w)) })
	}
	return has(lowerWords) && !has(higherWords)
}

// checkScoreName refuses a score with no direction whose name says that less is better.
func (l *Layout) checkScoreName(name string) {
	if saysLower(name) {
		l.fail(option.Errorf("%s: the highest score wins, but %s sounds as if the lowest should; %s",
			l.tableName, message.Quote(name), eitherDirection))
	}
}

// takeMetric wants the column that says what each row measures, if there is one.
func (l *Layout) takeMetric() Column {
	for _, header := range metricHeaders {
		if names := rows.Matches(l.Table.Columns, header); len(names) == 1 {
			return l.want(rows.Want{Name: names[0], Optional: true, Lenient: true, ID: true})
		}
	}
	return Absent
}

// metricName returns a cell of that column. It is empty if the cell is a value, and not a name.
func (p *Part) metricName(text []byte) string {
	name := rows.CleanCell(text)
	if _, fault := cell.Number(text, p.Table.DecimalComma); fault != cell.NotANumber || cell.IsMissing(name) {
		return ""
	}
	return name
}

// checkMetrics rejects the rows of a score with no direction if they mix metrics, or name one of which less is better.
func (p *Part) checkMetrics(c Column, names []string) {
	first := &p.reader.measures.metric
	for row, code := range p.Columns[c].Codes {
		switch name := names[code]; {
		case p.Dropped[row] || name == "" || name == *first:
		case saysLower(name):
			p.Reject(row, c, badTable("no direction",
				"the highest score wins, but this sounds as if the lowest should; "+eitherDirection+eachDirection))
			return
		case *first == "":
			*first = name
		default:
			p.Reject(row, c, badTable("no direction", option.Textf(
				"other rows hold %s, which may run the other way; %s",
				message.Quote(*first), eitherDirection+eachDirection)))
			return
		}
	}
}

const eachDirection option.Text = "; if that varies, keep one metric with {Where}, or add a column higher_is_better"
