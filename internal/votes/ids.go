package votes

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// NoClusters stands in place of the columns of ids, to say that every vote stands alone.
const NoClusters = "none"

// BallotHashColumn holds, in a counts file, an id for each ballot.
// It stands in for a column of ids that the file lacks.
const BallotHashColumn = "ballot_hash"

var (
	// IDRoles are the roles of the two columns of ids, and what a result calls them where they have no other name.
	IDRoles = [2]string{tally.Prompts: "prompt", tally.Voters: voterRole}
	// HashColumns hold the ids in a counts file, each as the 16 hexadecimal digits of its [tally.HashID].
	HashColumns = [2]string{tally.Prompts: "prompt_hash", tally.Voters: "voter_hash"}
	// PromptHeaders are the columns that may tell prompts apart. Ids come first, as they are shorter to read.
	PromptHeaders = []string{"prompt_id", "question_id", "prompt", "question", "task_id", "uid", "instruction"}
)

// IDColumns says which columns hold the ids of prompts and voters. The zero IDColumns reads none.
type IDColumns struct {
	Detect bool      // take each from the first column that has a usual name
	Named  [2]string // or else from these, by [tally.Prompts] and [tally.Voters]
	// PromptsOnly keeps Detect from looking for the voters.
	PromptsOnly bool
	// OptionalInCounts lets a counts file lack a column that is named.
	OptionalInCounts bool
}

// ParseIDColumns reads a list of one or two columns, [NoClusters], or the empty text for the usual columns.
// A column stands for the voters if it has one of their usual names, or if the other is the prompts'.
func ParseIDColumns(list string) (IDColumns, error) {
	if list == "" || list == NoClusters {
		return IDColumns{Detect: list == ""}, nil
	}
	names := lists.Map(strings.Split(list, ","), cell.Clean)
	switch {
	case len(names) > 2 || slices.Contains(names, ""):
		return IDColumns{}, usage.Errorf("{Cluster} is %s; name one column or two", message.Quote(list))
	case slices.Contains(names, NoClusters):
		return IDColumns{}, usage.Errorf("{Cluster none} cannot go with a column")
	}
	var columns IDColumns
	copy(columns.Named[:], slices.Compact(names))
	first, second := columns.Named[0], columns.Named[1]
	if IsVoterHeader(first) && !IsVoterHeader(second) || IsPromptHeader(second) && !IsPromptHeader(first) {
		columns.Named = [2]string{second, first}
	}
	return columns, nil
}

// Reads reports whether a column of ids is wanted.
func (c IDColumns) Reads(column int) bool {
	return c.Detect && (column == tally.Prompts || !c.PromptsOnly) || c.Named[column] != ""
}

// IsPromptHeader reports whether a name is a usual one for the prompts.
func IsPromptHeader(name string) bool {
	return name == HashColumns[tally.Prompts] || len(rows.Matches(PromptHeaders, name)) > 0
}

// IsVoterHeader reports whether a name is a usual one for the voters.
func IsVoterHeader(name string) bool {
	return name == HashColumns[tally.Voters] || len(rows.Matches(voterHeaders, name)) > 0
}

// takeIDs wants the columns of ids, and records them in the report.
func (l *Layout) takeIDs(r *Reader) {
	ids := r.needs.IDs
	hasBallots := l.Table.Has(BallotHashColumn) && (ids.Reads(tally.Prompts) || ids.Reads(tally.Voters))
	for column := range l.ids {
		l.ids[column] = Absent
		name, named := l.idHeader(r, column)
		if name == "" && hasBallots && (column == tally.Prompts || !ids.PromptsOnly) {
			name, hasBallots = BallotHashColumn, false
		}
		if name == "" {
			continue
		}
		name, err := l.Table.Find(name)
		l.fail(err)
		// A column that was merely detected may hold anything, and must not stop a run.
		l.ids[column] = l.want(rows.Want{Name: name, Optional: !named, Lenient: !named, Distinct: true, ID: true})
		l.noteTaken(IDRoles[column], name)

		recorded := &r.report.IDColumns[column]
		switch vague := *recorded == "" || *recorded == BallotCluster; {
		case name == BallotHashColumn:
			*recorded = cmp.Or(*recorded, BallotCluster)
		case name == HashColumns[column] && vague:
			*recorded = IDRoles[column]
		case name != HashColumns[column] && (vague || *recorded == IDRoles[column]):
			*recorded = name
		}
		r.report.Judges = r.report.Judges || column == tally.Voters && r.needs.IDs.Detect && l.holdsJudges(name)
	}
}

