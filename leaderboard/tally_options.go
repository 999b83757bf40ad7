package leaderboard

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// TallyOptions say what a [Tally] keeps of each vote. With the zero value it keeps only counts, overall
// and by language, environment and topic. Controls and KeepOrder make it keep a compact row for each
// vote, as it also does for a vote with a prompt, a voter, a weight or a fractional score.
type TallyOptions struct {
	// By lists the dimensions to slice by. "language+topic" crosses two. "@file" is a dimension
	// called "file", whose value is the base name of a vote's source.
	// Empty means language, environment and topic, where the votes have them.
	By []string
	// OverallOnly asks for no slices at all.
	OverallOnly bool

	// Cluster says which votes may depend on each other, so that intervals must be wider. Empty means those that
	// share a prompt or a voter: [Vote.Prompt] and [Vote.Voter], or in a source the columns with the usual names.
	// Otherwise it names one column or two, as "game" or "prompt,worker", or is [NoClusters].
	Cluster string
	// Controls names the measures of style to adjust for, such as "length". In a source each is a column,
	// or a pair of columns that end in _a and _b.
	Controls []string
	// KeepOrder keeps the order of the votes, which [OnlineElo] needs.
	KeepOrder bool
	// KeepVoters keeps each voter's id itself, beside its hash. [Options.Cap], [Tally.Without] and
	// package audit need it.
	KeepVoters bool
	// Aspects names further outcomes of each vote, such as "correctness", each of which gets a board.
	// In a source each is a column that is read as the winner's is, except that an empty cell is no vote.
	Aspects []string
	// Every, if not empty, also keeps the period of each vote, for [History] and [Tally.DropBefore]. Memory then
	// follows the pairs that meet in each period. Days can be put together into any longer period; weeks cannot.
	Every Period
}

func (o *TallyOptions) dimensions() []string {
	if len(o.By) == 0 && !o.OverallOnly {
		return tally.DefaultDimensions()
	}
	return o.By
}

// dimensionNames returns what results and tags call the dimensions.
func (o *TallyOptions) dimensionNames() []string {
	return lists.Map(o.dimensions(), tally.DimensionName)
}

func (o *TallyOptions) keepsAllRows() bool {
	return len(o.Controls) > 0 || o.KeepOrder
}

// idColumns is for options that have been checked.
func (o *TallyOptions) idColumns() votes.IDColumns {
	columns, _ := votes.ParseIDColumns(o.Cluster)
	return columns
}

func (o *TallyOptions) needs() votes.Needs {
	return votes.Needs{
		By: o.dimensions(), Optional: len(o.By) == 0, IDs: o.idColumns(), Controls: o.Controls, Ordered: o.KeepOrder,
		Voters:  o.KeepVoters,
		Periods: neededPeriods(o.Every), Aspects: o.Aspects,
	}
}

func (o *TallyOptions) clone() TallyOptions {
	clone := *o
	clone.By, clone.Controls = slices.Clone(o.By), slices.Clone(o.Controls)
	clone.Aspects = slices.Clone(o.Aspects)
	return clone
}

func (o *TallyOptions) equal(other *TallyOptions) bool {
	return slices.Equal(o.dimensions(), other.dimensions()) && slices.Equal(o.Controls, other.Controls) &&
		slices.Equal(o.Aspects, other.Aspects) &&
		o.Cluster == other.Cluster && o.KeepOrder == other.KeepOrder && o.KeepVoters == other.KeepVoters &&
		o.Every == other.Every
}

func (o *TallyOptions) check() error {
	switch {
	case o.OverallOnly && len(o.By) > 0:
		return usage.Errorf("{OverallOnly} cannot go with other dimensions")
	case len(o.Controls) > limit.Controls:
		return usage.Errorf("%w", limit.Errorf("{Controls} takes at most %d columns", limit.Controls))
	}
	names := o.dimensionNames()
	_, err := votes.ParseIDColumns(o.Cluster)
	err = cmp.Or(err, o.checkReserved(DimensionOverall), o.checkReserved(DimensionMatched),
		checkDistinct("{By}", names), checkDistinct("{Controls}", o.Controls), checkDistinct("{Aspects}", o.Aspects),
		checkPeriod(o.Every))
	for _, dimension := range names {
		err = cmp.Or(err, checkDistinct("{By}", tally.Crossed(dimension)))
	}
	return err
}

// checkAspectName is apart from check, since a saved tally may have a dimension of that name, and must still rank.
func (o *TallyOptions) checkAspectName() error { return o.checkReserved(DimensionAspect) }

func (o *TallyOptions) checkReserved(name string) error {
	if slices.Contains(o.By, name) {
		return usage.Errorf("{By %[1]s} would be mistaken for the %[1]s board; "+
			"give the column another name with {Columns NAME=%[1]s} and {By NAME}", name)
	}
	return nil
}

func checkDistinct(in option.Text, names []string) error {
	for i, name := range names {
		if cell.Clean(name) == "" {
			return usage.Errorf("%s has an empty name", in)
		}
		if slices.ContainsFunc(names[:i], func(other string) bool { return cell.Fold(other) == cell.Fold(name) }) {
			return usage.Errorf("%s names %s twice", in, message.Quote(name))
		}
	}
	return nil
}
