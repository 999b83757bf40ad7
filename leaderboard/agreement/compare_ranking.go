package agreement

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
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
	var names []string
	for _, board := range result.Boards {
		names = append(names, board.Dimension+"="+board.Value)
	}
	found, err := pickSlice(name, slice, names)
	if err != nil {
		return Ranking{}, err
	}
	ranking := FromBoard(name, &result.Boards[slices.Index(names, found)])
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
	slice, baseline := cutBaseline(slice)
	var boards []*winrate.Board
	var names, baselines []string
	for i, board := range result.Boards {
		baselines = append(baselines, board.Baseline)
		if baseline == "" || baseline == board.Baseline {
			boards, names = append(boards, &result.Boards[i]), append(names, board.Dimension+"="+board.Value)
		}
	}
	if err := checkBaseline(name, baseline, baselines); err != nil {
		return Ranking{}, err
	}
	found, err := pickSlice(name, slice, names)
	if err != nil {
		return Ranking{}, err
	}
	board := boards[slices.Index(names, found)]
	ranking := Ranking{name: name, scale: scaleWinRate}
	for _, e := range board.Entries {
		ranking.standings = append(ranking.standings, standing{
			model: e.Model, order: float64(e.Rank), rank: e.Rank, score: e.WinRate, votes: &e.Votes,
		})
	}
	method := result.Method
	method.Baseline = board.Baseline
	ranking.scope = scope{found}.takeFilters(&method.Reading)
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
		orders := make([]float64, len(group))
		for i, s := range group {
			orders[i] = s.order
		}
		ranks, _ := places(orders)
		for i, s := range group {
			s.rank = ranks[i]
		}
	}
}

const overallSlice = leaderboard.DimensionOverall + "=all"

// pickSlice returns the one of the known slices, each DIMENSION=VALUE, that the user asked for.
func pickSlice(name, slice string, known []string) (string, error) {
	if slice == "" || slice == leaderboard.DimensionOverall {
		slice = overallSlice
	}
	dimension, value, ok := strings.Cut(slice, "=")
	if !ok {
		return "", usage.Errorf("%s: write the slice as DIMENSION=VALUE, such as language=Go", message.Quote(name))
	}
	for _, candidate := range known {
		if d, v, _ := strings.Cut(candidate, "="); cell.Fold(d) == cell.Fold(dimension) && v == cell.Clean(value) {
			return candidate, nil
		}
	}
	return "", fmt.Errorf("%s: there is no board %s; there are %s",
		message.Quote(name), message.Quote(slice), message.List(known))
}

func cutBaseline(slice string) (rest, baseline string) {
	rest, baseline, _ = strings.Cut("#"+slice, "#baseline=")
	return strings.TrimPrefix(rest, "#"), cell.Clean(baseline)
}

// checkBaseline makes sure that exactly one of the boards' baselines is meant.
func checkBaseline(name, baseline string, known []string) error {
	known = message.SortedSet(known)
	switch {
	case baseline == "" && len(known) > 1:
		return fmt.Errorf("%s has boards for the baselines %s; pick one by adding #baseline=NAME",
			message.Quote(name), message.List(known))
	case baseline != "" && !slices.Contains(known, baseline):
		return fmt.Errorf("%s has no baseline %s; it has %s",
			message.Quote(name), message.Quote(baseline), message.List(known))
	}
	return nil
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