// idHeader returns the column of some ids, if there is one, and whether the user has named it.
func (l *Layout) idHeader(r *Reader, column int) (name string, named bool) {
	ids := r.needs.IDs
	if !ids.Reads(column) || ids.Detect && l.Roles.IsOff(IDRoles[column]) {
		return "", false
	}
	name = ids.Named[column]
	if column == tally.Voters {
		name = cmp.Or(name, r.options.Voter)
	}
	name = cmp.Or(l.Roles.Column(cmp.Or(name, IDRoles[column])), name)
	switch {
	case l.Table.Has(HashColumns[column]) && !l.Table.Has(name):
		return HashColumns[column], false
	case name != "" && (l.Table.Has(name) || !ids.Detect && !ids.OptionalInCounts || !IsCountsFile(l.Table.Columns)):
		return name, true
	case column == tally.Prompts && l.promptHeader != "":
		return l.promptHeader, false
	}
	for _, header := range [...][]string{tally.Prompts: PromptHeaders, tally.Voters: voterHeaders}[column] {
		if name := l.Roles.Column(header); name != "" && column == tally.Prompts {
			return name, true
		}
		if names := rows.Matches(l.Table.Columns, header); len(names) == 1 && !l.statesVote(names[0]) {
			return names[0], false
		}
	}
	return "", false
}

// PromptColumn returns the column of prompts, or [Absent].
func (l *Layout) PromptColumn() Column { return l.ids[tally.Prompts] }

// statesVote reports whether a column names a side or holds the outcome, and so cannot be an id.
func (l *Layout) statesVote(name string) bool {
	return slices.ContainsFunc([]Column{l.A, l.B, l.outcome}, func(c Column) bool {
		return c != Absent && l.Header(c) == name
	})
}

// IsJudgeHeader reports whether a column of voters names judges, of which a few are a chosen panel.
func IsJudgeHeader(name string) bool { return cell.Fold(name) == "judge" }

// holdsJudges knows that AlpacaEval calls its judge the annotator.
func (l *Layout) holdsJudges(name string) bool {
	return IsJudgeHeader(name) || cell.Fold(name) == "annotator" && l.Table.Has("generator_2")
}

// readIDs hashes the ids as they are, so that neither a long prompt nor a stray byte in it costs anything more.
func (p *Part) readIDs() {
	for column, c := range p.ids {
		if c == Absent {
			continue
		}
		hash, cells := tally.HashID, &p.Columns[c]
		if IsHashColumn(p.Header(c)) {
			hash = storedHash
		}
		ids := tally.Sized(p.Votes.IDs[column], p.Len)
		for row, code := range cells.Codes {
			ids[row] = hash(cells.Text(code))
		}
		p.Votes.IDs[column] = ids
	}
}

// IsHashColumn reports whether a header is one under which a counts file keeps ids.
func IsHashColumn(name string) bool {
	return name == BallotHashColumn || slices.Contains(HashColumns[:], name)
}

// HashText returns an id as a counts file holds it.
func HashText(id uint64) string {
	if id == tally.NoID {
		return ""
	}
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, id))
}

// storedHash reads a hash that a counts file holds. Any other text is an id like another.
func storedHash(text []byte) uint64 {
	var hash [8]byte
	if len(text) == hex.EncodedLen(len(hash)) {
		if _, err := hex.Decode(hash[:], text); err == nil {
			return binary.BigEndian.Uint64(hash[:])
		}
	}
	return tally.HashID(text)
}
