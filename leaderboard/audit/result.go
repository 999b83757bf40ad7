package audit

import (
	"io"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard"
)

// Schema is the value of [Result.Schema] in the results that this version writes.
const Schema = "btrank.audit/1"

// Result is the audit of one board. It names voters, so it is for the board's keeper, not for its readers.
// It holds no time, host or path, so the same votes and options give the same bytes.
type Result struct {
	Schema   string                 `json:"schema"`
	Version  string                 `json:"version,omitempty"` // of the btrank that made it
	Method   Method                 `json:"method"`
	Input    leaderboard.Input      `json:"input"`
	Clusters []leaderboard.Clusters `json:"clusters,omitempty"` // what the errors allow for
	Lead     Lead                   `json:"lead"`
	Voters   *Voters                `json:"voters"` // nil if no vote has a voter
	Warnings []leaderboard.Warning  `json:"warnings"`
}

// Method records every option that shaped the numbers of a [Result], with the defaults filled in.
type Method struct {
	Places int     `json:"places"`
	Gap    float64 `json:"gap,omitempty"`
	Level  float64 `json:"level"`

	Retired  []string `json:"retired,omitempty"`
	Cluster  string   `json:"cluster,omitempty"`
	Controls []string `json:"controls,omitempty"`
	Weighted bool     `json:"weighted,omitempty"`

	leaderboard.Reading
}

// Lead describes the line between the first places and the rest.
type Lead struct {
	Places int    `json:"places"`
	Above  string `json:"above"` // the last model above the line
	Below  string `json:"below"` // the first model below it

	Gap         float64 `json:"gap"`           // Above's estimate less Below's, in points
	GapStdError float64 `json:"gap_std_error"` // the sandwich error, allowing for prompts and voters
	// These are as in [leaderboard.HeadToHead], with sandwich intervals, and so hold for one look at the votes.
	GapLower *float64 `json:"gap_lower,omitempty"`
	GapUpper *float64 `json:"gap_upper,omitempty"`
	Ahead    bool     `json:"ahead"`

	// Settled says that there are no contenders. It is the rule of package decide, and holds however often one looks.
	Settled bool `json:"settled"`
	// Contenders are the other models that are not settled to be behind every model above the line, by rank.
	Contenders []string `json:"contenders"`
	// MoreVotes is how many further votes between the two would settle a true gap of [Options.Gap], or else of Gap,
	// about four times in five. Without Options.Gap it is nil where Below is no contender, or there is no gap.
	MoreVotes *int64 `json:"more_votes"`

	Fragility *Fragility `json:"fragility"` // nil if none was found
}

// Fragility is a set of votes that is enough to change who is above the line: in a refit without them,
// Below's estimate is higher than Above's. A smaller set may exist.
type Fragility struct {
	Above       string  `json:"above"`
	Below       string  `json:"below"`
	Gap         float64 `json:"gap"` // between these two, with all the votes
	GapStdError float64 `json:"gap_std_error"`

	Votes   int64     `json:"votes"`
	Share   float64   `json:"share"` // of the board's votes
	Dropped []Dropped `json:"dropped"`
}

// Dropped is a number of votes with one result. A comes before B by name, whichever side it stood on.
// With weights or controls, they are those of such votes that pull hardest on the gap.
type Dropped struct {
	A     string  `json:"a"`
	B     string  `json:"b"`
	Score float64 `json:"score"` // A's share of the win; 0.5 for ties and both-bad votes
	Count int64   `json:"count"`
}

// Voters describes those who voted on the board.
type Voters struct {
	Column       string  `json:"column"` // empty if no source was read
	Count        int     `json:"count"`
	Tested       int     `json:"tested"`        // those with at least 10 votes
	LargestShare float64 `json:"largest_share"` // of the board's votes, by one voter

	Unusual []Unusual `json:"unusual"` // the strongest evidence first
	Rings   []Ring    `json:"rings"`   // likewise
	// Without is the board without all those voters, in the order of the board with them.
	// It is empty if there are none.
	Without []Move `json:"without"`
}

// Reason is the test that gave the most evidence against a voter.
type Reason string

