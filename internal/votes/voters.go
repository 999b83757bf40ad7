package votes

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

const voterRole = "voter"

var voterHeaders = strings.Fields("voter voter_id worker user user_id annotator rater judge")

// ErrNoVoters is wrapped by the error for a ban, or a named column of voters, on nothing but counts files.
var ErrNoVoters = errors.New("holds counts, which do not say who voted; give the raw votes")

// VoterID returns the form in which voters' ids are compared.
func VoterID(text string) string { return cell.Key(cell.Clean(text)) }

// VoterIDs returns the distinct ids of a list, sorted and without the empty one.
func VoterIDs(list []string) []string {
	ids := lists.Map(list, VoterID)
	return message.SortedSet(lists.Filter(ids, func(id string) bool { return id != "" }))
}

func newBan(voters []string) map[string]*atomic.Bool {
	ban := map[string]*atomic.Bool{}
	for _, id := range VoterIDs(voters) {
		ban[id] = new(atomic.Bool)
	}
	return ban
}

// readsVoters reports whether anything is done with voters. Otherwise their column costs nothing.
func (r *Reader) readsVoters() bool { return r.needs.Voters || len(r.ban) > 0 }

// voterColumns returns the column that the user named for voters, or else those with a usual header.
func (l *Layout) voterColumns(named string) []string {
	if named != "" {
		return []string{cmp.Or(l.Roles.Column(named), named)}
	}
	if column := l.Roles.Column(voterRole); column != "" {
		return []string{column}
	}
	var found []string
	for _, header := range voterHeaders {
		if !l.Roles.takes(header) {
			found = append(found, rows.Matches(l.Table.Columns, header)...)
		}
	}
	return found
}

// takeVoter wants the column of voters, if something reads it. A ban needs one, except in a counts file,
// whose votes are kept as they are.
func (l *Layout) takeVoter(r *Reader) Column {
	columns := l.voterColumns(r.options.Voter)
	counts := IsCountsFile(l.Table.Columns)
	switch {
	case !r.readsVoters(), counts && !slices.ContainsFunc(columns, l.Table.Has):
	case len(columns) == 1:
		return l.want(rows.Want{Name: l.find(voterRole, columns[0]), MayBeDistinct: true})
	case len(columns) > 1:
		l.fail(option.Errorf("%s: the columns %s could each say who voted; choose one with {Voter}",
			message.Printable(l.Table.Name), message.List(columns)))
	case len(r.ban) > 0:
		l.fail(option.Errorf("%s: {Ban} needs to know who voted, and none of %s seems to say; "+
			"name the column with {Voter}",
			message.Printable(l.Table.Name), message.List(l.Table.Columns)))
	}
	return Absent
}

// readVoters drops the rows of banned voters, and gives the others ids if they are to be kept.
func (p *Part) readVoters() error {
	if p.voter == Absent {
		for row := 0; len(p.reader.ban) > 0 && row < p.Len; row++ {
			p.countVoterless(row)
		}
		return nil
	}
	cells := &p.Columns[p.voter]
	ids := p.voterIDs.Update(cells, unresolvedID)
	if err := p.findVoters(cells, ids); err != nil {
		return err
	}
	p.voters = tally.Sized(p.voters, p.Len)
	for row := range p.Kept() {
		code := cells.Codes[row]
		p.voters[row] = ids[code]
		switch ids[code] {
		case excluded:
			p.Filter(row)
			p.report.Ban.Rows += p.Times(row)
		case tally.NoVoter:
			p.countVoterless(row)
		}
	}
	if p.reader.needs.Voters {
		p.Votes.Voter = p.voters
	}
	return nil
}

// notKept stands for every voter whose id is not needed.
const notKept = tally.NoVoter + 1

// findVoters fills in the ids that the rows still lack, by their codes.
func (p *Part) findVoters(cells *rows.Column, ids []int32) error {
	var codes []uint32
	var names []string
	for row := range p.Kept() {
		code := cells.Codes[row]
		if ids[code] != unresolved {
			continue
		}
		name := cell.Key(rows.CleanCell(cells.Text(code)))
		switch met := p.reader.ban[name]; {
		case cell.IsNobody([]byte(name)):
			ids[code] = tally.NoVoter
		case met != nil:
			met.Store(true)
			ids[code] = excluded
		default:
			ids[code] = notKept
			codes, names = append(codes, code), append(names, name)
		}
	}
	if !p.reader.needs.Voters {
		return nil
	}

	// The workers share one list, so that memory and the limit do not grow with their number.
	p.reader.votersMu.Lock()
	defer p.reader.votersMu.Unlock()
	for i, id := range p.Voters.IDs(names) {
		ids[codes[i]] = id
	}
	if p.Voters.Len()-1 > limit.Voters {
		return tally.ErrTooManyVoters()
	}
	return nil
}

func (p *Part) countVoterless(row int) {
	if len(p.reader.ban) > 0 && !p.Dropped[row] {
		p.report.Ban.Voterless += p.Times(row)
	}
}

// finishVoters refuses a ban or a column of voters that no table could use, and says what the ban did.
func (r *Reader) finishVoters() error {
	if r.report.VoterColumn == "" && r.readsVoters() && (len(r.ban) > 0 || r.options.Voter != "") {
		return fmt.Errorf("%s %w", message.Printable(r.report.LastTable), ErrNoVoters)
	}
	r.report.Ban.Given = len(r.ban) > 0
	found := lists.Count(slices.Collect(maps.Values(r.ban)), (*atomic.Bool).Load)
	if found > 0 && r.options.Note != nil {
		r.options.Note(fmt.Sprintf("the ban left out %s, by %s of its %s",
			message.Count(r.report.Ban.Rows, "row"), message.Integer(found), message.Count(len(r.ban), "voter")))
	}
	return nil
}

// BanReport says what a ban did, without naming anyone. Saved tallies hold it.
type BanReport struct {
	Given     bool  `json:"given"`
	Rows      int64 `json:"rows"`      // those that it left out
	Voterless int64 `json:"voterless"` // those that it could not reach
}

// Add adds another report to this one.
func (b *BanReport) Add(other BanReport) {
	*b = BanReport{b.Given || other.Given, b.Rows + other.Rows, b.Voterless + other.Voterless}
}

func (b BanReport) warnings() []Warning {
	var warnings []Warning
	if b.Given && b.Rows == 0 {
		warnings = append(warnings, newWarning(WarnUnknownName, nil, "found no vote by any banned voter").
			WithAdvice("check their ids, and the column that {Voter} names"))
	}
	if b.Voterless > 0 {
		warnings = append(warnings, missingVoter(b.Voterless, "row"))
	}
	return warnings
}

func missingVoter(n int64, noun string) Warning {
	return newWarning(WarnMissingVoter, nil,
		fmt.Sprintf("no voter is given for %s, which no ban, cap or test of voters reaches", message.Count(n, noun)))
}

// VoterlessWarnings words that some votes have no voter, unless the warnings of a ban say so.
func (r *Report) VoterlessWarnings(votes int64) []Warning {
	if votes == 0 || r.Ban.Voterless > 0 {
		return nil
	}
	return []Warning{missingVoter(votes, "vote")}
}
