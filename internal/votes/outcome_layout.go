package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// outcomeLayout says where a table states the outcome.
type outcomeLayout struct {
	columns     [4]Column // as the form needs them
	share       Column    // of a counts file
	direction   direction // of two scores or ranks
	second      *SecondVerdict
	tieFlag     *TieFlag
	mirrors     *mirrorWatch
	preferences bool // labels that are numbers mean what they do in AlpacaEval
	explained   bool // the user has said which side wins
}

// plainVotes is the payload of a source in which every table states outcomes.
type plainVotes struct {
	Roles
	newSink func(*Part) tally.Sink
}

func (v plainVotes) Want(l *Layout) (func(*Part) Decoder, error) { return l.WantOutcomes(v.newSink) }

// WantOutcomes is [Payload.Want] for a table of plain votes. Each worker delivers them to a sink of its own.
func (l *Layout) WantOutcomes(newSink func(*Part) tally.Sink) (func(*Part) Decoder, error) {
	o := outcomeLayout{columns: [4]Column{Absent, Absent, Absent, Absent}, share: Absent}
	if IsCountsFile(l.Table.Columns) && l.Table.Has(ShareColumn) {
		o.share = l.Take(ShareColumn, ShareColumn)
	}
	found, err := matrixPairs, error(nil)
	if l.matrixWins == nil {
		found, err = l.header.detect()
	}
	if err != nil {
		return nil, err
	}
	l.form = found.form
	if l.HoldsBallots() {
		return l.wantBallots(found.bindings)
	}
	if l.form == byJudgments {
		return l.wantJudgments(newSink)
	}
	columns := l.takeAll(found.bindings)
	l.A, l.B = columns[0], columns[1]
	copy(o.columns[:], columns[2:])
	l.outcome = o.columns[0]
	o.takeFurther(l)
	l.takeCountAndWeight()

	statesOutcome := func(role string) bool { return role != "a" && role != "b" }
	o.explained = l.form != byLoser && (l.labelled || slices.ContainsFunc(l.header.asked, statesOutcome))
	o.preferences = l.HoldsPreferences()
	if o.preferences {
		l.judge = l.takeUsual("judge", []string{"annotator"})
	}
	return func(p *Part) Decoder { return &outcomeDecoder{p: p, outcomeLayout: o, sink: newSink(p)} }, l.err
}

// takeFurther wants the columns that a form reads besides those by which it was detected.
func (o *outcomeLayout) takeFurther(l *Layout) {
	if l.form != byLoser && l.form != byName && l.form != byMatrix { // those have no sides to exchange
		l.TakeSwapped()
	}
	switch l.form {
	case byLabel, byName:
		o.tieFlag = l.TakeTieFlag()
		l.refuseSwappedWinner()
		l.refuseJudgeBesideHuman()
	case byVerdicts:
		o.tieFlag = l.TakeTieFlag()
		o.second = l.newSecondVerdict(o.columns[0], o.columns[1], l.Roles.Column("swapped_winner") != "")
	case byLoser:
		o.columns[0] = l.takeOptional("tie", tieFlagHeaders)
		l.mayHoldAnswers = l.Roles.Column("loser") == "" && cell.Fold(l.Header(l.B)) != "loser"
		l.wants[l.A].Lists, l.wants[l.B].Lists = l.mayHoldAnswers, l.mayHoldAnswers
		l.suspect("tie", winnerHeaders,
			"if it marks ties, they count as wins until a column called tie holds 1 for them")
	case byScores:
		o.direction = l.takeDirection()
	case byRanks:
		o.direction = lessIsBetter
	case byCounts:
		o.mirrors = l.watchMirrors()
		o.columns[2], o.columns[3] = l.takeOptional("ties", tiesHeaders), l.takeOptional("both_bad", bothBadHeaders)
	case byOneHot:
		o.columns[2] = l.takeOptional("ties", oneHotTieHeaders)
		o.columns[3] = l.takeOptional("both_bad", oneHotBothBadHeaders)
	case byWinRate:
		o.mirrors = l.watchMirrors()
		count := l.takeUsual("count", countHeaders)
		if count == Absent {
			l.fail(option.Errorf("%s: %s is a share of many votes, and no column says how many; name one with "+
				"{Columns count=NAME}, or use the role score if each row is one vote",
				l.tableName, message.Quote(l.Header(o.columns[0]))))
		}
		o.columns[1], o.columns[2] = count, count
		l.suspect("ties", slices.Concat(tiesHeaders, bothBadHeaders), "win_rate must count a tie as half a win")
	}
}

func (l *Layout) takeCountAndWeight() {
	if !l.form.countsOutcomes() {
		l.TakeCount()
	}
	l.weight = l.takeOptional("weight", weightHeaders)
	if l.weight == Absent {
		l.suspect("weight", weightHeaders, "if it weighs the votes, add {Columns weight=NAME}")
	}
}
