package votes

import (
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/tally"
)

// minOneSidedVotes is the number of votes from which a side that never wins is no accident.
const minOneSidedVotes = 20

// Wins watches the votes whose outcome the user explained, since a wrong explanation often leaves a side without a win.
type Wins struct {
	Votes int64 `json:"votes"` // counted no further than is needed
	A     bool  `json:"a"`     // A has won
	B     bool  `json:"b"`
}

// Count adds votes in which A has the given share of the win.
func (w *Wins) Count(share float64, votes int64) { w.add(Wins{votes, share > 0.5, share < 0.5}) }

func (w *Wins) add(other Wins) {
	w.Votes = min(w.Votes+other.Votes, minOneSidedVotes)
	w.A, w.B = w.A || other.A, w.B || other.B
}

func (w *Wins) warnings() []Warning {
	if w.Votes < minOneSidedVotes || w.A && w.B {
		return nil
	}
	who := "neither side ever wins"
	if w.A {
		who = "side B never wins"
	} else if w.B {
		who = "side A never wins"
	}
	return []Warning{newWarning(WarnOneSided, nil, "as the outcomes were read, "+who+" in "+
		message.Count(w.Votes, "vote")+" or more").
		WithAdvice("check that {Labels} and {Columns} say what the values of the outcome mean")}
}

// countWins watches for a side that never wins.
func (d *outcomeDecoder) countWins(block *tally.Block) {
	wins := &d.p.report.Wins
	for vote := 0; vote < len(block.A) && (!wins.A || !wins.B); vote++ {
		wins.Count(ShareOf(block, vote), block.Votes(vote))
	}
}
