package voteset

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/tally"
)

// blockRows is how many votes are counted at a time: few enough to stay in the processor's cache.
const blockRows = 4096

// Snapshot is the votes of a set at one moment. It never changes.
type Snapshot struct {
	records  column[record]
	tagIDs   []column[int32]
	controls []column[float64]

	models, voters column[string]
	tags           []column[Tag]
}

// Snapshot returns the votes as they stand now. It counts as a change to the set.
func (s *Set) Snapshot() *Snapshot {
	snapshot := &Snapshot{
		records: s.records.snapshot(), models: s.models.values.snapshot(), voters: s.voters.values.snapshot(),
	}
	for i := range s.tags {
		snapshot.tagIDs = append(snapshot.tagIDs, s.tagIDs[i].snapshot())
		snapshot.tags = append(snapshot.tags, s.tags[i].values.snapshot())
	}
	for i := range s.controls {
		snapshot.controls = append(snapshot.controls, s.controls[i].snapshot())
	}
	return snapshot
}

// Models returns the models that have a vote, in no order.
func (s *Snapshot) Models() []string {
	var models []string
	for id := range s.models.length {
		if name := *s.models.at(id); name != "" {
			models = append(models, name)
		}
	}
	return models
}

// Keep says what [Snapshot.Count] keeps of each vote, besides its outcome, weight and controls.
type Keep struct {
	Dimensions           []int // indexes among the set's
	IDs, Voters, Periods bool
	// Rename gives the name under which a model is counted. Votes between two models that get one name are left out.
	Rename func(model string) string
}

// Counted is votes as a tally holds them.
type Counted struct {
	Store      *tally.Store
	PerSide    []bool // for each kept dimension: some vote gave a value for each side
	Weightless int64  // the votes that were left out for a weight of 0
}

// Count counts the votes. Its vocabulary holds only their names, so nothing of earlier votes shows in a result.
func (s *Snapshot) Count(keep Keep) (Counted, error) {
	c := newCounter(s, keep)
	for start := 0; start < s.records.length; start += blockRows {
		c.selectRows(start, min(start+blockRows, s.records.length))
		if err := c.Store.Add(c.fillBlock()); err != nil {
			return Counted{}, err
		}
	}
	return c.Counted, nil
}

// counter is one call of Count.
type counter struct {
	*Snapshot
	Counted
	keep Keep

	merged             []int32 // for each model of the snapshot, a number that it shares with those of its new name
	modelIDs, voterIDs translation
	tagIDsOf           []translation // for each kept dimension

	rows  []int     // those of the block
	kept  []*record // of each of those
	block tally.Block
}

// translation gives the ids of a snapshot their ids in a vocabulary, each when it is first needed.
type translation struct {
	ids  []int32
	find func(id int) int32
}

func newTranslation(ids int, find func(id int) int32) translation {
	return translation{ids: slices.Repeat([]int32{-1}, ids), find: find}
}

func (t *translation) of(id int32) int32 {
	if t.ids[id] < 0 {
		t.ids[id] = t.find(int(id))
	}
	return t.ids[id]
}

func newCounter(s *Snapshot, keep Keep) *counter {
	vocabulary := tally.NewVocabulary(len(keep.Dimensions))
	c := &counter{Snapshot: s, keep: keep}
	c.Store, c.PerSide = tally.New(vocabulary, len(s.controls) > 0), make([]bool, len(keep.Dimensions))
	c.block.Tags, c.block.Controls = make([][]int32, len(keep.Dimensions)), make([][]float64, len(s.controls))

	var renamed tally.Interner[string]
	for id := range s.models.length {
		c.merged = append(c.merged, renamed.ID(keep.Rename(*s.models.at(id))))
	}
	c.modelIDs = newTranslation(s.models.length, func(id int) int32 {
		return vocabulary.Models.ID(renamed.Values[c.merged[id]])
	})
	c.voterIDs = newTranslation(s.voters.length, func(id int) int32 { return vocabulary.Voters.ID(*s.voters.at(id)) })
	for i, dimension := range keep.Dimensions {
		tags := &s.tags[dimension]
		c.tagIDsOf = append(c.tagIDsOf, newTranslation(tags.length, func(id int) int32 {
			c.PerSide[i] = c.PerSide[i] || tags.at(id).PerSide
			return vocabulary.Tags[i].ID(tags.at(id).Tag)
		}))
	}
	return c
}

// selectRows takes the rows of a range whose models are still two, and that have a weight.
func (c *counter) selectRows(start, end int) {
	c.rows, c.kept = c.rows[:0], c.kept[:0]
	for row := start; row < end; row++ {
		switch r := c.records.at(row); {
		case c.merged[r.a] == c.merged[r.b]:
		case r.Weight == 0:
			c.Weightless += r.Count
		default:
			c.rows, c.kept = append(c.rows, row), append(c.kept, r)
		}
	}
}

// fillBlock turns the selected rows into columns. It leaves out those that no vote needs.
func (c *counter) fillBlock() *tally.Block {
	b := &c.block
	var counted, scored, weighted bool
	b.A, b.B = tally.Sized(b.A, len(c.kept)), tally.Sized(b.B, len(c.kept))
	b.Outcome = tally.Sized(b.Outcome, len(c.kept))
	for i, r := range c.kept {
		b.A[i], b.B[i], b.Outcome[i] = c.modelIDs.of(r.a), c.modelIDs.of(r.b), r.Outcome
		counted = counted || r.Count != 1
		scored = scored || r.Outcome == tally.Scored
		weighted = weighted || r.Weight != 1
	}
	b.Count = fill(b.Count, counted, c.kept, func(r *record) int64 { return r.Count })
	b.Score = fill(b.Score, scored, c.kept, func(r *record) float64 { return r.Score })
	b.Weight = fill(b.Weight, weighted, c.kept, func(r *record) float64 { return r.Weight })
	b.Period = fill(b.Period, c.keep.Periods, c.kept, func(r *record) cell.Day { return r.Period })
	b.Voter = fill(b.Voter, c.keep.Voters, c.kept, func(r *record) int32 { return c.voterIDs.of(r.voter) })
	for i := range b.IDs {
		needed := c.keep.IDs && slices.ContainsFunc(c.kept, func(r *record) bool { return r.IDs[i] != tally.NoID })
		b.IDs[i] = fill(b.IDs[i], needed, c.kept, func(r *record) uint64 { return r.IDs[i] })
	}
	for i, dimension := range c.keep.Dimensions {
		tag := func(row int) int32 { return c.tagIDsOf[i].of(*c.tagIDs[dimension].at(row)) }
		b.Tags[i] = fill(b.Tags[i], true, c.rows, tag)
	}
	for i := range b.Controls {
		b.Controls[i] = fill(b.Controls[i], true, c.rows, func(row int) float64 { return *c.controls[i].at(row) })
	}
	return b
}

// fill returns a cell for each row, in the storage of cells, or nil if they are not needed.
func fill[Row, T any](cells []T, needed bool, rows []Row, get func(Row) T) []T {
	if !needed {
		return nil
	}
	cells = tally.Sized(cells, len(rows))
	for i, row := range rows {
		cells[i] = get(row)
	}
	return cells
}
