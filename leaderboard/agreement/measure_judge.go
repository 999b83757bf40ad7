package agreement

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

const maxExamples = 5

// noteInvalid returns c, the class of a label that the rater gave. It keeps the first few invalid ones by name.
func (r *rater) noteInvalid(l label, c class) class {
	if c != invalid {
		return c
	}
	if i, found := slices.BinarySearch(r.examples, l.text); !found && i < maxExamples {
		r.examples = slices.Insert(r.examples, i, l.text)
		r.examples = r.examples[:min(len(r.examples), maxExamples)]
	}
	return c
}

// verdicts is all that a judge said of one item.
type verdicts struct {
	answer
	unreadable, matched bool
	models              [2]string // of the item, where only the judge or only the reference names them
}

func (v *verdicts) add(c class) {
	switch {
	case c == invalid:
		v.unreadable = true
	case v.class == invalid:
		v.class = c
	case v.class != c:
		v.inconsistent = true
	}
}

// checkOnePair holds the verdicts to one pair in one order. "A" says nothing of any other.
func (s *study) checkOnePair(v *verdicts, it item, unnamed *rater) error {
	if v.models == [2]string{} {
		v.models = it.models
	}
	if v.models == it.models || it.models == [2]string{} || !s.vocabulary.votes {
		return nil
	}
	pairs := []string{strings.Join(v.models[:], " v "), strings.Join(it.models[:], " v ")}
	slices.Sort(pairs)
	return option.Errorf("%s names no models, so its vote on %s could be on any of %s; "+
		"add a column to {On}, or name its models with {Columns a=NAME,b=NAME}",
		message.Quote(unnamed.name), message.List(it.keys()), message.List(pairs))
}

func (s *study) readJudge(ctx context.Context, number int, source rows.Source) error {
	judge := s.raters[number]
	options := votes.Options{
		Records: s.Read.Records,
		Rename:  s.Read.Rename, SkipBadRows: s.Read.SkipBadRows, Workers: 1,
		Note: s.Read.Note, OptionNames: s.Read.OptionNames,
	}
	options.Columns = map[string]string{}
	for _, role := range votes.VerdictRoles {
		if column := s.reader.Roles.Column(role); column != "" || s.reader.Roles.IsOff(role) {
			options.Columns[role] = column
		}
	}
	reader, err := votes.NewReader(options, votes.Needs{Items: true, Roles: fixedRoles})
	if err != nil {
		return err
	}
	given := map[item]*verdicts{}
	labels := &payload{study: s, own: []*rater{judge}, key: s.keyNames(true)}
	labels.deliver = func(d *decoder) error { return s.addAnswers(d, given) }
	report, err := reader.ReadPayload(ctx, source, labels)
	if err != nil {
		return err
	}
	judge.ledger = report.Ledger
	// A spelling to rename may be the judge's alone.
	s.report.UnknownNames = slices.DeleteFunc(s.report.UnknownNames, func(name string) bool {
		return s.reader.Naming.Renamed(name) != name && !slices.Contains(report.UnknownNames, name)
	})
	return cmp.Or(s.match(judge, given), s.checkRepeats(judge))
}

// addAnswers records the answers in a batch of a judge's rows.
func (s *study) addAnswers(d *decoder, given map[item]*verdicts) error {
	for row, l := range d.labels {
		if d.part.Dropped[row] || l.outcome == tally.Skip {
			continue
		}
		key, turned := s.key(d.items[row])
		judge := d.own[0]
		c := judge.noteInvalid(l, s.vocabulary.class(l, s.BothBad)).turned(turned)
		v := given[key]
		if v == nil {
			v = &verdicts{answer: answer{class: invalid}}
			given[key] = v
		}
		if s.vocabulary.votes && v.class >= 0 && c >= 0 {
			judge.repeats.Add(v.class.outcome(), c.outcome(), 1)
		}
		v.add(c)
		v.inconsistent = v.inconsistent || d.isSplit(row)
		if s.paired {
			continue
		}
		if err := s.checkOnePair(v, d.items[row], s.raters[0]); err != nil {
			return err
		}
	}
	return nil
}

// key returns the form in which a judge's item is matched, and whether that turned its sides round.
// Only votes can be turned: with other labels, a pair in the other order is another item.
func (s *study) key(it item) (item, bool) {
	switch {
	case !s.paired:
		return item{id: it.id}, false
	case !s.vocabulary.votes:
		return it, false
	}
	return it.unordered()
}

// match gives the judge an answer for each row of the reference.
func (s *study) match(judge *rater, given map[item]*verdicts) error {
	judge.answers, judge.extra = make([]answer, len(s.rows)), len(given)
	for i, row := range s.rows {
		key, turned := s.key(row.item)
		v := given[key]
		if v == nil { // the judge may not name the models
			v, turned = given[item{id: row.id}], false
			if v == nil {
				judge.answers[i] = answer{class: missing}
				continue
			}
			if err := s.checkOnePair(v, row.item, judge); err != nil {
				return err
			}
		}
		if !v.matched {
			v.matched = true
			judge.extra--
		}
		switch {
		case v.unreadable, v.inconsistent && !s.vocabulary.votes: // other labels have no tie to fall back on
			judge.answers[i] = answer{invalid, v.inconsistent}
		case v.inconsistent:
			judge.answers[i] = answer{classTie, true}
		default:
			judge.answers[i] = answer{class: v.class.turned(turned)}
		}
	}
	return nil
}
