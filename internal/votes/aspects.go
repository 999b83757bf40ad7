package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// aspect reads one further column of outcomes, by the rules of the winner column.
type aspect struct {
	winners  rows.Memo[Winner]
	outcomes []tally.Outcome // of each row; 0 for no vote
}

func (l *Layout) takeAspects(names []string) {
	for _, name := range names {
		l.aspects = append(l.aspects, l.TakeNamed(name))
	}
	if len(names) > 0 && !slices.Contains([]form{byLabel, byName, byLoser, byScore, byScores, byOneHot}, l.form) {
		l.fail(option.Errorf("%s: {Aspects} needs a row for each vote, with one outcome between two models",
			l.tableName))
	}
}

// readAspects sets the dimensions that follow those to slice by.
func (p *Part) readAspects() {
	for i, c := range p.aspects {
		a, dimension := &p.aspectReaders[i], len(p.by)+i
		var tags [tally.BothBad + 1]int32
		for outcome := tally.WinA; outcome <= tally.BothBad; outcome++ {
			tags[outcome] = p.Tags[dimension].ID(tally.AspectTag(outcome))
		}
		p.readAspect(a, c)
		p.Votes.Tags[dimension] = tally.Sized(p.Votes.Tags[dimension], p.Len)
		for row, outcome := range a.outcomes {
			p.Votes.Tags[dimension][row] = tags[outcome]
		}
	}
}

func (p *Part) readAspect(a *aspect, c Column) {
	// In a table of winners and losers, the sides have no labels.
	holdsNames := p.form == byLoser
	winners, codes := a.winners.Update(&p.Columns[c], unreadWinner), p.Columns[c].Codes
	a.outcomes = tally.Sized(a.outcomes, p.Len)
	clear(a.outcomes)
	for row := range p.Kept() {
		w := &winners[codes[row]]
		if *w == (Winner{}) {
			*w = Winner{label: tally.Skip, model: unresolved}
			if text := rows.CleanCell(p.Cell(row, c)); text != "" {
				*w = p.labelledWinner(text, holdsNames)
			}
		}
		switch outcome := p.Settle(row, c, w, holdsNames); outcome {
		case 0:
			p.refuseLabel(row, c, w.text, holdsNames)
		case tally.Skip:
		default:
			a.outcomes[row] = outcome
		}
	}
}

// aspectsFingerprint hashes a row's aspects, as seen with the sides turned round if swapped is true.
func (p *Part) aspectsFingerprint(row int, swapped bool) (hash uint64) {
	for i := range p.aspectReaders {
		outcome := p.aspectReaders[i].outcomes[row]
		if swapped {
			outcome = outcome.Swapped()
		}
		hash = Hash([2]uint64{hash, uint64(outcome)})
	}
	return hash
}
