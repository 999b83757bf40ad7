package votes

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Reader reads one source, once.
type Reader struct {
	// The options, checked. A payload may consult them.
	Roles  Roles
	Labels Labels
	Naming *Naming

	options      Options
	needs        Needs
	scoreRange   [2]float64
	strongWeight float64
	where        []rows.Condition
	ban          map[string]*atomic.Bool // by voter: whether some row was theirs

	vocabularies []*tally.Vocabulary // one for each worker
	votersMu     sync.Mutex          // guards their voters, which they share
	report       Report
	ids          map[string]uint64 // for Unique: a hash of the vote under each id
	forms        map[form]bool     // of the tables of plain votes
	played       Roles             // those that some table had a column for
	lacking      map[string]string // an optional dimension → a table of counts without it
	files        map[string]string // for By @file: a base name → the first table that had it
	calendar     *calendar
	asked        []string // the roles that a form must have
	entries      entries
	measures     measures
	ballots      *tally.Store
	preferences  preferences
	sources      sources
	order        timeOrder
	panels       panels
	chosen       chosenTexts
	notes        map[string]bool // those that the user has been told
}

// Read reads plain votes. It calls newSink, never concurrently, for each worker that it starts, with the
// vocabulary that will name the ids in that worker's blocks.
func (r *Reader) Read(ctx context.Context, source rows.Source, newSink func(*tally.Vocabulary) tally.Sink,
) (*Report, error) {
	sinks := map[*tally.Vocabulary]tally.Sink{}
	return r.ReadPayload(ctx, source, plainVotes{r.Roles, func(p *Part) tally.Sink {
		if sinks[p.Vocabulary] == nil {
			sinks[p.Vocabulary] = newSink(p.Vocabulary)
		}
		return p.recordingTimes(sinks[p.Vocabulary])
	}})
}

// ReadPayload reads every table of source. There is one worker, and so one vocabulary, if the votes must be
// in order, if they must be unique, or if Workers is 1.
func (r *Reader) ReadPayload(ctx context.Context, source rows.Source, payload Payload) (*Report, error) {
	join := new(rows.Join)
	if !rows.IsZero(r.options.Join) || r.options.JoinOn != "" {
		var err error
		join, err = rows.NewJoin(r.options.Join, r.options.JoinOn)
		if err != nil {
			return nil, err
		}
		source = join.Onto(source)
	}
	hint, listed := r.hint(payload), false
	hint.Records, hint.Digests = r.options.Records, r.needs.Sources
	err := rows.Each(ctx, source, hint, func(table *rows.Table) error {
		listed = listed || table.FromList
		if hint.Records != "" && !table.Sparse && !payload.IsHeader(table.Columns) {
			return usage.Errorf("{Records} names a list in JSON, and %s is not JSON", message.Printable(table.Name))
		}
		return r.readTable(ctx, table, payload)
	})
	if err == nil && hint.Records != "" && !listed && !r.needs.Items { // of several raters, one may need it
		err = usage.Errorf("%s has no list at %s, which {Records} names",
			message.Printable(r.report.LastTable), message.Quote(hint.Records))
	}
	if err == nil {
		err = cmp.Or(r.checkChosen(), r.checkPreferences(), r.panels.check(), r.checkCopies(ctx), r.finishBallots(ctx))
	}
	if err == nil && r.needs.Sources {
		r.report.Sources, err = r.sources.saved(ctx)
	}
	if err != nil {
		return nil, err
	}
	r.report.JoinUnmatched, r.report.JoinRepeated = join.Unmatched, join.Repeated
	r.report.UnknownNames = r.Naming.Unmet()
	if unknown := r.report.UnknownNames; len(unknown) > 0 && r.options.Note != nil {
		r.options.Note("no row has " + message.List(unknown) + ", to exclude or rename")
	}
	r.report.Period = r.calendar.chosen()
	if err := r.finishVoters(); err != nil {
		return nil, err
	}
	r.noteFiltered()
	return &r.report, r.checkAllWasUsed()
}

func (r *Reader) readTable(ctx context.Context, table *rows.Table, payload Payload) error {
	r.report.LastTable = table.Name
	for _, note := range table.Notes {
		r.note(option.Plain(note))
	}
	l := newLayout(r.withFileColumn(r.withNamedColumns(table)), r)
	newDecoder, err := r.takeColumns(l, payload)
	if err != nil {
		return r.readUndetected(ctx, table, payload, err)
	}
	return r.readRows(ctx, l, newDecoder)
}

// takeColumns takes those of the payload, and then those that the options name.
func (r *Reader) takeColumns(l *Layout, payload Payload) (func(*Part) Decoder, error) {
	newDecoder, err := payload.Want(l)
	if err != nil {
		return nil, err
	}
	return newDecoder, cmp.Or(l.takeShared(r), l.checkNoHeader())
}

