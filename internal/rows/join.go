package rows

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
)

// Join adds the columns of a second source to each table of a first, by key.
// Where both have a column, the first table's is used.
type Join struct {
	// Unmatched counts the rows whose key the second source lacks. They get empty cells.
	Unmatched int64
	// Repeated counts the rows of the second source that repeat a key with the same values.
	// A repeat with other values is an error.
	Repeated int64

	right             Source
	leftKey, rightKey string
	matched           int64
	columns           []string // of the second source
	nested            bool
	lookups           map[string]*lookup // by the wanted columns
}

// lookup is some columns of the second source, by key.
type lookup struct {
	rows         map[string][]string
	decimalComma bool
}

// NewJoin returns a join with right. on names the key: COLUMN, or LEFT=RIGHT where the names differ.
// It reads right more than once.
func NewJoin(right Source, on string) (*Join, error) {
	leftKey, rightKey, differ := strings.Cut(on, "=")
	if !differ {
		rightKey = leftKey
	}
	if IsZero(right) || leftKey == "" || rightKey == "" {
		return nil, usage.Errorf("{Join} FILE and {JoinOn} COLUMN go together; " +
			"write {JoinOn} LEFT=RIGHT if the key has two names")
	}
	return &Join{right: right, leftKey: leftKey, rightKey: rightKey, lookups: map[string]*lookup{}}, nil
}

// Onto returns left with the added columns. Reading it fills in the counts of j.
func (j *Join) Onto(left Source) Source {
	return NewSource(func(ctx context.Context, hint Hint, visit func(*Table) error) error {
		err := Each(ctx, j.right, j.hint(), func(table *Table) error {
			if j.columns == nil {
				j.columns, j.nested = table.Columns, table.Nested
			}
			return nil
		})
		if err != nil {
			return err
		}
		err = Each(ctx, left, hint, func(table *Table) error { return visit(j.widen(table)) })
		if j.matched == 0 && j.Unmatched > 0 && err == nil {
			return option.Errorf("the join matches nothing: no value of %s is in column %s of the joined file; "+
				"check {JoinOn}",
				message.Quote(j.leftKey), message.Quote(j.rightKey))
		}
		return err
	})
}

func (j *Join) hint() Hint {
	return Hint{IsHeader: func(names []string) bool { return len(Matches(names, j.rightKey)) > 0 }}
}

func (j *Join) widen(left *Table) *Table {
	wide := *left
	wide.Columns = slices.Clone(left.Columns)
	var shared []string
	key := func(column string) string { return cmp.Or(cell.Fold(column), column) }
	own := lists.Set(lists.Map(left.Columns, key))
	for _, column := range j.columns {
		if !own[key(column)] {
			wide.Columns = append(wide.Columns, column)
		} else if cell.Fold(column) != cell.Fold(j.rightKey) {
			shared = append(shared, column)
		}
	}
	wide.Joined = wide.Columns[len(left.Columns):]
	if len(shared) > 0 {
		wide.Notes = append(slices.Clone(left.Notes),
			"the joined file also has "+message.List(shared)+"; this file's own are used")
	}
	wide.Nested = left.Nested || j.nested
	wide.Scan = func(ctx context.Context, request Request) error { return j.scan(ctx, left, request) }
	return &wide
}

// supplies reports whether a wanted column or path comes from the second source.
func (j *Join) supplies(left *Table, name string) bool {
	root, _, _ := strings.Cut(name, ".")
	if left.Has(name) || left.Nested && left.Has(root) {
		return false
	}
	return slices.Contains(j.columns, name) || j.nested && len(Matches(j.columns, root)) > 0
}

