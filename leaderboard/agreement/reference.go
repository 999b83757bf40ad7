package agreement

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard"
)

const mostClasses = 200

// referenceReader holds the reference's labels until it is known whether they are votes.
type referenceReader struct {
	*study
	own      []*rater // those whose labels stand in the reference's rows
	labels   tally.Interner[label]
	said     [][]int32         // for each of own, the label of each row
	times    []int64           // the rows of the table behind each row
	first    []*rows.Error     // by label, where the first rater first gave it
	unread   []map[string]bool // for each of own, the texts in its column, those of filtered rows too
	units    tally.Interner[item]
	total    int64
	voteRows int64 // of total, those whose label is a vote
}

func (s *study) readReference(ctx context.Context, source rows.Source) error {
	r := &referenceReader{study: s, own: s.raters[:1]}
	if s.oneSource {
		r.own = s.raters
	}
	r.said = make([][]int32, len(r.own))
	for range r.own {
		r.unread = append(r.unread, map[string]bool{})
	}
	err := rows.Each(ctx, s.sieve.Joined(source), s.hint(r.own, s.keyColumns(false)), func(table *rows.Table) error {
		return r.readTable(ctx, r.watched(table))
	})
	if err != nil {
		return err
	}
	s.report = s.sieve.Report()
	if err := r.chooseClasses(); err != nil {
		return err
	}
	if err := r.classify(); err != nil {
		return err
	}
	if len(s.rows) == 0 {
		return fmt.Errorf("%w in the reference: %s", leaderboard.ErrNoVotes, s.report.WhyNoVotes())
	}
	return nil
}

// watched returns a table that notes the labels of every row. A label that a filter happens to
// leave out is still a label, and a judge that gives it is wrong but not invalid.
func (r *referenceReader) watched(table *rows.Table) *rows.Table {
	watched := *table
	watched.Scan = func(ctx context.Context, request rows.Request) error {
		newSink := request.NewSink
		request.NewSink = func() rows.Sink {
			sink, memos := newSink(), make([]rows.Memo[bool], len(r.own))
			return func(batch *rows.Batch) error {
				for i, texts := range r.unread { // the labels are the first columns
					memos[i].Update(&batch.Columns[i], func(cell []byte) bool {
						if len(texts) <= mostClasses {
							texts[rows.CleanCell(cell)] = true
						}
						return true
					})
				}
				return sink(batch)
			}
		}
		return table.Scan(ctx, request)
	}
	return &watched
}

func (r *referenceReader) readTable(ctx context.Context, table *rows.Table) error {
	l, err := r.newLayout(table, r.own, r.keyColumns(false))
	if err != nil {
		return err
	}
	counts, err := r.sieve.Roles.Count(table)
	if err != nil {
		return err
	}
	if counts != "" && r.sieve.Roles.Column("count") == "" {
		if slices.Contains(l.wants.Columns, rows.Want{Name: counts}) {
			counts = "" // the raters label how many there are of something
		} else {
			r.sieve.Note(table, "each row counts as many times as its "+message.Quote(counts)+" says")
		}
	}
	cluster, count := l.wants.Add(cmp.Or(r.sieve.Roles.Column(r.Cluster), r.Cluster)), l.wants.Add(counts)
	if l.sides[0] != sieve.Absent {
		r.paired, r.headers = true, l.headers
	}
	if err := r.sieve.Walk(ctx, l.wants, func(next sieve.Row) error { return r.add(l, next, cluster, count) }); err != nil {
		return err
	}
	unread := l.wants.Unread()
	if count == sieve.Absent && !table.Grouped {
		r.sieve.Doubt(unread.Counts())
	}
	r.sieve.Doubt(slices.Concat(unread.Ties(), unread.Weights()))
	return nil
}

