package votes

import (
	"iter"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Part is one worker's current batch of one table, with what the passes have made of it.
type Part struct {
	*rows.Screened
	*Layout
	*tally.Vocabulary // names the ids in Votes, and lasts from one table to the next

	// Votes has an entry for each row, dropped or not. Its outcomes and scores are the payload's to fill in.
	Votes tally.Block

	reader  *Reader
	decoder Decoder
	report  Report
	source  []int32 // the row behind each delivered vote; empty if those are the rows themselves

	modelIDs      []rows.Memo[int32] // by column
	clusterIDs    rows.Memo[int32]
	voterIDs      rows.Memo[int32]
	voters        []int32                      // the storage of Votes.Voter
	numbers       [][domains]rows.Memo[number] // by column
	texts         []rows.Memo[string]          // by column
	dimensions    []dimension
	aspectReaders []aspect
	timeReader    timeReader
	swaps         []bool // by row, where the user has named a flag of swapped sides
	selfVoters    map[int32]bool

	// For checkLabels.
	answers     [2]rows.Memo[bool] // for each side, whether a text looks like an answer
	numeric     numericLabels
	firstClash  *rows.Error // a counts file's label that is a model's name too
	winnerNamed bool        // some winner could only be a name
}

func newPart(r *Reader, l *Layout, vocabulary *tally.Vocabulary) *Part {
	p := &Part{
		Layout: l, Vocabulary: vocabulary, reader: r,
		report: Report{Valued: map[string]bool{}}, selfVoters: map[int32]bool{},
		modelIDs:      make([]rows.Memo[int32], len(l.wants)),
		numbers:       make([][domains]rows.Memo[number], len(l.wants)),
		texts:         make([]rows.Memo[string], len(l.wants)),
		aspectReaders: make([]aspect, len(l.aspects)),
	}
	p.Votes.Controls = make([][]float64, len(l.controls))
	p.Votes.Tags = make([][]int32, r.needs.Dimensions())
	for i, parts := range l.by {
		p.dimensions = append(p.dimensions, newDimension(r.needs.By[i], parts, &vocabulary.Tags[i]))
	}
	return p
}

func (p *Part) read(batch *rows.Screened) error {
	p.Screened = batch
	if p.headerIsVote() {
		return errNoHeader(p.Table)
	}
	p.keepMatched()
	p.skipNotAnonymous()
	if err := p.readVoters(); err != nil {
		return err
	}
	p.refuseAnswers()
	p.readModels()
	p.refuseThirdSide()
	p.readSwaps()
	p.decoder.Read()
	if len(p.Models.Values) > limit.Models && !p.reader.needs.Items {
		return tally.ErrTooManyModels()
	}
	p.readAspects()
	p.Votes.Count = p.readCount(p.Votes.Count, p.count, 1)
	p.readWeights()
	p.readControls()
	p.readClusters()
	p.readIDs()
	p.readTimes()
	p.skipSelfVotes()
	p.dropRepeats()
	p.dropRetries()
	if err := p.readTags(); err != nil {
		return err
	}
	if err := p.placeTimes(); err != nil {
		return err
	}
	p.turnSwapped()
	p.watchPanels()
	p.ungroup()
	return p.decoder.Deliver()
}

// Kept yields the rows that no pass has dropped so far.
func (p *Part) Kept() iter.Seq[int] {
	return func(yield func(int) bool) {
		for row, dropped := range p.Dropped {
			if !dropped && !yield(row) {
				return
			}
		}
	}
}

// Text returns the clean text of a cell. That of an [Absent] column is empty.
func (p *Part) Text(row int, c Column) string {
	if c == Absent {
		return ""
	}
	return p.Texts(c)[p.Columns[c].Codes[row]]
}

// Texts returns the clean text of each code of a column, those of dropped rows too.
func (p *Part) Texts(c Column) []string { return p.texts[c].Update(&p.Columns[c], rows.CleanCell) }

// RowOf returns the row that gave a vote of the block which is being delivered.
func (p *Part) RowOf(vote int) int {
	if len(p.source) == 0 {
		return vote
	}
	return int(p.source[vote])
}

// unused reports whether a column is absent, or is a field that no record has had so far.
func (p *Part) unused(c Column) bool {
	if c == Absent {
		return true
	}
	cells := &p.Columns[c]
	return p.wants[c].Optional && (cells.Size() == 0 || cells.Size() == 1 && len(cells.Text(0)) == 0)
}

// badVote returns a cell's fault as one of its vote.
func badVote(fault cell.Fault) *cell.Fault {
	fault.Kind = ErrBadVote
	return &fault
}

// BadRow returns the fault of a row that SkipBadRows may leave out.
func BadRow(cause string, advice option.Text) *cell.Fault {
	return &cell.Fault{Cause: cause, Advice: advice, Kind: ErrBadVote}
}

// EmptyCell is [BadRow] for a cell that must not be empty.
func EmptyCell(cause string, reason option.Text) *cell.Fault {
	return BadRow(cause, reason+"; fill it in, or leave such rows out with {SkipBadRows}")
}

// badTable returns a fault that puts the reading of the whole table in question, and so cannot be skipped.
func badTable(cause string, advice option.Text) *cell.Fault {
	return &cell.Fault{Cause: cause, Advice: advice, Kind: ErrBadVote, Fatal: true}
}