func (j *Join) scan(ctx context.Context, left *Table, request Request) error {
	key, err := left.Find(j.leftKey)
	if err != nil {
		return err
	}
	// The left table scans the key in place of each added column, whose cells are then looked up.
	var added []int
	var supplied []Want
	wants := slices.Clone(request.Columns)
	for i, want := range wants {
		if j.supplies(left, want.Name) {
			added, supplied = append(added, i), append(supplied, Want{Name: want.Name, ID: want.ID})
			wants[i] = Want{Name: key}
		} else if !left.Nested && !slices.Contains(left.Columns, want.Name) {
			return left.Missing(want.Name)
		}
	}
	wants = append(wants, Want{Name: key})
	found, err := j.load(ctx, supplied)
	if err != nil {
		return err
	}

	var workers []*joiner
	err = left.Scan(ctx, Request{Columns: wants, Workers: request.Workers, NewSink: func() Sink {
		w := &joiner{lookup: found, added: added, sink: request.NewSink(), own: NewBatch(make([]Want, len(added)))}
		w.commaKeys, w.pointDecimals = left.DecimalComma, found.decimalComma && !left.DecimalComma
		workers = append(workers, w)
		return w.consume
	}})
	for _, w := range workers {
		j.matched += w.matched
		j.Unmatched += w.unmatched
	}
	return err
}

var conflictingKey = &cell.Fault{
	Cause: "repeated key", Advice: "an earlier row has this key with other values; keep one row for each key",
	Fatal: true,
}

func (j *Join) load(ctx context.Context, supplied []Want) (*lookup, error) {
	id := fmt.Sprintf("%#v", supplied)
	if found, ok := j.lookups[id]; ok {
		return found, nil
	}
	found := &lookup{rows: map[string][]string{}}
	j.lookups[id], j.Repeated = found, 0
	return found, Each(ctx, j.right, j.hint(), func(table *Table) error {
		found.decimalComma = table.DecimalComma
		wants := append([]Want{{Name: j.rightKey, ID: true}}, supplied...)
		for i, want := range wants {
			column, err := table.Find(want.Name)
			if err != nil {
				return err
			}
			wants[i].Name = column
		}
		_, err := Walk(ctx, table, wants, Rules{}, func(row Row) error {
			key, values := cell.JoinKey(row.Cells[0], table.DecimalComma), row.Cells[1:]
			switch earlier, seen := found.rows[key]; {
			case key == "":
			case !seen:
				found.rows[key] = slices.Clone(values)
			case slices.Equal(earlier, values):
				j.Repeated++
			default:
				row.Reject(0, conflictingKey)
			}
			return nil
		})
		return err
	})
}

// joiner is one worker of a join.
type joiner struct {
	*lookup
	added         []int // the columns to fill in
	commaKeys     bool  // the left table has decimal commas
	pointDecimals bool  // rewrite decimal commas, which the left table does not use
	sink          Sink

	keys               Memo[[]string]
	own                *Batch // holds the dictionaries of the added columns
	matched, unmatched int64
}

func (w *joiner) consume(batch *Batch) error {
	last := len(batch.Columns) - 1
	matches := w.keys.Update(&batch.Columns[last], func(text []byte) []string {
		return w.values(cell.JoinKey(CleanCell(text), w.commaKeys))
	})
	w.own.Reset(0)
	for row, code := range batch.Columns[last].Codes {
		values := matches[code]
		if values == nil {
			w.unmatched += batch.Times(row)
		} else {
			w.matched += batch.Times(row)
		}
		for i := range w.added {
			text := ""
			if values != nil {
				text = values[i]
			}
			w.own.Columns[i].Append([]byte(text))
		}
	}

	out := *batch
	out.Columns = slices.Clone(batch.Columns[:last])
	for i, column := range w.added {
		out.Columns[column] = w.own.Columns[i]
	}
	return w.sink(&out)
}

func (w *joiner) values(key string) []string {
	values := w.rows[key]
	if !w.pointDecimals || values == nil {
		return values
	}
	values = slices.Clone(values)
	for i, value := range values {
		if _, fault := cell.Number([]byte(value), cell.DecimalComma); fault == nil && strings.Contains(value, ",") {
			values[i] = strings.NewReplacer(".", "", ",", ".").Replace(value)
		}
	}
	return values
}
