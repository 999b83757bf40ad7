package agreement

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

const maxClasses = 200

var unknownLabel = votes.BadRow("unknown label", "the other labels are votes; "+
	"explain this one with {Labels TEXT=a} (or b, tie, both_bad, skip), or leave such rows out with {SkipBadRows}")

// referenceReader holds the reference's labels until it is known whether they are votes.
type referenceReader struct {
	*study
	own      []*rater // those whose labels stand in the reference's rows
	labels   tally.Interner[label]
	given    [][]int32             // for each of own, the label of each row
	times    []int64               // the rows of the table behind each row
	first    map[label]*rows.Error // where the first rater first gave each, should it prove to be no class
	texts    []map[string]bool     // for each of own, the texts in its column, those of filtered rows too
	units    tally.Interner[unit]
	total    int64
	voteRows int64 // of total, those whose label is a vote
}

// unit is what is resampled whole, unless the user names the clusters: a prompt, or else an item.
type unit struct {
	prompt uint64
	item   item
}

// clusterColumn returns what [Method.Cluster] records.
func (s *study) clusterColumn() string {
	if s.Cluster == "" || s.Cluster == votes.NoClusters {
		return s.report.IDColumns[tally.Prompts]
	}
	return s.Cluster
}

func (s *study) readReference(ctx context.Context, source rows.Source) error {
	r := &referenceReader{study: s, own: s.raters[:1], first: map[label]*rows.Error{}}
	if s.oneSource {
		r.own = s.raters
	}
	r.given = make([][]int32, len(r.own))
	r.texts = lists.Map(r.own, func(*rater) map[string]bool { return map[string]bool{} })
	labels := &payload{study: s, own: r.own, key: s.keyNames(false), isReference: true, deliver: r.addBatch}
	report, err := s.reader.ReadPayload(ctx, source, labels)
	if err != nil {
		return err
	}
	s.report = report
	if err := r.chooseClasses(); err != nil {
		return err
	}
	if err := r.classify(); err != nil {
		return err
	}
	if len(s.rows) == 0 {
		return fmt.Errorf("%w in the reference: %s", leaderboard.ErrNoVotes, s.report.WhyNoVotes())
	}
	return nil
}

func (r *referenceReader) addBatch(d *decoder) error {
	// A label that a filter happens to leave out is still a label, and a judge that gives it is wrong but not invalid.
	for rater, texts := range r.texts {
		for _, text := range d.part.Texts(d.labelColumns[rater]) {
			if len(texts) > maxClasses {
				break
			}
			texts[text] = true
		}
	}
	for i, dropped := range d.part.Dropped {
		if count := d.part.Votes.Votes(i); dropped || count == 0 {
			d.part.Filter(i)
		} else if err := r.addRow(d, i, count); err != nil {
			return err
		}
	}
	return nil
}

func (r *referenceReader) addRow(d *decoder, i int, count int64) error {
	if r.total+count > limit.Votes {
		return limit.Errorf("the reference has more than %s", message.Count(int64(limit.Votes), "item"))
	}
	place, err := r.slicer.Place(d.part, i)
	if err != nil {
		return err
	}
	next := row{item: d.items[i], unit: alone, place: place, count: count}
	switch prompt := d.part.Votes.ID(tally.Prompts, i); {
	case d.part.Votes.Cluster != nil:
		next.unit = d.part.Votes.Cluster[i]
	case prompt != tally.NoID:
		next.unit = r.units.ID(unit{prompt: prompt})
	case len(d.key) > 0:
		unordered, _ := next.unordered()
		next.unit = r.units.ID(unit{item: unordered})
	}
	r.rows, r.times = append(r.rows, next), append(r.times, d.part.Times(i))

	labels := d.labelsOf(i)
	for rater, l := range labels {
		r.given[rater] = append(r.given[rater], r.labels.ID(l))
	}
	truth := labels[0]
	if r.first[truth] == nil {
		r.first[truth] = d.part.ErrorAt(i, d.labelColumns[0], unknownLabel)
	}
	if truth.text != "" && truth.outcome != tally.Skip {
		r.total += count
		if truth.outcome != 0 {
			r.voteRows += count
		}
	}
	return nil
}

// chooseClasses decides whether the labels are votes. A stray label among votes must be an error and
// not a new class, while the grades A to D must not be taken for votes with half of them unreadable.
func (r *referenceReader) chooseClasses() error {
	needed := 0.95
	if r.paired || r.vocabulary.explained {
		needed = 0.5
	}
	if float64(r.voteRows) >= needed*float64(r.total) {
		r.vocabulary.useVotes()
		for _, own := range r.own {
			own.known = []bool{true, true, true, true}
		}
		return nil
	}
	if r.DropTies || r.BothBad != BothBadTie {
		return usage.Errorf("{DropTies} and {BothBad} are for votes, and the labels of %s are not; "+
			"say what each means with {Labels TEXT=a} (or b, tie, both_bad, skip)",
			message.Quote(r.own[0].name))
	}

	references := r.own[:max(len(r.own)-1, 1)]
	texts, all := make([]map[string]bool, len(references)), map[string]bool{}
	for i, own := range references {
		texts[i] = r.textsOf(i)
		if len(texts[i]) > maxClasses {
			return limit.Errorf("%s has more than %d labels in %s; check {Label}",
				message.Quote(own.name), maxClasses, message.Quote(own.column))
		}
		maps.Copy(all, texts[i])
	}
	r.vocabulary.useTexts(slices.Sorted(maps.Keys(all)))
	for i, own := range references {
		own.known = lists.Map(r.vocabulary.classes, func(name string) bool { return texts[i][name] })
	}
	return nil
}

// textsOf returns the labels of one of the reference's own raters.
func (r *referenceReader) textsOf(rater int) map[string]bool {
	texts := map[string]bool{}
	add := func(l label) {
		if l.text != "" && l.outcome != tally.Skip {
			texts[l.text] = true
		}
	}
	for _, id := range r.given[rater] {
		add(r.labels.Values[id])
	}
	if len(r.texts[rater]) <= maxClasses {
		for text := range r.texts[rater] {
			l, _ := r.vocabulary.read(text)
			add(l)
		}
	}
	return texts
}

// classify turns the labels into answers, and drops the rows whose label in the reference is no class.
func (r *referenceReader) classify() error {
	kept := r.rows[:0]
	for i, row := range r.rows {
		if l := r.labels.Values[r.given[0][i]]; l.text != "" && r.vocabulary.class(l, r.BothBad) == invalid {
			if !r.Read.SkipBadRows {
				return r.first[l]
			}
			r.report.Skip(unknownLabel.Cause, r.times[i])
			continue
		}
		kept = append(kept, row)
		for j, own := range r.own {
			c := missing
			if l := r.labels.Values[r.given[j][i]]; l.text != "" {
				c = own.noteInvalid(l, r.vocabulary.class(l, r.BothBad))
			}
			own.answers = append(own.answers, answer{class: c})
		}
	}
	r.rows = kept
	return nil
}
