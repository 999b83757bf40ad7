package votes

import (
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// TieFlag is a column that marks ties beside a column of winners. A column with such a header may hold something
// else, such as the odds of a draw. It is then passed over, unless some of its cells have been read as ties.
type TieFlag struct {
	column Column

	mu      sync.Mutex
	used    bool        // it has made a tie of some row
	notFlag *rows.Error // its first cell that is neither true nor false
}

// TakeTieFlag wants the flag of ties beside a column of winners. It returns nil if there is none.
func (l *Layout) TakeTieFlag() *TieFlag {
	if l.Table.Stored && l.Roles.Column("tie") == "" {
		return nil
	}
	t := &TieFlag{column: l.takeUsual("tie", tieFlagHeaders)}
	if t.column == Absent {
		return nil
	}
	l.checks = append(l.checks, func() error {
		if t.notFlag == nil || !t.used && l.Roles.Column("tie") == "" {
			return nil
		}
		t.notFlag.Err = badTable(badFlag.Cause, option.Textf("if %s marks ties, it must be 0 or 1, or false or true; "+
			"if it does not, use {Columns tie=}", message.Quote(l.Header(t.column))))
		return t.notFlag
	})
	return t
}

// Read returns which rows of a batch are flagged, in the storage of tied.
func (t *TieFlag) Read(p *Part, tied []bool) []bool {
	tied = tally.Sized(tied, p.Len)
	flags, texts := p.parse(t.column, flag), p.Texts(t.column)
	var notFlag *rows.Error
	for row, code := range p.Columns[t.column].Codes {
		tied[row] = flags[code].value == 1
		if flags[code].fault != nil && notFlag == nil && !p.Dropped[row] && !cell.IsMissing(texts[code]) {
			notFlag = p.ErrorAt(row, t.column, nil)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.notFlag = earlier(t.notFlag, notFlag)
	return tied
}

// Apply returns the outcome of a flagged row, whose winner is a side's, a tie of either kind, or 0 for none.
func (t *TieFlag) Apply(winner tally.Outcome) tally.Outcome {
	if winner > tally.WinB {
		return winner
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.used = true
	return tally.Tie
}
