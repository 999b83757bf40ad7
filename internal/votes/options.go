package votes

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Options are documented as leaderboard.ReadOptions, which converts to this type.
type Options struct {
	Columns     map[string]string
	Labels      map[string]string
	ScoreRange  [2]float64
	Where       []string
	Match       []string
	Exclude     []string
	Rename      map[string]string
	Unique      string
	Join        rows.Source
	JoinOn      string
	SkipBadRows bool
	Workers     int
	Note        func(message string)
}

// Needs say what is wanted of each vote beyond its models and outcome.
type Needs struct {
	By []string // dimensions, each a name or a crossing such as "language+topic"
	// Optional lets a table lack the dimensions, as it may when the user did not ask for them.
	Optional bool
	// Unlimited lifts the limit on the values of a dimension, where they do not become boards.
	Unlimited bool
	Cluster   string
	Controls  []string
	Ordered   bool // votes must come one by one, in the order of the rows
}

// Record lists the options that shaped the votes. It converts to leaderboard.Reading.
type Record struct {
	Columns     []string
	Labels      []string
	ScoreRange  []float64
	Where       []string
	Match       []string
	Exclude     []string
	Rename      []string
	Unique      string
	JoinOn      string
	SkipBadRows bool
}

// Record returns the options in a fixed order.
func (o Options) Record() Record {
	record := Record{
		Columns: assignments(o.Columns), Labels: assignments(o.Labels), Rename: assignments(o.Rename),
		Where: message.SortedSet(o.Where), Match: message.SortedSet(o.Match), Exclude: message.SortedSet(o.Exclude),
		Unique: o.Unique, JoinOn: o.JoinOn, SkipBadRows: o.SkipBadRows,
	}
	if o.ScoreRange != [2]float64{} {
		record.ScoreRange = o.ScoreRange[:]
	}
	return record
}

func assignments(m map[string]string) []string {
	var list []string
	for key, value := range m {
		list = append(list, key+"="+value)
	}
	return message.SortedSet(list)
}

// rules are the options once checked, in the form that reading needs.
type rules struct {
	roles      Roles
	labels     Labels
	scoreRange [2]float64
	where      []rows.Condition
	naming     *Naming
}

func newRules(o Options, needs Needs) (rules, error) {
	r := rules{scoreRange: o.ScoreRange}
	var err error
	if r.labels, err = ParseLabels(o.Labels); err != nil {
		return r, err
	}
	if r.where, err = rows.ParseConditions(o.Where); err != nil {
		return r, err
	}
	if o.Workers < 0 {
		return r, usage.Errorf("--workers is %d; it cannot be negative", o.Workers)
	}
	if r.scoreRange == [2]float64{} {
		r.scoreRange[1] = 1
	}
	if width := r.scoreRange[1] - r.scoreRange[0]; width == 0 || math.IsNaN(width) || math.IsInf(width, 0) {
		return r, usage.Errorf("--score-range needs two different numbers: the scores at which B and A win")
	}
	if r.naming, err = NewNaming(o.Exclude, o.Rename); err != nil {
		return r, err
	}
	if r.roles, err = o.Roles(voteRoles, needs, r.where); err != nil {
		return r, err
	}
	return r, r.roles.checkOutcome()
}

// Roles checks the user's roles. Each must be one of fixed, or a name that an option, a need or a condition uses.
func (o Options) Roles(fixed []string, needs Needs, where []rows.Condition) (Roles, error) {
	used := slices.Concat(o.Match, needs.Controls, []string{needs.Cluster, o.Unique})
	for _, dimension := range needs.By {
		used = append(used, tally.Crossed(dimension)...)
	}
	for _, condition := range where {
		used = append(used, condition.Column)
	}
	return parseRoles(o.Columns, fixed, used)
}

// NewJoin returns the join that the options ask for, or nil.
func (o Options) NewJoin() (*rows.Join, error) {
	if rows.IsZero(o.Join) && o.JoinOn == "" {
		return nil, nil
	}
	return rows.NewJoin(o.Join, o.JoinOn)
}