// The reasons. Later versions may add more.
const (
	ReasonRandom     Reason = "random"     // picks as a coin would
	ReasonContrarian Reason = "contrarian" // picks the model that the others find weaker
	ReasonSide       Reason = "side"       // nearly always picks one side
	ReasonTie        Reason = "tie"        // nearly always calls a tie
	ReasonModel      Reason = "model"      // nearly always picks one model, or its opponent
)

// Direction is the way in which a model is pushed.
type Direction string

// The directions.
const (
	Up   Direction = "up"
	Down Direction = "down"
)

// Unusual is a voter whose votes are hard to explain by taste or chance.
type Unusual struct {
	Voter     string    `json:"voter"`
	Votes     int64     `json:"votes"`
	Reason    Reason    `json:"reason"`
	Model     string    `json:"model,omitempty"`     // with ReasonModel
	Direction Direction `json:"direction,omitempty"` // likewise
	Side      string    `json:"side,omitempty"`      // with ReasonSide: "a" or "b"

	LogEvidence float64 `json:"log_evidence"` // the natural logarithm of the mean of the five tests
	Record      Record  `json:"record"`
}

// Ring is a set of accounts that vote on little but one model, and together push it one way.
type Ring struct {
	Model     string    `json:"model"`
	Direction Direction `json:"direction"`
	Voters    []string  `json:"voters"` // sorted
	Votes     int64     `json:"votes"`

	LogEvidence float64 `json:"log_evidence"`
	Record      Record  `json:"record"`
}

// Record is how often some voters made the choice that a finding is about. For ReasonTie that is a tie, in
// all their votes. Otherwise it is, in their outright votes: the model, where it played; the side; or, for
// ReasonRandom and ReasonContrarian, the model that the held-out board favours.
type Record struct {
	Times int64 `json:"times"`
	Of    int64 `json:"of"`
	// Others is Times / Of for all who are neither unusual nor in a ring; nil if they had no such vote.
	Others *float64 `json:"others"`
}

// Move is what becomes of one model without the unusual voters and the rings.
// The pointers are nil if no vote is left that links it to the largest group.
type Move struct {
	Model        string   `json:"model"`
	Rank         int      `json:"rank"`
	RankWithout  *int     `json:"rank_without"`
	RatingChange *float64 `json:"rating_change"` // the estimate without them, less that with them
}

// The warnings about voters. None names a voter.
const (
	WarnHeavyVoter     leaderboard.WarningCode = "heavy_voter"     // one of 10 or more cast over 25% of the votes
	WarnUnusualVoters  leaderboard.WarningCode = "unusual_voters"  // [Voters.Unusual] is not empty
	WarnVoterRing      leaderboard.WarningCode = "voter_ring"      // [Voters.Rings] is not empty
	WarnFewVoters      leaderboard.WarningCode = "few_voters"      // under 10 make the tests weak; under 3, none is run
	WarnUnevenSides    leaderboard.WarningCode = "uneven_sides"    // most voters pick one side, so sides are not tested
	WarnVotersUntested leaderboard.WarningCode = "voters_untested" // the votes hold ballots, so no test is run
)

// WarningCodes returns the codes of this package, and those that it shares with package leaderboard.
func WarningCodes() []leaderboard.WarningCode {
	return append(leaderboard.WarningCodes(),
		WarnHeavyVoter, WarnUnusualVoters, WarnVoterRing, WarnFewVoters, WarnUnevenSides, WarnVotersUntested)
}

// Flagged returns the unusual voters and the members of rings, sorted.
func (r *Result) Flagged() []string {
	if r.Voters == nil {
		return nil
	}
	voters := lists.Map(r.Voters.Unusual, func(u Unusual) string { return u.Voter })
	for _, ring := range r.Voters.Rings {
		voters = append(voters, ring.Voters...)
	}
	return message.SortedSet(voters)
}

// WriteJSON writes the result in the form that [ReadResult] opens, in this and every later version.
func (r *Result) WriteJSON(w io.Writer) error { return jsondoc.Write(w, r) }

// ReadResult opens a result that [Result.WriteJSON] saved.
func ReadResult(r io.Reader) (*Result, error) {
	return jsondoc.ReadResult(r, Schema, "lead", func(r *Result) bool { return r.Lead.Places >= 1 })
}
