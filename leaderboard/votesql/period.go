package votesql

import (
	"strings"

	"github.com/btrank/btrank/internal/cell"
)

// The texts of the times that a query puts in periods. They mean the same to each dialect's regular expressions.
const (
	isoDate  = `^[0-9]{4}-[0-9]{2}-[0-9]{2}`
	isoClock = `[T ]([01][0-9]|2[0-3]):[0-9:.]+`

	utcPattern   = isoDate + `(` + isoClock + `Z?)?$`
	zonedPattern = isoDate + isoClock + `[+-][0-9]{2}(:[0-9]{2})?$`
	// As in [cell.QuickInstant], the size of Unix time tells its unit, and some sizes are compact timestamps.
	unixPattern = `^(([1-9][0-9]{8}|[1-3][0-9]{9})([0-9]{3}){0,3}([.][0-9]+)?|` +
		`[1-9]([.][0-9]+)?[eE][+]?(0?8|11|14|17)|[1-3]([.][0-9]+)?[eE][+]?(0?9|12|15|18))$`
	compactDayToMinute = `(0[1-9]|1[0-2])([0-2][0-9]|3[01])([01][0-9]|2[0-3])[0-5][0-9]`
	compactPattern     = `^((1[5-9]|20)[0-9]{2}` + compactDayToMinute + `[0-5][0-9]([0-9]{3}){0,2}|` +
		`20[1-3][0-9]` + compactDayToMinute + `)([.][0-9]+)?$`
)

// Expressions that a calendar may use.
const (
	compactAsISO = `(substr({text}, 1, 4) || '-' || substr({text}, 5, 2) || '-' || substr({text}, 7, 2))` // {compact}
	wholeDigits  = `(instr({text} || '.', '.') - 1)`                                                      // {digits}
)

// calendar is how a dialect puts a time in its period. A query cannot see the type of a column, so it goes by
// the text of each value. Each field may use those above it, as {column}, {text}, {seconds} and {day}.
type calendar struct {
	text    string // of the {column}, in ISO 8601 if it is a date or a timestamp
	seconds string // of Unix time in any unit
	day     []when // the date in UTC
	periods map[cell.Period]string
}

// when is one case of a time.
type when struct{ test, date string }

var postgresCalendar = calendar{
	text:    `(to_jsonb({column}) #>> '{}')`, // a cast would follow the session's DateStyle
	seconds: unixSeconds(`CAST({text} AS float8)`, "log"),
	day: []when{
		{`{text} ~ '` + zonedPattern + `'`, `CAST(CAST({text} AS timestamptz) AT TIME ZONE 'UTC' AS date)`},
		{`{text} ~ '` + utcPattern + `'`, `CAST(left({text}, 10) AS date)`},
		{`{text} ~ '` + compactPattern + `'`, `CAST(left({text}, 8) AS date)`},
		{`{text} ~ '` + unixPattern + `'`, `DATE '1970-01-01' + CAST(floor({seconds} / 86400) AS integer)`},
	},
	// to_char would take a bare date for midnight in the session's zone, where there may be no such day.
	periods: map[cell.Period]string{
		cell.Daily:     `to_char(CAST({day} AS timestamp), 'YYYY-MM-DD')`,
		cell.Weekly:    `to_char(CAST({day} AS timestamp), 'IYYY-"W"IW')`,
		cell.Monthly:   `to_char(CAST({day} AS timestamp), 'YYYY-MM')`,
		cell.Quarterly: `to_char(CAST({day} AS timestamp), 'YYYY-"Q"Q')`,
		cell.Yearly:    `to_char(CAST({day} AS timestamp), 'YYYY')`,
	},
}

var duckDBCalendar = calendar{
	text:    `CAST({column} AS VARCHAR)`,
	seconds: unixSeconds(`CAST({text} AS DOUBLE)`, "log10"),
	day: []when{
		{`{text} ~ '` + zonedPattern + `'`, `CAST(TRY_CAST({text} AS TIMESTAMPTZ) AT TIME ZONE 'UTC' AS DATE)`},
		{`{text} ~ '` + utcPattern + `'`, `TRY_CAST(left({text}, 10) AS DATE)`},
		{`{text} ~ '` + compactPattern + `'`, `CAST(try_strptime(left({text}, 8), '%Y%m%d') AS DATE)`},
		{`{text} ~ '` + unixPattern + `'`, `DATE '1970-01-01' + CAST(floor({seconds} / 86400) AS INTEGER)`},
	},
	periods: map[cell.Period]string{
		cell.Daily:     `strftime({day}, '%Y-%m-%d')`,
		cell.Weekly:    `strftime({day}, '%G-W%V')`,
		cell.Monthly:   `strftime({day}, '%Y-%m')`,
		cell.Quarterly: `strftime({day}, '%Y-Q') || quarter({day})`,
		cell.Yearly:    `strftime({day}, '%Y')`,
	},
}

