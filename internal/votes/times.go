package votes

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// PeriodColumn is where a counts file keeps the period of its votes.
const PeriodColumn = rows.PeriodColumn

var timeHeaders = []string{"tstamp", "timestamp", "time", "date", "created_at", PeriodColumn}

// A worker remembers what so many texts mean, of up to so many bytes, where they are slow to read.
const (
	maxRememberedTimes = 1 << 14
	maxRememberedTime  = 64
)

// takeTime wants the column of times, if periods are needed. It comes after the other columns.
func (l *Layout) takeTime(r *Reader) Column {
	if len(r.needs.Periods) == 0 {
		return Absent
	}
	name, err := findTime(l.Table, r.options.Time)
	if err != nil {
		l.fail(err)
		return Absent
	}
	shared := l.isWanted(name)
	c := l.Take("time", name)
	if !shared {
		l.wants[c].Distinct = true // each vote may have an instant of its own
		l.wants[c].Day = true
	}
	return c
}

// findTime returns the column of times. named, if not empty, is the user's.
func findTime(table *rows.Table, named string) (string, error) {
	counts, place := IsCountsFile(table.Columns), message.Printable(table.Name)
	switch {
	case named != "" && (!counts || table.Has(named)):
		return table.Find(named)
	case counts && table.Has(PeriodColumn):
		return table.Find(PeriodColumn) // the user's column is that of the raw votes beside the counts
	case named != "":
		return "", option.Errorf("%s has no column %s, and if it holds counts they were made without periods; "+
			"count its votes again with {Every}", place, message.Quote(named))
	}

	found := timeColumns(table)
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", option.Errorf("%s: the columns %s could each be the time of a vote; choose one with {Time}",
			place, message.List(found))
	case counts:
		return "", option.Errorf("%s holds counts without periods; count its votes again with {Every}, "+
			"or name a column of times with {Time}", place)
	}
	return "", option.Errorf("%s: cannot tell which column holds the time, among %s; name it with {Time}",
		place, message.List(table.Columns))
}

// timeColumns returns the columns that have a usual header for times.
func timeColumns(table *rows.Table) []string {
	var found []string
	for _, header := range timeHeaders {
		found = append(found, rows.Matches(table.Columns, header)...)
	}
	// A joined file's date is as likely to be that of its prompts.
	found = slices.DeleteFunc(found, func(name string) bool { return slices.Contains(table.Joined, name) })
	if len(found) > 1 { // beside another, a time is a duration or the time of day
		found = slices.DeleteFunc(found, func(name string) bool { return cell.Fold(name) == "time" })
	}
	return found
}

// timeReader is one worker's state for reading times.
type timeReader struct {
	times   []cell.Time // of each row
	written map[string]readTime
	placed  map[cell.Time]cell.Day
}

type readTime struct {
	cell.Time
	fault *cell.Fault
}

var bareYear = BadRow(cell.NotADate.Cause,
	cell.NotADate.Advice+"; if the column holds years, say so by naming it with {Time}")

// readTimes reads each row's time, and rejects the rows in which it is bad.
func (p *Part) readTimes() {
	if p.time == Absent {
		return
	}
	t := &p.timeReader
	t.times = tally.Sized(t.times, p.Len)
	for row := range p.Kept() {
		text := p.Cell(row, p.time)
		if quick, ok := cell.QuickTime(text); ok {
			t.times[row] = quick
			continue
		}
		read, known := t.written[string(text)]
		if !known {
			if t.written == nil || len(t.written) == maxRememberedTimes {
				t.written = map[string]readTime{}
			}
			read = p.parseTime(rows.CleanCell(text))
			if len(text) <= maxRememberedTime {
				t.written[string(text)] = read
			}
		}
		t.times[row] = read.Time
		if read.fault != nil {
			p.Reject(row, p.time, read.fault)
		}
	}
}

func (p *Part) parseTime(text string) readTime {
	read, fault := cell.ParseTimeIn(text, cell.DateOrder(p.reader.options.Dates))
	if fault != nil {
		return readTime{fault: badVote(*fault)}
	}
	// Four digits under a header such as "time" may well be milliseconds that an answer took.
	if read.Within == cell.Yearly && p.reader.options.Time == "" && !strings.EqualFold(p.Header(p.time), PeriodColumn) {
		return readTime{fault: bareYear}
	}
	return readTime{Time: read}
}

// placeTimes gives each vote its period. It comes after the passes that drop rows, which must not count
// towards the span of time.
func (p *Part) placeTimes() error {
	if p.time == Absent {
		return nil
	}
	t := &p.timeReader
	if t.placed == nil {
		t.placed = map[cell.Time]cell.Day{}
	}
	p.Votes.Period = tally.Sized(p.Votes.Period, p.Len)
	var last cell.Time // most logs are in order, so that a row's day is that of the row before
	var start cell.Day
	for row, time := range t.times {
		if p.Dropped[row] || p.Votes.Votes(row) == 0 {
			continue
		}
		if time != last {
			found, known := t.placed[time]
			if !known {
				var fault *cell.Fault
				found, fault = p.reader.calendar.place(time)
				if fault != nil {
					p.Reject(row, p.time, fault)
					continue
				}
				t.placed[time] = found
			}
			last, start = time, found
		}
		p.Votes.Period[row] = start
	}
	if !p.reader.needs.FewPeriods {
		return nil
	}
	return p.reader.calendar.checkSize()
}
