package agreement

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

const (
	fewShared   = 5   // under this, even a perfect correlation comes by chance over 4% of the time
	maxRankings = 200 // every two are compared
)

// CompareOptions say which names on the boards are the same model. The zero value takes them as they are.
type CompareOptions struct {
	// Rename maps a spelling to the name that it stands for, on every board.
	Rename map[string]string
	// Exclude leaves models out, by either spelling.
	Exclude []string
}

// Compare correlates every two rankings on the models that they share, and says who moved.
//
// Models that a board puts in different groups have no order. The correlations then cover the largest
// set of models that both boards order, with a warning.
func Compare(ctx context.Context, rankings []Ranking, options CompareOptions) (*Comparison, error) {
	if len(rankings) < 2 {
		return nil, usage.Errorf("a comparison needs two or more boards")
	}
	if len(rankings) > maxRankings {
		return nil, limit.Errorf("%d boards, where at most %d can be compared at once", len(rankings), maxRankings)
	}
	naming, err := votes.NewNaming(options.Exclude, options.Rename)
	if err != nil {
		return nil, err
	}
	byName := make([]map[string]standing, len(rankings))
	for i, ranking := range rankings {
		byName[i], err = ranking.byName(naming)
		if err != nil {
			return nil, err
		}
	}
	comparison, warnings := &Comparison{Schema: ComparisonSchema, Version: version.Current()}, warn.List{}
	if names := naming.Unmet(); len(names) > 0 {
		warnings.Add(leaderboard.WarnUnknownName, nil,
			"no board has %s of those to rename or exclude", // they may be secret
			message.Count(len(names), "name"))
	}
	var models []string
	for i, ranking := range rankings {
		warnings = append(warnings, ranking.warnings...)
		models = slices.AppendSeq(models, maps.Keys(byName[i]))
	}
	warnings = append(warnings, votes.NullModels(models)...)
	for i, left := range rankings {
		for j := i + 1; j < len(rankings); j++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			comparison.Results = append(comparison.Results,
				correlate(left, rankings[j], byName[i], byName[j], &warnings))
		}
	}
	if !slices.ContainsFunc(comparison.Results, func(c Correlation) bool { return c.Shared > 0 }) {
		first := comparison.Results[0]
		return nil, option.Errorf("the boards share no model: %s has %s, and %s has %s; "+
			"match the spellings with {Rename OLD=NEW}",
			message.Quote(first.Left), message.List(first.OnlyLeft), message.Quote(first.Right),
			message.List(first.OnlyRight))
	}
	comparison.Warnings = warnings
	return comparison, nil
}

func (r Ranking) byName(naming *votes.Naming) (map[string]standing, error) {
	if len(r.standings) == 0 {
		return nil, fmt.Errorf("the board %s has no models", message.Quote(r.name))
	}
	byName := make(map[string]standing, len(r.standings))
	for _, s := range r.standings {
		name, kept := naming.Model(s.model)
		if !kept {
			continue
		}
		if earlier, ok := byName[name]; ok {
			return nil, fmt.Errorf("the board %s lists %s twice, as %s and %s; ratings cannot be merged, so keep one",
				message.Quote(r.name), message.Quote(name), message.Quote(earlier.model), message.Quote(s.model))
		}
		byName[name] = s
	}
	return byName, nil
}

// shared is one model as it stands on both boards.
type shared struct {
	model       string
	left, right standing
}