func (r *referenceReader) add(l *layout, next sieve.Row, cluster, count int) error {
	it, ok := l.item(next)
	if !ok {
		return nil
	}
	labels, content := make([]label, len(l.labels)), []string{it.id, it.models[0], it.models[1]}
	for i, column := range l.labels {
		if labels[i], ok = l.label(next, column, it.models); !ok {
			return nil
		}
		content = append(content, labels[i].text)
	}
	copies, fault := copiesOf(next, count, l.wants.Table.DecimalComma)
	switch {
	case labels[0].outcome == tally.Skip && !r.oneSource, fault == nil && copies == 0:
		next.Filter()
		return nil
	case labels[0].text == "" && !r.oneSource:
		next.Reject(l.labels[0], sieve.BadRow("empty label", "fill it in, explain it with --labels =skip"))
		return nil
	case cluster != sieve.Absent && next.Cell(cluster) == "":
		next.Reject(cluster, sieve.BadRow("empty cluster", "with --cluster every item needs one; fill it in"))
		return nil
	case fault != nil:
		next.Reject(count, fault)
		return nil
	}
	times := next.Count(content...)
	if times == 0 {
		return nil
	}
	if float64(r.total)+copies*float64(times) > limit.Votes {
		return limit.Errorf("the reference has more than %s", message.Count(int64(limit.Votes), "item"))
	}

	row := row{item: it, unit: alone, count: int64(copies) * times}
	if cluster != sieve.Absent {
		row.unit = r.units.ID(item{id: cell.Key(next.Cell(cluster))})
	} else if len(l.key) > 0 {
		unordered, _ := it.unordered()
		row.unit = r.units.ID(unordered)
	}
	var err error
	row.place, err = next.Place()
	r.rows, r.times = append(r.rows, row), append(r.times, times)
	for i, label := range labels {
		id := r.labels.ID(label)
		if r.said[i] = append(r.said[i], id); int(id) == len(r.first) {
			r.first = append(r.first, nil)
		}
		if table := l.wants.Table; i == 0 && r.first[id] == nil {
			r.first[id] = &rows.Error{File: table.Name, Unit: table.Unit, Line: next.Position(), Column: r.own[0].column, Value: label.text}
		}
	}
	if labels[0].text != "" && labels[0].outcome != tally.Skip {
		r.total += row.count
		if labels[0].outcome != 0 {
			r.voteRows += row.count
		}
	}
	return err
}

// copiesOf returns the number in a row's count column, or 1 if there is none.
func copiesOf(row sieve.Row, column int, decimalComma bool) (float64, *cell.Fault) {
	if column == sieve.Absent {
		return 1, nil
	}
	n, fault := cell.WholeNumber([]byte(row.Cell(column)), decimalComma)
	if fault == nil && (n < 0 || n > limit.Votes || n != float64(int64(n))) {
		fault = sieve.BadRow("bad count", "a count is a whole number, 0 or more; correct it")
	}
	return n, fault
}

// chooseClasses decides whether the labels are votes. A stray label among votes must be an error and
// not a new class, while the grades A to D must not be taken for votes with half of them unreadable.
func (r *referenceReader) chooseClasses() error {
	needed := 0.95
	if r.paired || r.vocabulary.explained {
		needed = 0.5
	}
	if float64(r.voteRows) >= needed*float64(r.total) {
		r.vocabulary.useVotes()
		for _, own := range r.own {
			own.known = []bool{true, true, true, true}
		}
		return nil
	}
	if r.DropTies || r.BothBad != BothBadTie {
		return usage.Errorf("--drop-ties and --both-bad are for votes, and the labels of %s are not; explain them as with --labels 0=tie,1=a,2=b",
			message.Quote(r.own[0].name))
	}

	references := r.own[:max(len(r.own)-1, 1)]
	texts, all := make([]map[string]bool, len(references)), map[string]bool{}
	for i, own := range references {
		if texts[i] = r.textsOf(i); len(texts[i]) > mostClasses {
			return limit.Errorf("%s has more than %d labels in %s; check --label", message.Quote(own.name), mostClasses, message.Quote(own.column))
		}
		maps.Copy(all, texts[i])
	}
	r.vocabulary.useTexts(slices.Sorted(maps.Keys(all)))
	for i, own := range references {
		for _, name := range r.vocabulary.classes {
			own.known = append(own.known, texts[i][name])
		}
	}
	return nil
}

// textsOf returns the labels of one of the reference's own raters.
func (r *referenceReader) textsOf(rater int) map[string]bool {
	texts := map[string]bool{}
	add := func(l label) {
		if l.text != "" && l.outcome != tally.Skip {
			texts[l.text] = true
		}
	}
	for _, id := range r.said[rater] {
		add(r.labels.Values[id])
	}
	if len(r.unread[rater]) <= mostClasses {
		for cell := range r.unread[rater] {
			l, _ := r.vocabulary.read(cell)
			add(l)
		}
	}
	return texts
}

// classify turns the labels into answers, and drops the rows whose label in the reference is no class.
func (r *referenceReader) classify() error {
	unknown := sieve.BadRow("unknown label", "the other labels are votes; explain this one with --labels TEXT=a (or b, tie, both_bad, skip)")
	kept := r.rows[:0]
	for i, row := range r.rows {
		if id := r.said[0][i]; r.labels.Values[id].text != "" && r.vocabulary.class(r.labels.Values[id], r.BothBad) == invalid {
			if !r.Read.SkipBadRows {
				r.first[id].Err = unknown
				return r.first[id]
			}
			r.report.Skip(unknown.Cause, r.times[i])
			continue
		}
		kept = append(kept, row)
		for j, own := range r.own {
			c := missing
			if l := r.labels.Values[r.said[j][i]]; l.text != "" {
				c = own.take(l, r.vocabulary.class(l, r.BothBad))
			}
			own.answers = append(own.answers, answer{class: c})
		}
	}
	r.rows = kept
	return nil
}
