package votesql

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// Dialect is a kind of SQL. It decides how names are quoted, and how the database is kept from merging
// texts that differ only in letter case.
type Dialect string

// The dialects.
const (
	// Standard suits any other database that quotes names in double quotes. It groups by each column's
	// own collation, so under one that ignores case, "GPT" and "gpt" become one model.
	Standard Dialect = ""
	Postgres Dialect = "postgres"
	DuckDB   Dialect = "duckdb"
	Spark    Dialect = "spark"
	SQLite   Dialect = "sqlite"
	MySQL    Dialect = "mysql"
)

type syntax struct {
	quote string
	// exact turns %s into text that is compared byte for byte. A null becomes the empty text, since many
	// clients would print it as NULL.
	exact string
	// whole tests that %s is a whole number, in a database that multiplies any text by its first digits.
	whole  string
	length string // the function that counts characters, if it is not CHAR_LENGTH
	nested bool   // a dot reaches into a struct

	calendar *calendar // nil if the dialect cannot put times in periods
	inUTC    string    // follows SELECT, to set the zone of a query that has periods
}

var syntaxes = map[Dialect]syntax{
	Standard: {quote: `"`},
	Postgres: {quote: `"`, exact: `COALESCE(CAST(%s AS text), '') COLLATE "C"`, calendar: &postgresCalendar},
	DuckDB: {
		quote:    `"`,
		exact:    `COALESCE(CAST(%s AS VARCHAR), '') COLLATE "binary"`,
		nested:   true,
		length:   "LENGTH",
		calendar: &duckDBCalendar,
	},
	Spark: {
		quote:    "`",
		exact:    "COALESCE(CAST(CAST(CAST(%s AS STRING) AS BINARY) AS STRING), '')",
		nested:   true,
		calendar: &sparkCalendar,
	},
	SQLite: {
		quote:    `"`,
		exact:    "COALESCE(CAST(%s AS TEXT), '') COLLATE BINARY",
		whole:    "%[1]s = CAST(%[1]s AS INTEGER)",
		length:   "LENGTH",
		calendar: &sqliteCalendar,
	},
	MySQL: {
		quote:    "`",
		exact:    "COALESCE(CAST(%s AS CHAR CHARACTER SET utf8mb4), '') COLLATE utf8mb4_bin",
		whole:    "CAST(%s AS CHAR) REGEXP '^[0-9]+([.]0+)?$'",
		calendar: &mySQLCalendar,
		inUTC:    " /*+ SET_VAR(time_zone = '+00:00') */",
	},
}

// name quotes each part of a name, and joins them with dots.
func (s syntax) name(parts ...string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = s.quote + strings.ReplaceAll(part, s.quote, s.quote+s.quote) + s.quote
	}
	return strings.Join(quoted, ".")
}

// splitName splits a name at its dots. A part that starts with a double quote or a backtick
// runs to the closing one, and a doubled one inside stands for itself.
func splitName(name string) ([]string, error) {
	var parts []string
	for rest, more := name, true; more; {
		var part string
		if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "`") {
			part, rest = cutQuoted(rest)
			rest, more = strings.CutPrefix(rest, ".")
			if !more && rest != "" {
				part = ""
			}
		} else {
			part, rest, more = strings.Cut(rest, ".")
		}
		if part == "" {
			return nil, usage.Errorf("%s is not a name; join its parts with dots, and put a part that holds a dot "+
				"in double quotes", message.Quote(name))
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// cutQuoted returns the empty part if the quote is not closed.
func cutQuoted(s string) (part, rest string) {
	quote := s[:1]
	for rest = s; strings.HasPrefix(rest, quote); {
		piece, after, closed := strings.Cut(rest[1:], quote)
		if !closed {
			return "", ""
		}
		part, rest = part+quote+piece, after
	}
	return part[1:], rest
}

// from writes queries on one table.
type from struct {
	syntax
	table string // quoted
	hint  string // follows the first SELECT
}

func (t Table) from() (from, error) {
	syntax, known := syntaxes[t.Dialect]
	if !known {
		return from{}, usage.Errorf("there is no dialect %s; choose postgres, duckdb, spark, sqlite or mysql",
			message.Quote(string(t.Dialect)))
	}
	if t.Name == "" {
		return from{}, usage.Errorf("name the table of votes with {Table.Name}")
	}
	if err := t.checkName(t.Name); err != nil {
		return from{}, err
	}
	parts, err := splitName(t.Name)
	return from{syntax: syntax, table: syntax.name(parts...)}, err
}

// checkName refuses what quotes cannot keep: a terminal or a client acts on control characters,
// and Spark replaces ${...} before it parses a query.
func (t Table) checkName(name string) error {
	if message.Printable(name) != name || t.Dialect == Spark && strings.Contains(name, "${") {
		return usage.Errorf("the name %s cannot stand in a query; rename it in a view", message.Quote(name))
	}
	return nil
}

// column names the table too, or SQLite would take a misspelt column for a string.
func (f from) column(path ...string) string { return "t." + f.name(path...) }

// output is a column of a query's result.
type output struct {
	value string // an expression
	name  string // may be empty
}

// query groups the table by keys, and gives each total as the sum of its value, or of 1 if it has none.
//
// A total is a product and its value one more key. SUM would pass over a null and let a negative
// count cancel another, where the reader should see both. For the same reason, where the dialect would take
// the text 1,200 for 1, the rows whose totals are not plain whole numbers follow as they are.
func (f from) query(keys, totals []output) string {
	selected := lists.Map(keys, f.asText)
	var groups, tests []string
	for i, key := range keys {
		if f.exact == "" {
			groups = append(groups, key.value)
		} else {
			groups = append(groups, strconv.Itoa(i+1))
		}
	}
	for _, total := range totals {
		if total.value == "" {
			selected = append(selected, output{"COUNT(*)", total.name})
			continue
		}
		selected = append(selected, output{"COUNT(*) * " + total.value, total.name})
		groups = append(groups, total.value)
		if f.whole != "" {
			tests = append(tests, fmt.Sprintf(f.whole, total.value))
		}
	}
	grouping := ""
	if len(groups) > 0 {
		grouping = "\nGROUP BY " + strings.Join(groups, ", ")
	}
	if len(tests) == 0 {
		return f.selection(f.hint, selected) + grouping
	}

	ungrouped := lists.Map(slices.Concat(keys, totals), f.asText)
	where := "\nWHERE (" + strings.Join(tests, " AND ") + ")"
	return f.selection(f.hint, selected) + where + grouping +
		"\nUNION ALL\n" + f.selection("", ungrouped) + where + " IS NOT TRUE"
}

func (f from) asText(out output) output {
	return output{fmt.Sprintf(cmp.Or(f.exact, "%s"), out.value), out.name}
}

func (f from) selection(hint string, outputs []output) string {
	columns := make([]string, len(outputs))
	for i, out := range outputs {
		columns[i] = out.value
		if out.name != "" {
			columns[i] += " AS " + f.name(out.name)
		}
	}
	return "SELECT" + hint + "\n  " + strings.Join(columns, ",\n  ") + "\nFROM " + f.table + " t"
}