func correlate(left, right Ranking, onLeft, onRight map[string]standing, warnings *warn.List) Correlation {
	result := Correlation{
		Left: left.name, Right: right.name,
		OnlyLeft: lacking(onLeft, onRight), OnlyRight: lacking(onRight, onLeft), Moves: []Move{},
		DifferentSlices: left.scope.differs(right.scope),
	}

	var correlated int
	for i, set := range orderedSets(onLeft, onRight) {
		x := lists.Map(set, func(s shared) float64 { return s.left.order })
		y := lists.Map(set, func(s shared) float64 { return s.right.order })
		if i == 0 {
			correlated, result.Spearman, result.Kendall = len(set), number(spearman(x, y)), number(kendall(x, y))
		}
		result.Moves = append(result.Moves, moves(set, x, y, left.scale != "" && left.scale == right.scale)...)
	}
	result.Shared = len(result.Moves)
	apart := lists.Map(result.Moves[correlated:], func(m Move) string { return m.Model })

	both := message.List([]string{left.name, right.name})
	if changes := methodChanges(left, right); changes != "" {
		warnings.Add(WarnMethodChanged, nil,
			"%s were not made in the same way, which may explain some moves: %s", both, changes)
	}
	if len(apart) > 0 {
		warnings.Add(leaderboard.WarnDisconnected, apart,
			"%s do not order all their models, since some never meet; the correlations cover %s, and leave out %s",
			both, message.Count(correlated, "model"), message.List(apart))
	}
	if correlated < fewShared {
		warnings.Add(WarnFewShared, nil, "%s order only %s in common, too few for a correlation to say much",
			both, message.Count(correlated, "model"))
	}
	if names := respelled(result.OnlyLeft, result.OnlyRight); len(names) > 0 {
		warnings.Add(leaderboard.WarnSimilarNames, names, "%s spell some names differently: %s",
			both, message.List(names))
		warnings.Advise("match them with {Rename OLD=NEW}")
	}
	return result
}

// lacking returns the models that are here but not there, by name.
func lacking(here, there map[string]standing) []string {
	names := []string{}
	for name := range here {
		if _, ok := there[name]; !ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// orderedSets splits the shared models into sets that are in one group on both boards.
// The largest set is first, and each is in the order of the right board.
func orderedSets(onLeft, onRight map[string]standing) [][]shared {
	byGroups := map[[2]string][]shared{}
	for name, left := range onLeft {
		if right, ok := onRight[name]; ok {
			groups := [2]string{left.group, right.group}
			byGroups[groups] = append(byGroups[groups], shared{name, left, right})
		}
	}
	for _, set := range byGroups {
		slices.SortFunc(set, func(a, b shared) int {
			return cmp.Or(cmp.Compare(a.right.order, b.right.order), strings.Compare(a.model, b.model))
		})
	}
	return slices.SortedFunc(maps.Values(byGroups), func(a, b []shared) int {
		return cmp.Or(len(b)-len(a), strings.Compare(a[0].model, b[0].model))
	})
}

// moves lists one set of models, whose orders on the two boards are x and y.
func moves(set []shared, x, y []float64, sameScale bool) []Move {
	shift := 0.0
	for _, s := range set {
		shift += (s.right.score - s.left.score) / float64(len(set))
	}
	before, _ := places(x)
	after, _ := places(y)
	moves := make([]Move, len(set))
	for i, s := range set {
		moves[i] = Move{Model: s.model, RankLeft: s.left.rank, RankRight: s.right.rank, Places: before[i] - after[i]}
		if sameScale {
			moves[i].RatingChange = number(s.right.score - s.left.score - shift)
		}
		if s.left.votes != nil && s.right.votes != nil {
			moves[i].NewVotes = new(*s.right.votes - *s.left.votes)
		}
	}
	return moves
}

// methodChanges words the options in which two boards differ, if both say how they were made.
func methodChanges(left, right Ranking) string {
	if left.method == nil || right.method == nil {
		return ""
	}
	if left.scale != right.scale {
		return "one holds ratings, and the other win rates"
	}
	either := maps.Clone(left.method)
	maps.Copy(either, right.method)
	var changes []string
	for _, option := range slices.Sorted(maps.Keys(either)) {
		before, after := cmp.Or(string(left.method[option]), "unset"), cmp.Or(string(right.method[option]), "unset")
		if before != after {
			change := fmt.Sprintf("%s went from %.200s to %.200s", option, before, after)
			changes = append(changes, message.Printable(change))
		}
	}
	return strings.Join(changes, "; ")
}

// respelled returns, in pairs, the names that differ only in case, spaces, hyphens and underscores.
func respelled(left, right []string) []string {
	byFold := make(map[string]string, len(left))
	for _, name := range left {
		byFold[cell.Fold(name)] = name
	}
	var names []string
	for _, name := range right {
		if other, ok := byFold[cell.Fold(name)]; ok {
			names = append(names, other, name)
		}
	}
	return names
}
