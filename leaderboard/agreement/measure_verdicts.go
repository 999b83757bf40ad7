package agreement

import (
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// qualifiers are the columns beside the labels that change what a vote means.
type qualifiers struct {
	byPosition []bool // by rater: the sides are exchanged on every row
	second     *votes.SecondVerdict
	tieFlag    *votes.TieFlag

	secondReadings rows.Memo[*reading]
	pairs          [][2]tally.Outcome // by row: its two verdicts, if it has two
	tied           []bool             // by row
}

func (d *decoder) wantQualifiers(l *votes.Layout) {
	for _, role := range votes.VerdictRoles {
		d.rolesFound[role] = d.rolesFound[role] || l.Roles.Column(role) != ""
	}
	d.byPosition = lists.Map(d.labelColumns, l.IsByPosition)
	l.TakeSwapped()
	if len(d.own) > 1 { // a further column could belong to any of them
		l.SuspectTies()
		return
	}
	d.second, d.tieFlag = l.TakeSecondVerdict(d.labelColumns[0], d.own[0].detected), l.TakeTieFlag()
}

// qualify turns each vote into one on the row's own sides, and makes a tie of those that are flagged or split.
func (d *decoder) qualify() {
	p := d.part
	if d.tieFlag != nil {
		d.tied = d.tieFlag.Read(p, d.tied)
	}
	if d.second != nil {
		d.pairs = tally.Sized(d.pairs, p.Len)
	}
	for row := range p.Kept() {
		for rater, c := range d.labelColumns {
			l := &d.labelsOf(row)[rater]
			if d.byPosition[rater] {
				l.outcome = p.FromOtherSide(row, c, l.outcome)
			}
			if d.second != nil {
				*l = d.withSecond(row, *l)
			}
			if rater > 0 || !d.oneSource { // turning every rater's vote would change nothing
				l.outcome = p.Unswapped(row, c, l.outcome)
			}
			if d.tied != nil && d.tied[row] && (l.outcome != 0 || l.text == "") {
				*l = label{"tie", d.tieFlag.Apply(l.outcome)}
			}
		}
	}
}

// withSecond returns the label that a row's two verdicts amount to. If one is no vote, neither is the result.
func (d *decoder) withSecond(row int, first label) label {
	p, c := d.part, d.second.Column
	second := d.labelAt(row, c, &d.secondReadings)
	if d.second.ByPosition {
		second.outcome = p.FromOtherSide(row, c, second.outcome)
	}
	d.pairs[row] = [2]tally.Outcome{}
	switch {
	case first.outcome == 0 || first.outcome == tally.Skip:
		return first
	case second.outcome == 0 || second.outcome == tally.Skip:
		return second
	}
	d.pairs[row] = [2]tally.Outcome{first.outcome, second.outcome}
	if d.isSplit(row) {
		return label{"tie", tally.Tie}
	}
	return first
}

func (d *decoder) isSplit(row int) bool { return d.second != nil && d.pairs[row][0] != d.pairs[row][1] }

// outcome returns the outcome of a class of votes.
func (c class) outcome() tally.Outcome { return tally.WinA + tally.Outcome(c) }

func (c class) isWin() bool { return c == classA || c == classB }

// checkRepeats refuses a judge whose verdicts on one item nearly always differ.
func (s *study) checkRepeats(judge *rater) error {
	how := judge.repeats.Opposed()
	if how == "" || s.reader.Roles.IsOff("swapped_winner") {
		return nil
	}
	return option.Errorf("the repeated verdicts of %s %s; if they are by position, name the flag of the rows that "+
		"showed B first with {Columns swapped=NAME}; if the judge always picks one side, add "+
		"{Columns swapped_winner=} to score those items as ties", message.Quote(judge.name), how)
}

// checkOpposed refuses two raters who nearly always vote for opposite sides.
func (s *study) checkOpposed() error {
	if !s.vocabulary.votes || s.reader.Roles.IsOff("swapped_winner") {
		return nil
	}
	for _, two := range everyTwo(s.raters) {
		one, other := two[0], two[1]
		var pairs votes.VerdictPairs
		for at, row := range s.rows {
			if a, b := one.answers[at].class, other.answers[at].class; a.isWin() && b.isWin() {
				pairs.Add(a.outcome(), b.outcome(), row.count)
			}
		}
		if how := pairs.Opposed(); how != "" {
			return option.Errorf("%s and %s %s in which both pick a side; if one of them is by position, with the "+
				"sides exchanged, name its column with {Columns swapped_winner=NAME}; to score them as they are, "+
				"use {Columns swapped_winner=}", message.Quote(one.name), message.Quote(other.name), how)
		}
	}
	return nil
}
