package agreement

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// study is the reference's rows, with what every rater said of each.
type study struct {
	Options
	reader     *votes.Reader
	slicer     *votes.Slicer
	vocabulary vocabulary
	oneSource  bool            // the raters are columns of the reference
	rolesFound map[string]bool // those of [votes.VerdictRoles] whose column some table has
	sidesFound bool            // some table has the sides that the user named

	raters  []*rater // the reference first
	rows    []row
	paired  bool      // the reference names the models
	headers [2]string // of the columns in which it does
	report  *votes.Report
	caveats []caveats // one for each of the scores
}

// item is what a rater labels.
type item struct {
	id     string
	models [2]string // empty if the source does not name them
}

// keys returns the item's values in the columns of [Options.On].
func (it item) keys() []string { return strings.Split(strings.TrimSuffix(it.id, "\xff"), "\xff") }

// unordered returns the item with its models in the order of their names, and whether that turned them round.
func (it item) unordered() (item, bool) {
	if it.models[0] > it.models[1] {
		return item{it.id, [2]string{it.models[1], it.models[0]}}, true
	}
	return it, false
}

// row is one row of the reference.
type row struct {
	item
	unit  int32 // rows of one unit are resampled together; alone if the row's copies are each a unit
	place votes.Place
	count int64
}

const alone = -1

// rater is the reference, a judge, or a column.
type rater struct {
	name, column string
	detected     bool     // its column was
	answers      []answer // one for each row
	known        []bool   // by class: whether this rater, as a reference, has the label

	extra    int                // items that the reference lacks
	ledger   rows.Ledger        // of a judge's own source
	repeats  votes.VerdictPairs // its verdicts on the items that it judged again
	examples []string           // of invalid answers
}

// answer is what a rater said of an item.
type answer struct {
	class        class
	inconsistent bool
}

var fixedRoles = append([]string{"a", "b", "winner", "winner_name", "count"}, votes.VerdictRoles...)

func newStudy(options Options, reference Rater, judges []Rater) (*study, error) {
	slicing := leaderboard.TallyOptions{By: options.By, OverallOnly: options.OverallOnly, Cluster: options.Cluster}
	if err := (leaderboard.Options{}).Check(slicing); err != nil {
		return nil, err
	}
	needs := votes.Slicing(options.By, options.OverallOnly, options.Cluster)
	needs.Roles, needs.Items = fixedRoles, true
	read := votes.Options(options.Read)
	read.Labels, read.Workers = nil, 1 // here a label may stand for any class, so the vocabulary reads them
	reader, err := votes.NewReader(read, needs)
	if err != nil {
		return nil, err
	}
	vocabulary, err := newVocabulary(options.Read.Labels)
	if err != nil {
		return nil, err
	}
	s := &study{
		Options: options, reader: reader, slicer: reader.NewSlicer(), vocabulary: vocabulary,
		oneSource: len(judges) == 0, rolesFound: map[string]bool{},
	}
	roles := s.reader.Roles
	if roles.Column("winner") != "" && (len(options.Label) > 0 || roles.Column("winner_name") != "") {
		return nil, usage.Errorf("the column of labels is named twice; " +
			"use one of {Label}, {Columns winner=NAME} and {Columns winner_name=NAME}")
	}
	if len(options.Label) == 0 {
		options.Label = []string{cmp.Or(roles.Column("winner"), roles.Column("winner_name"))}
	}

	raters := slices.Concat([]Rater{reference}, judges)
	if s.oneSource {
		raters = lists.Map(options.Label, func(column string) Rater { return Rater{Name: column} })
	}
	for i, r := range raters {
		if r.Name == "" || slices.ContainsFunc(raters[:i], func(other Rater) bool { return other.Name == r.Name }) {
			return nil, usage.Errorf("every rater needs a name of its own, and %s is not one; "+
				"write a file as NAME=FILE", message.Quote(r.Name))
		}
		s.raters = append(s.raters, &rater{name: r.Name, column: options.Label[min(i, len(options.Label)-1)]})
	}
	return s, nil
}

// keyNames returns the columns of [Options.On], as the reference or a judge calls them.
func (s *study) keyNames(judge bool) []string {
	return lists.Map(s.On, func(on string) string {
		left, right, differ := strings.Cut(on, "=")
		if differ && judge {
			return right
		}
		return left
	})
}

func (s *study) checkRolesWereUsed() error {
	for _, role := range votes.VerdictRoles {
		if column := s.reader.Roles.Column(role); column != "" && !s.rolesFound[role] {
			return usage.Errorf("{Columns}: no file has the column %s", message.Quote(column))
		}
	}
	for _, role := range []string{"a", "b"} {
		if column := s.reader.Roles.Column(role); column != "" && !s.sidesFound {
			return usage.Errorf("{Columns}: no file has the column %s together with that of the other side",
				message.Quote(column))
		}
	}
	return nil
}