var sparkCalendar = calendar{
	text:    `CAST({column} AS STRING)`,
	seconds: unixSeconds(`CAST({text} AS DOUBLE)`, "log10"),
	day: []when{
		// The text of a TIMESTAMP is in the session's zone, and does not say so.
		{
			`typeof({column}) = 'timestamp' OR {text} RLIKE '` + zonedPattern + `'`,
			`date_from_unix_date(CAST(floor(unix_micros(try_cast({column} AS TIMESTAMP)) / 86400e6) AS INT))`,
		},
		{`{text} RLIKE '` + utcPattern + `'`, `try_cast(left({text}, 10) AS DATE)`},
		{`{text} RLIKE '` + compactPattern + `'`, `try_cast({compact} AS DATE)`},
		{`{text} RLIKE '` + unixPattern + `'`, `date_from_unix_date(CAST(floor({seconds} / 86400) AS INT))`},
	},
	periods: map[cell.Period]string{
		cell.Daily:     `CAST({day} AS STRING)`,
		cell.Weekly:    `extract(YEAROFWEEK FROM {day}) || '-W' || lpad(weekofyear({day}), 2, '0')`,
		cell.Monthly:   `left(CAST({day} AS STRING), 7)`,
		cell.Quarterly: `year({day}) || '-Q' || quarter({day})`,
		cell.Yearly:    `left(CAST({day} AS STRING), 4)`,
	},
}

// SQLite has no regular expressions. Its date() would take a number for a Julian day, and 30 February for March.
var sqliteCalendar = calendar{
	text:    `CAST({column} AS TEXT)`,
	seconds: `substr({text}, 1, 9 + {digits} % 3)`,
	day: []when{
		{`date(substr({text}, 1, 10), '+0 days') = substr({text}, 1, 10)`, `date({text})`},
		{
			`{text} NOT GLOB '*[^0-9.]*' AND date({compact}, '+0 days') = {compact} AND ` +
				`({digits} IN (14, 17, 20) AND {text} BETWEEN '15' AND '21' OR ` +
				`{digits} = 12 AND {text} GLOB '20[1-3]*')`,
			`{compact}`,
		},
		{
			`{text} NOT GLOB '*[^0-9.]*' AND {digits} BETWEEN 9 AND 19 AND ` +
				`CAST({seconds} AS INTEGER) BETWEEN 1e8 AND 4e9 - 1`,
			`date({seconds}, 'unixepoch')`,
		},
	},
	periods: map[cell.Period]string{
		cell.Daily: `{day}`,
		// A week belongs to the year of its Thursday.
		cell.Weekly: `strftime('%Y-W', {day}, '-3 days', 'weekday 4') || ` +
			`printf('%02d', (strftime('%j', {day}, '-3 days', 'weekday 4') + 6) / 7)`,
		cell.Monthly:   `strftime('%Y-%m', {day})`,
		cell.Quarterly: `strftime('%Y-Q', {day}) || ((strftime('%m', {day}) + 2) / 3)`,
		cell.Yearly:    `strftime('%Y', {day})`,
	},
}

// MySQL's TIMESTAMP has the same fault as Spark's, which [syntax.inUTC] mends.
var mySQLCalendar = calendar{
	text:    `CAST({column} AS CHAR CHARACTER SET utf8mb4)`,
	seconds: unixSeconds(`({text} + 0e0)`, "LOG10"),
	day: []when{
		{`{text} REGEXP '` + zonedPattern + `'`, `DATE(CONVERT_TZ(LEFT({text}, 19), RIGHT({text}, 6), '+00:00'))`},
		{`{text} REGEXP '` + utcPattern + `'`, `DATE(LEFT({text}, 10))`},
		{`{text} REGEXP '` + compactPattern + `'`, `DATE(LEFT({text}, 8))`},
		{`{text} REGEXP '` + unixPattern + `'`, `DATE '1970-01-01' + INTERVAL FLOOR({seconds} / 86400) DAY`},
	},
	periods: map[cell.Period]string{
		cell.Daily:     `DATE_FORMAT({day}, '%Y-%m-%d')`,
		cell.Weekly:    `DATE_FORMAT({day}, '%x-W%v')`,
		cell.Monthly:   `DATE_FORMAT({day}, '%Y-%m')`,
		cell.Quarterly: `CONCAT(YEAR({day}), '-Q', QUARTER({day}))`,
		cell.Yearly:    `DATE_FORMAT({day}, '%Y')`,
	},
}

// unixSeconds divides a number by the power of 1000 that leaves 9 to 11 digits.
func unixSeconds(number, log10 string) string {
	return number + " / power(1000, floor((" + log10 + "(" + number + ") - 8) / 3))"
}

// period returns the [cell.Period.Text] of a column of times. A value that the query cannot place stays as it is,
// for the reader to place or to refuse.
func (c *calendar) period(column string, every cell.Period) string {
	day := "CASE"
	for _, w := range c.day {
		day += "\n    WHEN " + w.test + "\n      THEN " + w.date
	}
	expression := "COALESCE(" + c.periods[every] + ", {text})"
	// The user's name for the column goes in last, so that nothing in it is replaced.
	for _, part := range [][2]string{
		{"{day}", day + "\n  END"}, {"{seconds}", c.seconds}, {"{compact}", compactAsISO}, {"{digits}", wholeDigits},
		{"{text}", c.text}, {"{column}", column},
	} {
		expression = strings.ReplaceAll(expression, part[0], part[1])
	}
	return expression
}
