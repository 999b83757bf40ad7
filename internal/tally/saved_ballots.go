package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/message/limit"
)

// SavedBallots is ballots as they are kept in a file.
type SavedBallots struct {
	Sizes []int32 `json:"sizes"` // the models on each ballot
	Links Saved   `json:"links"` // for each ballot in turn, the votes between its neighbours, best first
}

// Save returns the saved form, or nil if there are no ballots.
func (b *Ballots) Save() *SavedBallots {
	if b.Votes() == 0 {
		return nil
	}
	saved := &SavedBallots{Links: b.links.Save()}
	for _, size := range b.chains() {
		saved.Sizes = append(saved.Sizes, int32(size))
	}
	return saved
}

// RestoreBallots checks saved ballots, which may be nil, and returns them.
func RestoreBallots(saved *SavedBallots, shape Shape) (*Ballots, error) {
	if saved == nil {
		return nil, nil
	}
	shape.AllRows = true
	links, err := Restore(saved.Links, shape)
	if err != nil {
		return nil, err
	}
	b, first := &Ballots{links: links, sizes: saved.Sizes}, 0
	for _, size := range saved.Sizes {
		if !b.isChain(first, int(size)) || links.Rows.Votes(first) > (limit.Votes-b.votes)/PairsAmong(int(size)) {
			return nil, errDamaged
		}
		b.votes += links.Rows.Votes(first) * PairsAmong(int(size))
		first += int(size) - 1
	}
	if first != len(links.Rows.A) {
		return nil, errDamaged
	}
	return b, nil
}

func (b *Ballots) isChain(first, size int) bool {
	links := &b.links.Rows
	if size < 2 || size > limit.BallotModels || first+size-1 > len(links.A) {
		return false
	}
	models := []int32{links.A[first]}
	for link := first; link < first+size-1; link++ {
		follows := links.A[link] == models[len(models)-1] && links.Alike(link, first)
		if !follows || links.Outcome[link] != WinA && links.Outcome[link] != Tie {
			return false
		}
		models = append(models, links.B[link])
	}
	slices.Sort(models)
	return len(slices.Compact(models)) == size
}

// Alike reports whether two rows have the same count, weight, cluster, voter and tags.
func (b *Block) Alike(i, j int) bool {
	for dimension := range b.Tags {
		if b.Tag(dimension, i) != b.Tag(dimension, j) {
			return false
		}
	}
	return b.Votes(i) == b.Votes(j) && b.WeightOf(i) == b.WeightOf(j) && b.VoterOf(i) == b.VoterOf(j) &&
		valueOr(b.Cluster, i, 0) == valueOr(b.Cluster, j, 0)
}
