package votes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Reader reads the votes of one source.
type Reader struct {
	rules
	options Options
	needs   Needs

	workers []*worker
	report  Report
	ids     map[string]uint64 // for Unique: a hash of the vote under each id
	forms   map[form]bool
	played  Roles             // those that some table had a column for
	lacking map[string]string // an optional dimension → a table of counts without it

	mu    sync.Mutex // guards what follows, and report.Valued
	notes map[string]bool
}

// worker is a sink with its vocabulary. It lasts from one table to the next.
type worker struct {
	*tally.Vocabulary
	sink tally.Sink
}

// NewReader checks the options.
func NewReader(options Options, needs Needs) (*Reader, error) {
	rules, err := newRules(options, needs)
	if err != nil {
		return nil, err
	}
	return &Reader{
		rules: rules, options: options, needs: needs,
		report: Report{PerSide: map[string]bool{}, Headed: map[string]bool{}, Valued: map[string]bool{}},
		ids:    map[string]uint64{}, forms: map[form]bool{}, played: Roles{}, lacking: map[string]string{},
		notes: map[string]bool{},
	}, nil
}

// Read reads every table of source, and may be called once. It calls newSink, never concurrently, for
// each worker that it starts, with the vocabulary that will name the ids in that worker's blocks.
// There is one worker if the votes must be in order, if they must be unique, or if Workers is 1.
func (r *Reader) Read(ctx context.Context, source rows.Source, newSink func(*tally.Vocabulary) tally.Sink) (*Report, error) {
	join, err := r.options.NewJoin()
	if err != nil {
		return nil, err
	}
	if join != nil {
		source = join.Onto(source)
	}
	err = rows.Each(ctx, source, rows.Hint{IsHeader: r.roles.IsHeader}, func(table *rows.Table) error {
		return r.readTable(ctx, table, newSink)
	})
	if err != nil {
		return nil, err
	}
	if join != nil {
		r.report.JoinUnmatched, r.report.JoinRepeated = join.Unmatched, join.Repeated
	}
	r.report.UnknownNames = r.naming.Unmet()
	return &r.report, r.checkAllWasUsed()
}

func (r *Reader) readTable(ctx context.Context, table *rows.Table, newSink func(*tally.Vocabulary) tally.Sink) error {
	r.report.LastTable = table.Name
	for _, note := range table.Notes {
		r.note(note)
	}
	l, err := r.newLayout(table)
	if err != nil {
		return err
	}
	if r.needs.Ordered && l.counted() {
		return fmt.Errorf("%s holds counts, which have lost the order that online Elo follows; give it one row for each vote", message.Printable(table.Name))
	}
	r.note(l.note())
	r.remember(l)

	rules := rows.Rules{Where: l.where, SkipBadRows: r.options.SkipBadRows, Workers: r.options.Workers}
	if r.needs.Ordered || l.unique != absent {
		rules.Workers = 1
	}
	var decoders []*decoder
	ledger, err := rows.Read(ctx, table, l.wants, rules, func() func(*rows.Part) error {
		if len(decoders) == len(r.workers) {
			vocabulary := tally.NewVocabulary(len(r.needs.By))
			r.workers = append(r.workers, &worker{vocabulary, newSink(vocabulary)})
		}
		d := newDecoder(r, l, r.workers[len(decoders)])
		decoders = append(decoders, d)
		return d.decode
	})
	r.report.Ledger.Add(ledger)
	for _, d := range decoders {
		r.report.Add(&d.report)
	}
	return err
}

// remember keeps what the final checks and the report need to know of a table.
func (r *Reader) remember(l *layout) {
	r.forms[l.form] = true
	r.report.Unread = message.SortedSet(r.report.Unread, l.unread())
	maps.Copy(r.played, l.roles)
	for i, dimension := range r.needs.By {
		for j, name := range tally.Crossed(dimension) {
			if part := l.by[i][j]; part.a != part.b {
				r.report.PerSide[name] = true
			}
			if !slices.Contains(l.lacks, name) {
				r.report.Headed[name] = true
			}
		}
	}
	if IsCountsFile(l.table.Columns) {
		for _, name := range l.lacks {
			r.lacking[name] = l.table.Name
		}
	}
}

// checkAllWasUsed refuses options that had no effect, and slices that would hold only part of their votes.
func (r *Reader) checkAllWasUsed() error {
	if len(r.forms) == 0 {
		return nil
	}
	for _, role := range slices.Sorted(maps.Keys(r.roles)) {
		if r.played[role] == "" {
			return fmt.Errorf("%s has no column %s, which --columns names", message.Printable(r.report.LastTable), message.Quote(r.roles[role]))
		}
	}
	if len(r.labels) > 0 && !r.forms[byLabel] && !r.forms[byName] {
		return usage.Errorf("--labels explains a column of labels, but the outcome is read from other columns; name one with --columns winner=NAME")
	}
	if r.options.ScoreRange != [2]float64{} && !r.forms[byScore] {
		return usage.Errorf("--score-range describes a single score, but the outcome is read from other columns; name one with --columns score=NAME")
	}
	for _, name := range slices.Sorted(maps.Keys(r.lacking)) {
		if r.report.Valued[name] {
			return fmt.Errorf("%s was counted without %s, which other votes have; count it again, or choose the dimensions with --by",
				message.Printable(r.lacking[name]), message.Quote(name))
		}
	}
	return nil
}

// note tells the user something once, naming the first table that it holds for.
func (r *Reader) note(words string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.options.Note != nil && !r.notes[words] {
		r.notes[words] = true
		r.options.Note(message.Printable(r.report.LastTable) + ": " + words)
	}
}

// markValued records, from any worker, that some vote has a value for a dimension.
func (r *Reader) markValued(name string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.report.Valued[name] = true
}
