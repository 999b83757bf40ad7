package leaderboard

import (
	"context"
	"fmt"

	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

// Read counts the votes of a source, in one pass and on all cores. If it fails, it counts none.
// The error for a bad row is a [*RowError].
func (t *Tally) Read(ctx context.Context, source Source, options ReadOptions) error {
	if err := t.check(); err != nil {
		return err
	}
	read, err := readContents(ctx, source, options, t.options.needs(), t.options.keepsAllRows())
	if err != nil {
		return err
	}
	return t.merge(read, true)
}

// readContents has each worker count its share of the rows, and then adds their counts up.
func readContents(
	ctx context.Context, source Source, options ReadOptions, needs votes.Needs, allRows bool,
) (*contents, error) {
	reader, err := votes.NewReader(votes.Options(options), needs)
	if err != nil {
		return nil, err
	}
	var shares []*tally.Store
	report, err := reader.Read(ctx, source, func(vocabulary *tally.Vocabulary) tally.Sink {
		share := tally.New(vocabulary, allRows)
		shares = append(shares, share)
		return share.Add
	})
	if err != nil {
		return nil, err
	}

	read := newContents(tally.New(tally.NewVocabulary(needs.Dimensions()), allRows))
	read.report, read.reading = *report, votes.Options(options).Record()
	read.reading.Where = conceal.WithoutVoters(read.reading, needs.IDs.Named[:]...)
	if ballots := reader.Ballots(); ballots != nil {
		read.ballots = ballots.Clone()
	}
	for i, share := range shares {
		shares[i] = nil // its memory can go once it is merged
		if i == 0 {
			read.Store = share
		} else if err := read.Merge(share); err != nil {
			return nil, err
		}
	}
	order, err := reader.TimeOrder()
	if order != nil {
		var sorted tally.Block
		sorted.Gather(order, &read.Rows.Block)
		read.Rows.Block = sorted
	}
	return read, err
}

func (c *contents) input() Input { return c.report.Input(c.Votes) }

// checkVotes returns [ErrNoVotes], with the reason, if there is nothing to work on.
func (c *contents) checkVotes() error {
	if c.Votes == 0 {
		return fmt.Errorf("%w: %s", ErrNoVotes, c.report.WhyNoVotes())
	}
	return nil
}
