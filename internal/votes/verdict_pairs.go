package votes

import (
	"sync"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// swappedWinnerHeaders name a verdict with the sides exchanged, which may or may not have been turned back.
var swappedWinnerHeaders = []string{
	"swapped_winner", "winner_swapped", "winner_swap", "reversed_winner", "winner_reversed", "flipped_winner",
	"winner_flipped", "swapped_verdict", "verdict_swapped", "swapped_judgment", "judgment_swapped",
}

// minVerdictPairs is the number from which verdicts that hardly ever agree are no accident.
const minVerdictPairs = 20

// VerdictPairs counts how often two verdicts on one item agree. The zero value is empty.
type VerdictPairs struct {
	all, decisive agreement // the second leaves out ties, which read the same from either side
}

type agreement struct{ pairs, same int64 }

func (a *agreement) add(same bool, pairs int64) {
	a.pairs += pairs
	if same {
		a.same += pairs
	}
}

// Add counts n pairs of verdicts, both as seen from the same sides.
func (v *VerdictPairs) Add(first, second tally.Outcome, n int64) {
	v.all.add(first == second, n)
	if first != first.Swapped() && second != second.Swapped() {
		v.decisive.add(first == second, n)
	}
}

// Opposed words how often the verdicts agree if that is under a tenth of the time, and is otherwise empty.
// Either one of them is by position, or the judge always picks the same side.
func (v *VerdictPairs) Opposed() string {
	for _, a := range []agreement{v.decisive, v.all} {
		if a.pairs >= minVerdictPairs && 10*a.same < a.pairs {
			return "agree on " + message.Integer(a.same) + " of " + message.Count(a.pairs, "item")
		}
	}
	return ""
}

// SecondVerdict is a column that holds a second verdict on each row.
type SecondVerdict struct {
	Column     Column
	ByPosition bool // it has the role swapped_winner

	mu    sync.Mutex
	pairs VerdictPairs
}

// TakeSecondVerdict is for a payload of items. It wants the second verdict beside the one in column first, which
// may have been detected, and returns nil if there is none.
func (l *Layout) TakeSecondVerdict(first Column, detected bool) *SecondVerdict {
	for _, role := range []string{"swapped_winner", "second_winner"} {
		if l.Roles.Column(role) != "" && l.TakeNamed(role) != first {
			return l.newSecondVerdict(first, l.TakeNamed(role), role == "swapped_winner")
		}
	}
	if second := l.header.choices(secondWinnerSlot); detected && len(second) > 0 && l.hasHeader(first, "g1_winner") {
		return l.newSecondVerdict(first, l.takeAll(second[0])[0], false)
	}
	l.refuseSwappedWinner()
	return nil
}

// IsByPosition is for a payload of items. It reports whether the user has said that a rater's column has the sides
// exchanged, and asks if its header suggests so.
func (l *Layout) IsByPosition(c Column) bool {
	name, named := l.Header(c), l.Roles.Column("swapped_winner")
	if named == "" && !l.Roles.IsOff("swapped_winner") && isAmong(name, swappedWinnerHeaders) {
		l.fail(option.Errorf("%s: if %s is by position, with the sides exchanged, use {Columns swapped_winner=%s}; "+
			"if it has been turned back, use {Columns swapped_winner=}",
			l.tableName, message.Quote(name), message.Printable(name)))
	}
	return l.hasHeader(c, named)
}

// newSecondVerdict also has the table refused, once it is read, if its two verdicts are opposed.
func (l *Layout) newSecondVerdict(first, second Column, byPosition bool) *SecondVerdict {
	s := &SecondVerdict{Column: second, ByPosition: byPosition}
	otherRole, otherMeaning := "swapped_winner", "is by position, with the sides exchanged"
	if byPosition {
		otherRole, otherMeaning = "second_winner", "has been turned back already"
	}
	l.checks = append(l.checks, func() error {
		how := s.pairs.Opposed()
		if how == "" || l.Roles.IsOff(otherRole) {
			return nil
		}
		return option.Errorf("%[1]s: the verdicts in %[2]s %[3]s; if the second %[4]s, use {Columns %[5]s=%[6]s}; "+
			"if the judge always picks one side, add {Columns %[5]s=} to count those items as ties",
			l.tableName, message.List([]string{l.Header(first), l.Header(second)}), how,
			otherMeaning, otherRole, message.Printable(l.Header(second)))
	})
	return s
}

// refuseSwappedWinner refuses an unread column that looks like a second verdict.
func (l *Layout) refuseSwappedWinner() {
	if name := l.unnamed("swapped_winner", swappedWinnerHeaders); name != "" && !l.isWanted(name) {
		l.fail(option.Errorf("%[1]s: %[2]s looks like a second verdict; use {Columns swapped_winner=%[3]s} if it is "+
			"by position, {Columns second_winner=%[3]s} if it has been turned back, or {Columns swapped_winner=} "+
			"to leave it unread", l.tableName, message.Quote(name), message.Printable(name)))
	}
}

// FromOtherSide returns what the verdict in a cell means if it was given with the sides exchanged.
func (p *Part) FromOtherSide(row int, c Column, verdict tally.Outcome) tally.Outcome {
	if p.namesASide(row, c) {
		return verdict
	}
	return verdict.Swapped()
}

// Count counts how the two verdicts compare on the rows of a batch that are not dropped. 0 is no verdict.
func (s *SecondVerdict) Count(p *Part, verdicts [][2]tally.Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for row, pair := range verdicts {
		if !p.Dropped[row] && pair[0] != 0 && pair[1] != 0 {
			s.pairs.Add(pair[0], pair[1], p.Votes.Votes(row))
		}
	}
}

// readSecondVerdicts makes a tie of each outcome that the second verdict does not repeat.
func (d *outcomeDecoder) readSecondVerdicts() {
	p, c := d.p, d.second.Column
	winners, codes := d.verdict(1)
	d.verdicts = tally.Sized(d.verdicts, p.Len)
	for row := range p.Kept() {
		first, second := p.Votes.Outcome[row], d.readWinner(row, c, &winners[codes[row]])
		if d.second.ByPosition && !p.Dropped[row] {
			second = p.FromOtherSide(row, c, second)
		}
		d.verdicts[row] = [2]tally.Outcome{first, second}
		if first != second {
			p.Votes.Outcome[row] = tally.Tie
		}
	}
}
