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

// SaveBallots returns the saved form of a store that holds only ballots, or nil if it is empty.
func (s *Store) SaveBallots() *SavedBallots {
	if s.Votes == 0 {
		return nil
	}
	saved := &SavedBallots{Links: s.Save()}
	for _, first := range s.Rows.Held() {
		saved.Sizes = append(saved.Sizes, s.Rows.Links[first]+1)
	}
	return saved
}

// RestoreBallots checks saved ballots, which may be nil, and returns them.
func RestoreBallots(saved *SavedBallots, shape Shape) (*Store, error) {
	if saved == nil {
		return New(NewVocabulary(shape.Dimensions), KeepAllRows), nil
	}
	shape.AllRows = true
	s, err := Restore(saved.Links, shape)
	if err != nil {
		return nil, err
	}
	s.Votes = 0 // it has counted the links, and not the pairs
	for _, size := range saved.Sizes {
		first := len(s.Rows.Links)
		if !s.Rows.isChain(first, int(size)) || s.addPairs(s.Rows.Votes(first), int(size)) != nil {
			return nil, errDamaged
		}
		s.Rows.Links = appendLinks(s.Rows.Links, int(size)-1)
	}
	if len(s.Rows.Links) != len(s.Rows.A) {
		return nil, errDamaged
	}
	return s, nil
}

func (r *Rows) isChain(first, size int) bool {
	if size < 2 || size > limit.BallotModels || first+size-1 > len(r.A) {
		return false
	}
	models := []int32{r.A[first]}
	for link := first; link < first+size-1; link++ {
		follows := r.A[link] == models[len(models)-1] && r.Alike(link, first)
		if !follows || r.Outcome[link] != WinA && r.Outcome[link] != Tie {
			return false
		}
		models = append(models, r.B[link])
	}
	slices.Sort(models)
	return len(slices.Compact(models)) == size
}
