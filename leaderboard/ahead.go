package leaderboard

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/btrank/btrank/internal/estimate"
)

// Ahead says which of two models the votes show to be the stronger. It allows for the number of pairs in
// the group, among which some gaps' intervals would miss 0 by chance.
type Ahead string

// The verdicts.
const (
	AheadA       Ahead = "a"
	AheadB       Ahead = "b"
	AheadNeither Ahead = "neither" // too close to tell, or without intervals; null in JSON
)

// aheadOf names the sign of a gap.
func aheadOf(sign int) Ahead { return [...]Ahead{AheadB, AheadNeither, AheadA}[sign+1] }

// MarshalJSON writes "a", "b" or null.
func (a Ahead) MarshalJSON() ([]byte, error) {
	if a == AheadA || a == AheadB {
		return json.Marshal(string(a))
	}
	return []byte("null"), nil
}

// UnmarshalJSON reads what [Ahead.MarshalJSON] writes.
func (a *Ahead) UnmarshalJSON(data []byte) error {
	verdict, ok := map[string]Ahead{`"a"`: AheadA, `"b"`: AheadB, "null": AheadNeither}[string(data)]
	if !ok {
		return fmt.Errorf(`ahead is %.40q, not "a", "b" or null`, data)
	}
	*a = verdict
	return nil
}

// addMissingVerdicts judges the pairs of a board that was saved without verdicts. The votes are gone,
// so the width of a gap's interval stands in for its standard error.
func (b *Board) addMissingVerdicts(level float64) {
	groupOf := map[string]int{}
	for _, entry := range b.Entries {
		groupOf[entry.Model] = entry.Group
	}
	unjudged := map[int][]*HeadToHead{}
	for i := range b.HeadToHead {
		if pair := &b.HeadToHead[i]; pair.Ahead == "" {
			unjudged[groupOf[pair.A]] = append(unjudged[groupOf[pair.A]], pair)
		}
	}
	for _, pairs := range unjudged {
		gaps, pValues := make([]estimate.Estimate, len(pairs)), make([]float64, len(pairs))
		for i, pair := range pairs {
			gap := &gaps[i]
			if pair.GapLower != nil && pair.GapUpper != nil && *pair.GapLower < *pair.GapUpper {
				gap.Value, gap.Lower, gap.Upper = pair.Gap, *pair.GapLower, *pair.GapUpper
			}
			stdError := (gap.Upper - gap.Lower) / (2 * estimate.NormalQuantile(level))
			pValues[i] = estimate.TwoSidedP(gap.Value/stdError, math.Inf(1))
		}
		for i, sign := range estimate.Verdicts(gaps, pValues, level) {
			pairs[i].Ahead = aheadOf(sign)
		}
	}
}
