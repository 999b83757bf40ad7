package votes

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// These watches refuse tables of counts that would otherwise give the wrong number of votes.

// groupWatch watches an unread column such as n. It holds counts if its cells are whole numbers, and if no pair
// and outcome has two rows, as after a GROUP BY.
type groupWatch struct {
	name    string
	column  Column      // Absent in a database, which would have to group by it
	cleared atomic.Bool // the rows are single votes

	mu       sync.Mutex
	seen     map[pairOutcome]bool
	min, max float64
}

type pairOutcome struct {
	models  [2]string
	outcome tally.Outcome
}

// watchGroups comes after the other columns. Beside two scores, a total is as likely to be their sum.
func (l *Layout) watchGroups() *groupWatch {
	pairForms := []form{byLabel, byName, byLoser, byScore, byOneHot, byVerdicts}
	if !slices.Contains(pairForms, l.form) || l.Roles.IsOff("count") || l.hasCount() {
		return nil
	}
	for _, header := range vagueCountHeaders {
		name := l.header.column("count", header)
		if name == "" || l.isWanted(name) || l.isForeign(name) {
			continue
		}
		w := &groupWatch{name: name, column: Absent, seen: map[pairOutcome]bool{}, min: math.Inf(1)}
		if !l.Table.Grouped {
			w.column = l.watch(name)
		}
		l.checks = append(l.checks, func() error { return w.check(l) })
		return w
	}
	return nil
}

func (w *groupWatch) observe(p *Part) {
	if w == nil || w.cleared.Load() {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for row := range p.Kept() {
		vote := pairOutcome{p.Names(row), p.Votes.Outcome[row]}
		count := number{value: tally.MaxMeasure}
		if w.column != Absent {
			count = parseNumber(p.Cell(row, w.column), wholeCount, p.Table.DecimalComma)
		}
		if w.seen[vote] || p.Times(row) > 1 || vote.outcome == tally.Scored || count.fault != nil {
			w.cleared.Store(true)
			return
		}
		w.seen[vote], w.min, w.max = true, min(w.min, count.value), max(w.max, count.value)
	}
}

func (w *groupWatch) check(l *Layout) error {
	numbersRows := w.min <= 1 && w.max-w.min+1 == float64(len(w.seen))
	if w.cleared.Load() || w.max <= 1 || numbersRows {
		return nil
	}
	return option.Errorf("%s: no pair and outcome has two rows, so %s may count votes; "+
		"if so, use {Columns count=%s}, and if each row is one vote, {Columns count=}",
		l.tableName, message.Quote(w.name), message.Printable(w.name))
}

// mirrorWatch watches a table of counts for listing each pair from both sides, which counts every vote twice.
// Each row adds the hash of what it says, less the hash of its mirror image, so the sum is 0 just then.
type mirrorWatch struct {
	sum atomic.Uint64
	// The two orders of a single pair, or of single votes, may well agree by chance.
	firstPair atomic.Uint64
	otherPair atomic.Bool
	several   atomic.Bool // some row has more than one vote
}

func (l *Layout) watchMirrors() *mirrorWatch {
	if l.Roles.IsOff("swapped") || l.turnsSwapped() {
		return nil
	}
	w := new(mirrorWatch)
	l.checks = append(l.checks, func() error {
		if w.sum.Load() != 0 || !w.otherPair.Load() || !w.several.Load() {
			return nil
		}
		return option.Errorf("%s lists every pair both ways with the same counts, which would count each vote twice; "+
			"keep one row of each pair, or if the two rows hold different votes, use {Columns swapped=}",
			l.tableName)
	})
	return w
}

func (w *mirrorWatch) observe(d *outcomeDecoder) {
	if w == nil {
		return
	}
	type record struct {
		a, b   uint64
		counts outcomeCounts
	}
	var sum uint64
	for row := range d.p.Kept() {
		names, counts := d.p.Names(row), d.countsOf(row)
		votes := counts[0] + counts[1] + counts[2] + counts[3]
		if votes == 0 {
			continue
		}
		a, b := Hash(names[0]), Hash(names[1])
		sum += uint64(d.p.Times(row)) * (Hash(record{a, b, counts}) - Hash(record{b, a, counts.swapped()}))
		if !w.several.Load() && votes > 1 {
			w.several.Store(true)
		}
		if !w.otherPair.Load() && !w.firstPair.CompareAndSwap(0, a+b) && w.firstPair.Load() != a+b {
			w.otherPair.Store(true)
		}
	}
	w.sum.Add(sum)
}

// watchShares refuses a fractional score with a count, which may be a share of that many votes. If the user has
// named the score, it only warns, and only if the header says something else.
func (p *Part) watchShares(score Column) {
	named := p.Roles.Column("score") != ""
	if p.hasHeader(score, ShareColumn) || named && p.hasHeader(score, "score") {
		return
	}
	for row, count := range p.Votes.Count {
		share := p.Votes.Score[row]
		if p.Dropped[row] || count <= p.Times(row) || share == 0 || share == 1 {
			continue
		}
		if named {
			words := "a fraction in " + message.Quote(p.Header(score)) +
				" with a count above 1 is read as that many votes with one score"
			p.report.Warn(newWarning(WarnShareWithCount, nil, words).
				WithAdvice("if it is A's share of them, give the column the role win_rate with {Columns}"))
		} else {
			p.Reject(row, score, badTable("fraction with a count", option.Textf(
				"if it is A's share of that many votes, use {Columns win_rate=%[1]s}; "+
					"if each of them has this score, use {Columns score=%[1]s}", message.Printable(p.Header(score)))))
		}
		return
	}
}
