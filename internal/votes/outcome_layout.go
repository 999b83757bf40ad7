package votes

import (
	"cmp"

	"github.com/btrank/btrank/internal/tally"
)

// What an error offers where no form fits.
const (
	sideChoices = "a=NAME,b=NAME, or winner=NAME,loser=NAME if one of them always won; " +
		"for rankings the roles are ballot with model and rank or score, or else ranking, scores or ranks; " +
		"a square table of wins needs the same names on both axes, and no totals"
	outcomeChoices = "winner=NAME for labels or names, score_a=NAME,score_b=NAME if the higher wins, " +
		"rank_a=NAME,rank_b=NAME if the lower does, score=NAME for A's share of the win, " +
		"win_rate=NAME for its share of a count, or wins_a=NAME,wins_b=NAME for counts"
)

// outcomeLayout says where a table states the outcome.
type outcomeLayout struct {
	columns     [4]Column // as the form needs them
	share       Column    // of a counts file
	preferences bool      // labels that are numbers mean what they do in AlpacaEval
	explained   bool      // the user has said which side wins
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
	further, err := l.chooseFurtherForm()
	switch {
	case err != nil:
		return nil, err
	case further == nil:
		err = o.find(l)
	case further.form >= byEntries:
		return l.wantBallots(further)
	default:
		err = o.takeFurther(l, further)
	}
	if err != nil {
		return nil, err
	}
	l.outcome = o.columns[0]
	o.explained = l.form != byLoser && (l.labelled || len(l.Roles.outcomeForms()) > 0)
	o.preferences = l.HoldsPreferences()
	l.takeCountAndWeight()
	switch l.form {
	case byLoser:
		l.suspect(winnerHeaders, "if it marks ties, they count as wins until a column called tie holds 1 for them")
	case byLabel, byName, byVerdicts:
		l.SuspectTies()
	}
	return func(p *Part) Decoder { return &outcomeDecoder{p: p, outcomeLayout: o, sink: newSink(p)} }, nil
}

func (l *Layout) takeCountAndWeight() {
	if !l.form.countsOutcomes() {
		l.TakeCount()
	}
	l.weight = l.takeOptional("weight", weightHeaders)
	if l.weight == Absent {
		l.suspect(weightHeaders, "if it weighs the votes, add --columns weight=NAME")
	}
}

// find wants the columns of one of the usual forms.
func (o *outcomeLayout) find(l *Layout) error {
	a, b, err := l.Roles.Sides(l.Table)
	if err != nil {
		return err
	}
	l.form, err = l.Roles.detectForm(l.Table, a != "")
	if err != nil {
		return err
	}
	if l.form == byLoser {
		l.A = l.need("winner", []string{cmp.Or(l.Roles.Column("winner_name"), "winner")})
		l.B = l.need("loser", []string{"loser"})
		o.columns[0] = l.takeUsual("tie", tieFlagHeaders)
		return l.err
	}
	if a == "" {
		l.formless = true
		return l.undetected("the two models", sideChoices)
	}
	l.A, l.B = l.Take("a", a), l.Take("b", b)

	switch l.form {
	case byLabel:
		winner, err := l.Roles.Winner(l.Table)
		if winner == "" {
			l.formless = err == nil
			return cmp.Or(err, l.undetected("the outcome", outcomeChoices))
		}
		o.columns[0] = l.Take("winner", winner)
	case byName:
		o.columns[0] = l.need("winner_name", []string{"winner_name"})
	case byScore:
		o.columns[0] = l.need("score", []string{"score"})
	case byScores:
		a, b, err := l.Roles.pair(l.Table, "score_a", "score_b", scoreHeaders)
		l.fail(err)
		o.columns[0], o.columns[1] = l.Take("score_a", a), l.Take("score_b", b)
	case byCounts:
		o.columns = l.takeEachOutcome(countsHeaders)
	case byOneHot:
		o.columns = l.takeEachOutcome(oneHotHeaders)
	}
	return l.err
}

func (l *Layout) takeEachOutcome(headers [4][]string) [4]Column {
	return [4]Column{
		l.need(countsRoles[0], headers[0]), l.need(countsRoles[1], headers[1]),
		l.takeOptional(countsRoles[2], headers[2]), l.takeOptional(countsRoles[3], headers[3]),
	}
}
