package agreement

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// Ranking is a named board in the form that [Compare] takes.
// Make one with [FromBoard], [FromResult], [FromWinRates], [FromScores] or [ReadRanking].
type Ranking struct {
	name      string
	standings []standing
	scale     string                     // what the scores measure; empty if there are only ranks
	method    map[string]json.RawMessage // nil if it is not known
	scope     scope
	warnings  warn.List
}

// The scales that go by several names.
const (
	scaleRating  = "rating"
	scaleWinRate = "winrate"
	scaleScore   = "score"
)

type standing struct {
	model string
	group string  // models are in order only within one
	order float64 // the smaller the better
	rank  int     // as the board shows it
	score float64
	votes *int64
}

// FromBoard returns the ranking of one board. Unlike [FromResult], it cannot tell if the method changed.
func FromBoard(name string, board *leaderboard.Board) Ranking {
	ranking := Ranking{name: name, scale: scaleRating}
	if board == nil {
		return ranking
	}
	if board.Dimension != "" {
		ranking.scope = scope{board.Dimension + "=" + board.Value}
	}
	for _, e := range board.Entries {
		ranking.standings = append(ranking.standings, standing{
			model: e.Model, group: fmt.Sprint(e.Group), order: float64(e.Rank), rank: e.Rank, score: e.Rating,
			votes: &e.Votes,
		})
	}
	return ranking
}

// FromResult returns the ranking of one board of a result.
// slice is DIMENSION=VALUE, or empty for the overall board.
func FromResult(name string, result *leaderboard.Result, slice string) (Ranking, error) {
	if result == nil {
		return Ranking{}, errNoResult(name)
	}
	ids := lists.Map(result.Boards, func(b leaderboard.Board) boardID { return boardID{b.Dimension, b.Value, ""} })
	picked, err := pickBoard(name, slice, ids)
	if err != nil {
		return Ranking{}, err
	}
	ranking := FromBoard(name, &result.Boards[picked])
	method := result.Method
	method.Aligned, method.AlignedToOverall = false, false // Compare aligns the boards anyway
	if method.Every != "" && method.Window == 0 && method.HalfLife == 0 {
		// Each board of this history is the overall board as it stood.
		ranking.scope, method.Every = scope{overallSlice}, ""
	}
	ranking.scope = ranking.scope.takeFilters(&method.Reading)
	if method.Every == "" {
		method.Time = ""
	}
	ranking.method, err = settings(method)
	return ranking, err
}

// FromWinRates is [FromResult] for win rates. Of several baselines, slice picks one as
// baseline=NAME, or as DIMENSION=VALUE#baseline=NAME.
func FromWinRates(name string, result *winrate.Result, slice string) (Ranking, error) {
	if result == nil {
		return Ranking{}, errNoResult(name)
	}
	ids := lists.Map(result.Boards, func(b winrate.Board) boardID { return boardID{b.Dimension, b.Value, b.Baseline} })
	picked, err := pickBoard(name, slice, ids)
	if err != nil {
		return Ranking{}, err
	}
	board, ranking := &result.Boards[picked], Ranking{name: name, scale: scaleWinRate}
	for _, e := range board.Entries {
		ranking.standings = append(ranking.standings, standing{
			model: e.Model, order: float64(e.Rank), rank: e.Rank, score: e.WinRate, votes: &e.Votes,
		})
	}
	method := result.Method
	method.Baseline = board.Baseline
	ranking.scope = scope{ids[picked].slice()}.takeFilters(&method.Reading)
	ranking.method, err = settings(method)
	return ranking, err
}

func errNoResult(name string) error {
	return usage.Errorf("the result for %s is nil", message.Quote(name))
}

// FromScores returns the ranking in which a higher score is better. A model whose score is NaN is left out.
func FromScores(name string, scores map[string]float64) Ranking {
	ranking := Ranking{name: name, scale: scaleScore}
	for _, model := range slices.Sorted(maps.Keys(scores)) {
		if score := scores[model]; !math.IsNaN(score) {
			ranking.standings = append(ranking.standings, standing{
				model: cell.Clean(model), order: -score, score: score,
			})
		}
	}
	rankWithinGroups(ranking.standings)
	return ranking
}

// rankWithinGroups fills in the ranks from the order.
func rankWithinGroups(standings []standing) {
	groups := map[string][]*standing{}
	for i, s := range standings {
		groups[s.group] = append(groups[s.group], &standings[i])
	}
	for _, group := range groups {
		ranks, _ := places(lists.Map(group, func(s *standing) float64 { return s.order }))
		for i, s := range group {
			s.rank = ranks[i]
		}
	}
}

const overallSlice = leaderboard.DimensionOverall + "=all"

// boardID tells apart the boards of one result or table. Only win rates have a baseline.
type boardID struct{ dimension, value, baseline string }

func (b boardID) slice() string { return b.dimension + "=" + b.value }

// pickBoard returns the index of the board that the user asked for, as [FromWinRates] takes it.
func pickBoard(name, slice string, boards []boardID) (int, error) {
	var baseline string
	baselines := message.SortedSet(lists.Map(boards, func(b boardID) string { return b.baseline }))
	if slices.ContainsFunc(boards, func(b boardID) bool { return b.baseline != "" }) {
		slice, baseline, _ = strings.Cut("#"+slice, "#baseline=")
		slice, baseline = strings.TrimPrefix(slice, "#"), cell.Clean(baseline)
	}
	against := lists.Filter(boards, func(b boardID) bool { return baseline == "" || b.baseline == baseline })
	switch {
	case baseline == "" && len(baselines) > 1:
		return 0, fmt.Errorf("%s has boards for the baselines %s; pick one by adding #baseline=NAME",
			message.Quote(name), message.List(baselines))
	case baseline != "" && len(against) == 0:
		return 0, fmt.Errorf("%s has no baseline %s; it has %s",
			message.Quote(name), message.Quote(baseline), message.List(baselines))
	case slice == "" && len(against) == 1:
		return slices.Index(boards, against[0]), nil
	case slice == "" || slice == leaderboard.DimensionOverall:
		slice = overallSlice
	}
	dimension, value, ok := strings.Cut(slice, "=")
	if !ok {
		return 0, usage.Errorf("%s: write the slice as DIMENSION=VALUE, such as language=Go", message.Quote(name))
	}
	for _, b := range against {
		if cell.Fold(b.dimension) == cell.Fold(dimension) && b.value == cell.Clean(value) {
			return slices.Index(boards, b), nil
		}
	}
	return 0, fmt.Errorf("%s: there is no board %s; there are %s",
		message.Quote(name), message.Quote(slice), message.List(lists.Map(against, boardID.slice)))
}

// settings lays a method out by the names that it has in JSON, so that no option can be overlooked.
func settings[M leaderboard.Method | winrate.Method](method M) (fields map[string]json.RawMessage, err error) {
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // filters hold < and >
	if err := encoder.Encode(method); err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(data.String()), &fields)
	return fields, err
}
