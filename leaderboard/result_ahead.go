package leaderboard

import (
	"encoding/json"
	"fmt"
)

// Ahead says which of two models the votes show to be the stronger. It allows for the number of pairs in
// the group, among which some gaps' intervals would miss 0 by chance. It is empty in a result that was
// saved without verdicts.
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
