package conceal

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/reading"
)

// Reading returns the options of a read as any result records them: with the number of models that were excluded or
// renamed in place of their names, and with no value that a voter's column was compared to.
// The columns of clusters, if named, may be the voters'.
func Reading(record reading.Record, cluster ...string) reading.Record {
	renamed := record.Rename
	secret := slices.Concat(record.Exclude, slices.Collect(maps.Keys(renamed)))
	names := New(secret, slices.Collect(maps.Values(renamed)))
	record.Where = WithoutVoters(record, cluster...)
	record = names.options(record)
	record.Excluded += len(record.Exclude)
	record.Renamed += len(record.Rename)
	record.Exclude, record.Rename = nil, nil
	return record
}

// options conceals the names in the options that can hold one. A ballot may have a column for each model,
// and a label may be the winner's name.
func (n *Names) options(record reading.Record) reading.Record {
	record.Where = n.Texts(record.Where)
	record.Columns, record.Labels = slices.Clone(record.Columns), slices.Clone(record.Labels)
	for i, assignment := range record.Columns {
		role, column, _ := strings.Cut(assignment, "=")
		record.Columns[i] = role + "=" + n.Text(column)
	}
	for i, assignment := range record.Labels {
		if at := strings.LastIndex(assignment, "="); at >= 0 {
			record.Labels[i] = n.Text(assignment[:at]) + assignment[at:]
		}
	}
	return record
}

// WithoutVoters returns the conditions of a read, with [Mask] for each value that may identify a voter.
// Each of cluster is a list of columns between commas.
func WithoutVoters(record reading.Record, cluster ...string) []string {
	columns := slices.DeleteFunc(strings.Split(strings.Join(cluster, ","), ","), votes.IsPromptHeader)
	columns = append(columns, record.Voter)
	holdsVoters := func(name string) bool { return len(rows.Matches(columns, name)) > 0 || namesVoters(name) }
	for _, assignment := range record.Columns {
		if role, column, _ := strings.Cut(assignment, "="); holdsVoters(role) || holdsVoters(column) {
			columns = append(columns, role, column)
		}
	}
	where := slices.Clone(record.Where)
	for i, condition := range where {
		if column, operator, _ := rows.SplitCondition(condition); holdsVoters(column) {
			where[i] = column + operator + Mask
		}
	}
	return message.SortedSet(where)
}

var (
	// voterHeader matches the headers that identify a person, such as user, WorkerId, client_ip and user.email.
	// It is wider than the headers that are taken for the voter: a value hidden needlessly costs little.
	voterHeader = regexp.MustCompile(`(^|_)(voter|worker|user|annotator|rater|judge|labell?er|reviewer|evaluator|` +
		`participant|respondent|session|ip|e?_?mail)s?(_?(u?u?id|name|hash|addr|address|key|v4|v6))*$`)
	wordBreak = regexp.MustCompile(`(\p{Ll})(\p{Lu})|[^\pL\pN]+`)
)

func namesVoters(header string) bool {
	return voterHeader.MatchString(strings.Trim(strings.ToLower(wordBreak.ReplaceAllString(header, "${1}_${2}")), "_"))
}
