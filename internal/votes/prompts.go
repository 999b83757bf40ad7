package votes

import (
	"fmt"
	"hash/crc64"
	"maps"
	"math"
	"sync"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// WarnUnclustered is the code of the warning that [Report.Unclustered] gives.
const WarnUnclustered = "unclustered"

// promptHeaders are the columns that may tell prompts apart. Ids come first, as they are shorter to read.
var promptHeaders = []string{"prompt_id", "question_id", "prompt", "question", "task_id", "uid", "instruction"}

// mostWatched is how many prompts a [promptWatch] remembers.
const mostWatched = 1 << 16

// promptWatch finds out whether votes share prompts. So that its memory does not follow the rows, it keeps
// only the prompts whose hash is under a ceiling, which falls as they grow many. Those are a fair sample, and
// the same one in any order of rows.
type promptWatch struct {
	column string // the first that was found

	mu      sync.Mutex
	ceiling uint64
	votes   map[uint64]int64 // by hash
}

// takePrompts wants the column of prompts, if it is to be watched and the table has one.
func (l *Layout) takePrompts(r *Reader) Column {
	if !r.options.WatchPrompts || r.needs.Cluster != "" {
		return Absent
	}
	for _, header := range promptHeaders {
		if names := rows.Matches(l.Table.Columns, header); len(names) == 1 {
			if r.prompts == nil {
				r.prompts = &promptWatch{column: names[0], ceiling: math.MaxUint64, votes: map[uint64]int64{}}
			}
			return l.want(rows.Want{Name: names[0], Optional: true, Lenient: true, Distinct: true})
		}
	}
	return Absent
}

// watchingPrompts returns a sink that shows each vote's prompt to the reader's watch, and then hands it on.
func (p *Part) watchingPrompts(sink tally.Sink) tally.Sink {
	if p.prompt == Absent {
		return sink
	}
	// The hash has no seed, as a warning must not come and go between runs.
	table := crc64.MakeTable(crc64.ECMA)
	var seen []sighting
	return func(block *tally.Block) error {
		seen = seen[:0]
		for vote := range block.A {
			if prompt := p.Cell(p.RowOf(vote), p.prompt); len(prompt) > 0 {
				seen = append(seen, sighting{crc64.Checksum(prompt, table), block.Votes(vote)})
			}
		}
		p.reader.prompts.add(seen)
		return sink(block)
	}
}

// sighting is some votes on one prompt.
type sighting struct {
	hash  uint64
	votes int64
}

func (w *promptWatch) add(seen []sighting) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range seen {
		if s.hash <= w.ceiling {
			w.votes[s.hash] = min(w.votes[s.hash]+s.votes, 2)
		}
	}
	for len(w.votes) > mostWatched {
		w.ceiling /= 2
		maps.DeleteFunc(w.votes, func(hash uint64, _ int64) bool { return hash > w.ceiling })
	}
}

// repeatedColumn returns the column of prompts if one of them has several votes, and otherwise "".
func (w *promptWatch) repeatedColumn() string {
	if w != nil {
		for _, votes := range w.votes {
			if votes > 1 {
				return w.column
			}
		}
	}
	return ""
}

// Unclustered returns the warning, if any, for a test that takes each vote to be independent.
func (r *Report) Unclustered() []Warning {
	if r.RepeatedPrompts == "" {
		return nil
	}
	return []Warning{newWarning(WarnUnclustered, nil, fmt.Sprintf(
		"several votes share a value of %s, so a prompt's quirks may pass for a real difference; add --cluster %s",
		message.Quote(r.RepeatedPrompts), message.Printable(r.RepeatedPrompts)))}
}