func (r *Reader) readRows(ctx context.Context, l *Layout, newDecoder func(*Part) Decoder) error {
	if r.needs.Ordered && l.counted() {
		return fmt.Errorf(
			"%s holds counts, which have lost the order that online Elo follows; give it one row for each vote",
			l.tableName)
	}
	r.note(option.Plain(l.note(r.options.ScoreRange)))
	r.remember(l)

	rules := rows.Rules{Where: l.where, SkipBadRows: r.options.SkipBadRows, Workers: r.options.Workers}
	if r.needs.Ordered || l.unique != Absent || l.retries != nil || l.HoldsBallots() {
		rules.Workers = 1
	}
	var parts []*Part
	ledger, err := rows.Read(ctx, l.Table, l.wants, rules, func() func(*rows.Screened) error {
		if len(parts) == len(r.vocabularies) {
			r.vocabularies = append(r.vocabularies, tally.NewVocabulary(r.needs.Dimensions()))
			r.vocabularies[len(parts)].Voters = r.vocabularies[0].Voters
		}
		p := newPart(r, l, r.vocabularies[len(parts)])
		p.decoder = newDecoder(p)
		parts = append(parts, p)
		return p.read
	})
	r.report.Ledger.Add(ledger)
	for _, p := range parts {
		r.report.Add(&p.report)
	}
	if err != nil {
		return err
	}
	err = cmp.Or(checkLabels(parts, len(r.Labels) > 0), l.checkLateColumns())
	for _, check := range l.checks {
		err = cmp.Or(err, check())
	}
	return cmp.Or(err, r.addSources(l, ledger))
}

// remember keeps what the final checks and the report need to know of a table.
func (r *Reader) remember(l *Layout) {
	if l.form != 0 {
		r.forms[l.form] = true
	}
	r.report.Warn(l.unread()...)
	r.report.Warn(l.oneSidedFilters(r.options.JoinOn)...)
	if l.voter != Absent {
		r.report.VoterColumn = l.Header(l.voter)
	}
	maps.Copy(r.played, l.Roles)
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
	if IsCountsFile(l.Table.Columns) {
		for _, name := range l.lacks {
			r.lacking[name] = l.Table.Name
		}
	}
}

// checkAllWasUsed refuses options that had no effect, and slices that would hold only part of their votes.
func (r *Reader) checkAllWasUsed() error {
	if len(r.forms) == 0 {
		return nil
	}
	for _, role := range slices.Sorted(maps.Keys(r.Roles)) {
		if _, played := r.played[role]; !played {
			return option.Errorf("%s has no column %s, which {Columns} names",
				message.Printable(r.report.LastTable), message.Quote(r.Roles[role]))
		}
	}
	hasLabels := r.forms[byLabel] || r.forms[byName] || r.forms[byVerdicts] || r.forms[byJudgments]
	if r.options.StrongWeight != 0 && !hasLabels {
		return usage.Errorf("{StrongWeight} weighs labels such as A>>B, but the outcome is read from other columns; " +
			"weigh the votes with {Columns weight=NAME}")
	}
	if len(r.Labels) > 0 && !hasLabels && len(r.needs.Aspects) == 0 {
		return usage.Errorf("{Labels} explains a column of labels, but the outcome is read from other columns; " +
			"name one with {Columns winner=NAME}")
	}
	tieIsAName := slices.Contains(r.options.namesUsed(r.needs, r.where), "tie")
	if r.Roles.Column("tie") != "" && !r.forms[byLoser] && !hasLabels && !tieIsAName {
		return usage.Errorf("{Columns}: tie flags the ties beside a column of winners; " +
			"name those with winner=NAME,loser=NAME, or use ties=NAME for a count of ties")
	}
	if r.options.ScoreRange != [2]float64{} && !r.forms[byScore] && !r.forms[byWinRate] {
		return usage.Errorf("{ScoreRange} describes a single score, but the outcome is read from other columns; " +
			"name one with {Columns score=NAME}")
	}
	for _, name := range slices.Sorted(maps.Keys(r.lacking)) {
		if r.report.Valued[name] {
			return option.Errorf("%s was counted without %s, which other votes have; "+
				"count it again, or choose the dimensions with {By}",
				message.Printable(r.lacking[name]), message.Quote(name))
		}
	}
	return nil
}

// note tells the user something once, naming the first table that it holds for.
func (r *Reader) note(text option.Text) {
	words := text.In(r.options.OptionNames)
	if r.options.Note != nil && !r.notes[words] {
		r.notes[words] = true
		r.options.Note(message.Printable(r.report.LastTable) + ": " + words)
	}
}
