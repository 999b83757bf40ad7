package votes

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/reading"
)

// Options adds the reader's methods to the public options.
type Options reading.Options

// Needs say what is wanted of each vote beyond its models and outcome.
type Needs struct {
	By []string // dimensions, each a name or a crossing such as "language+topic"
	// Optional lets a table lack the dimensions, as it may when the user did not ask for them.
	Optional bool
	// Unlimited lifts the limit on the values of a dimension, where they do not become boards.
	Unlimited bool
	IDs       IDColumns // those to hash
	Cluster   string    // a column whose values are kept by name
	Controls  []string
	Voters    bool     // keep who cast each vote, where a table says
	Aspects   []string // further columns of outcomes, which become dimensions after those of By
	Ordered   bool     // votes must come one by one, in the order of the rows
	Sources   bool     // fill in [Report.Sources]

	// Periods, if not empty, asks for each vote's period. It lists the kinds that will do, shortest first.
	Periods []cell.Period
	// FewPeriods applies the limit on periods, where they are to become boards.
	FewPeriods bool

	// Roles are the fixed roles that Columns may name. Nil means [OutcomeRoles], which bring [sharedRoles].
	Roles []string
	// Items says that the rows are things to label, not votes to fit: a model may meet itself, and there
	// may be any number of models.
	Items bool
}

// Dimensions returns how many the blocks of votes have.
func (n Needs) Dimensions() int { return len(n.By) + len(n.Aspects) }

// Slicing returns the needs of a payload that sorts its rows with a [Slicer], and resamples whole clusters. Those are
// the values of a column that is named, none for [NoClusters], or for the empty name the ids of the prompts.
func Slicing(by []string, overallOnly bool, cluster string) Needs {
	needs := Needs{By: by, Optional: len(by) == 0, Unlimited: true}
	if needs.Optional && !overallOnly {
		needs.By = tally.DefaultDimensions()
	}
	needs.IDs = IDColumns{Detect: cluster == "", PromptsOnly: true}
	if cluster != NoClusters {
		needs.Cluster = cluster
	}
	return needs
}

// Record returns the options in a fixed order.
func (o Options) Record() reading.Record {
	record := reading.Record{
		Columns: message.Assignments(o.Columns), Labels: message.Assignments(o.Labels),
		Rename: reading.Renamings(o.Rename).With(nil),
		Where:  message.SortedSet(o.Where), Match: message.SortedSet(o.Match), Exclude: message.SortedSet(o.Exclude),
		Unique: o.Unique, Time: o.Time, JoinOn: o.JoinOn, SkipBadRows: o.SkipBadRows,
		StrongWeight: o.StrongWeight, Records: o.Records, Dates: o.Dates,
		Voter: o.Voter, Banned: len(VoterIDs(o.Ban)),
	}
	if o.ScoreRange != [2]float64{} {
		record.ScoreRange = o.ScoreRange[:]
	}
	return record
}

// NewReader checks the options.
func NewReader(o Options, needs Needs) (*Reader, error) {
	labels, labelsErr := parseLabels(o.Labels)
	where, whereErr := rows.Times{Order: cell.DateOrder(o.Dates), Column: o.Time}.ParseConditions(o.Where)
	naming, namingErr := NewNaming(o.Exclude, o.Rename)
	used := o.namesUsed(needs, where)
	roles, rolesErr := parseRoles(o.Columns, needs.Roles, used)
	if err := cmp.Or(labelsErr, whereErr, namingErr, rolesErr); err != nil {
		return nil, err
	}
	scoreRange := cmp.Or(o.ScoreRange, [2]float64{0, 1})
	switch width := scoreRange[1] - scoreRange[0]; {
	case !slices.Contains([]cell.DateOrder{"", cell.DayFirst, cell.MonthFirst}, cell.DateOrder(o.Dates)):
		return nil, usage.Errorf("{Dates} is %s; it must be dmy or mdy", message.Quote(o.Dates))
	case o.StrongWeight != 0 && !(o.StrongWeight >= 1 && o.StrongWeight <= tally.MaxMeasure):
		return nil, usage.Errorf("{StrongWeight} is %v; it must lie between 1 and %v",
			o.StrongWeight, tally.MaxMeasure)
	case o.Workers < 0:
		return nil, usage.Errorf("{Workers} is %d; it cannot be negative", o.Workers)
	case o.Time != "" && len(needs.Periods) == 0 && !needs.Ordered:
		return nil, usage.Errorf("{Time} has no use without {Every}")
	case width == 0 || math.IsNaN(width) || math.IsInf(width, 0):
		return nil, usage.Errorf("{ScoreRange} needs two different numbers: the scores at which B and A win")
	}
	asked := askedRoles(roles, slices.Concat(used, needs.Roles))
	if err := roles.checkTogether(asked); err != nil && !needs.Items {
		return nil, err
	}
	return &Reader{
		Roles: roles, Labels: labels, Naming: naming, options: o, needs: needs, scoreRange: scoreRange, where: where,
		strongWeight: cmp.Or(o.StrongWeight, DefaultStrongWeight),
		report:       Report{PerSide: map[string]bool{}, Headed: map[string]bool{}, Valued: map[string]bool{}},
		ids:          map[string]uint64{}, forms: map[form]bool{}, played: Roles{}, lacking: map[string]string{},
		notes: map[string]bool{}, ban: newBan(o.Ban), files: map[string]string{}, asked: asked,
		calendar: &calendar{possible: needs.Periods, starts: map[cell.Day]bool{}},
	}, nil
}

// namesUsed returns the names that an option, a need or a condition gives. Each is a role too.
func (o Options) namesUsed(needs Needs, where []rows.Condition) []string {
	used := slices.Concat(o.Match, needs.Controls, needs.Aspects, []string{needs.Cluster, o.Unique, o.Voter})
	used = append(used, needs.IDs.Named[:]...)
	if needs.IDs.Detect {
		used = append(used, IDRoles[:]...)
	}
	if needs.Ordered {
		used = append(used, "time")
	}
	if needs.Voters || o.Ban != nil {
		used = append(used, voterRole)
	}
	for _, dimension := range needs.By {
		used = append(used, tally.Crossed(dimension)...)
	}
	for _, condition := range where {
		used = append(used, condition.Column)
	}
	return used
}
