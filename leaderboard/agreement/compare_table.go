package agreement

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// RankingOptions say how a table becomes a [Ranking]. The zero value detects the columns.
type RankingOptions struct {
	// Slice keeps the rows where COLUMN=VALUE. In a table that btrank wrote, it picks a board
	// as in [FromResult] and [FromWinRates].
	Slice string
	// Columns names the columns of the roles model, score, rank and votes. "elo|rating" means
	// the first of those that the table has.
	Columns map[string]string
	// Where holds conditions such as "votes>=100", which must all hold.
	Where []string
	// SkipBadRows counts and reports bad rows instead of stopping at the first.
	SkipBadRows bool
}

// The columns of a board.
const (
	boardModel = iota
	boardScore
	boardRank
	boardVotes
	// Only a table that btrank wrote has the rest. Elsewhere a "group" may be a model's maker.
	boardDimension
	boardValue
	boardGroup
	boardBaseline
	boardColumns
)

var (
	boardRoles  = []string{"model", "score", "rank", "votes"}
	ratingNames = []string{"rating", "elo", "elo_rating", "elo_score", "arena_score", "arena_elo"}
	// usualNames holds, for each of boardRoles, the names that it goes by, the likeliest first.
	usualNames = [][]string{
		{"model", "model_name", "name", "team", "player", "competitor", "system", "item"},
		slices.Concat(ratingNames, []string{"score", "scores", "win_rate", "estimate"}),
		{"rank", "ranking", "place", "position"},
		{"votes", "num_battles"},
	}
)

// ReadRanking reads a table of names with scores or ranks, such as the CSV that btrank writes.
// A higher score is better, unless a column of ranks runs the other way. A model with neither is left
// out with a warning, and so is a row of totals.
func ReadRanking(ctx context.Context, name string, source leaderboard.Source, options RankingOptions) (Ranking, error) {
	for _, role := range slices.Sorted(maps.Keys(options.Columns)) {
		if !slices.Contains(boardRoles, role) {
			return Ranking{}, usage.Errorf("{Columns}: a board has no role %s; its roles are %s",
				message.Quote(role), message.List(boardRoles))
		}
	}
	where, err := rows.ParseConditions(options.Where)
	if err != nil {
		return Ranking{}, err
	}
	reader := boardReader{RankingOptions: options, name: name, where: where, seen: map[[3]string]bool{}}
	isHeader := func(names []string) bool { return reader.column(&rows.Table{Columns: names}, boardModel) != "" }
	read := func(table *rows.Table) error { return reader.read(ctx, table) }
	if err := rows.Each(ctx, source, rows.Hint{IsHeader: isHeader}, read); err != nil {
		return Ranking{}, err
	}
	if err := reader.checkIndex(); err != nil {
		return Ranking{}, err
	}
	return reader.ranking()
}

type boardReader struct {
	RankingOptions
	name  string
	where []rows.Condition

	columns [boardColumns]string // of the latest table; empty where it has none
	indexed bool                 // the names stood in a column with no heading
	lines   []boardLine
	seen    map[[3]string]bool
	totals  []string // the names of the rows that sum up the others
	ledger  rows.Ledger
}

type boardLine struct {
	standing
	board boardID
	place float64 // the rank as written, or NaN
}

// column returns the name of the column that plays a role, or nothing.
func (r *boardReader) column(table *rows.Table, role int) string {
	names := usualNames[role]
	if named, ok := r.Columns[boardRoles[role]]; ok {
		names = append([]string{named}, strings.Split(named, "|")...)
	}
	if i := slices.IndexFunc(names, table.Has); i >= 0 {
		return names[i]
	}
	return ""
}

func (r *boardReader) detect(table *rows.Table) (columns [boardColumns]string, err error) {
	for role, name := range boardRoles {
		columns[role] = r.column(table, role)
		if columns[role] == "" && r.Columns[name] != "" {
			return columns, option.Errorf("%w (if the boards differ, write the column in {Columns} as '%s=ONE|OTHER')",
				table.Missing(r.Columns[name]), name)
		}
	}
	if r.Columns["rank"] != "" && r.Columns["score"] == "" {
		columns[boardScore] = ""
	}
	if r.Columns["score"] != "" && r.Columns["rank"] == "" {
		columns[boardRank] = "" // it may rank by another score
	}
	unscored := columns[boardScore] == "" && columns[boardRank] == ""
	if unscored && columns[boardModel] != "" && columns[boardVotes] == "" && len(table.Columns) == 2 {
		model := rows.Matches(table.Columns, columns[boardModel])[0]
		if other := table.Columns[1-slices.Index(table.Columns, model)]; namesRanks(other) {
			columns[boardRank] = other
		} else {
			columns[boardScore] = other
		}
	}
	if columns[boardModel] == "" || columns[boardScore] == "" && columns[boardRank] == "" {
		return columns, option.Errorf("%s is not a board of names with scores or ranks: it has the columns %s; "+
			"name them with {Columns model=COLUMN,score=COLUMN}, or if it holds votes, rank them first",
			message.Printable(table.Name), message.List(table.Columns))
	}
	if table.Has("dimension") && table.Has("value") {
		if table.Has("baseline") && table.Has("win_rate") && r.Columns["score"] == "" && r.Columns["rank"] == "" {
			columns[boardScore] = "win_rate" // a rating beside it is a field of Models
		}
		for i, name := range []string{"dimension", "value", "group", "baseline"} {
			if table.Has(name) {
				columns[boardDimension+i] = name
			}
		}
	} else if column, _, ok := strings.Cut(r.Slice, "="); ok {
		columns[boardValue] = column
	}
	return columns, nil
}

// namesRanks reports whether a header is one such as "Rank* (UB)" or "final_rank", where less is better.
func namesRanks(header string) bool {
	words := strings.FieldsFunc(strings.ToLower(header), func(r rune) bool { return !unicode.IsLetter(r) })
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	return (has(usualNames[boardRank]...) || has("ranks", "pos")) && !has("score", "points", "reciprocal")
}

var (
	emptyName     = &cell.Fault{Cause: "empty name", Advice: "fill it in, or leave such rows out with {SkipBadRows}"}
	repeatedModel = &cell.Fault{
		Cause:  "repeated model",
		Advice: "a board lists each model once; pick one board with FILE#COLUMN=VALUE or {Where}", Fatal: true,
	}
)

// withIndexAsModel heads the first column model, if it has no heading and no other column holds the names.
// So pandas and R save a table whose index is the models.
func (r *boardReader) withIndexAsModel(table *rows.Table) *rows.Table {
	isIndex := len(table.Columns) > 1 && (table.Columns[0] == "" || table.Columns[0] == "Unnamed: 0")
	if !isIndex || r.Columns["model"] != "" || r.column(table, boardModel) != "" {
		return table
	}
	headed := rows.WithCompounds(table, map[string][]string{"model": table.Columns[:1]})
	headed.Columns = append([]string{"model"}, table.Columns[1:]...)
	r.indexed = true
	return headed
}

// checkIndex refuses an index that merely numbers the rows, as two boards would then be matched by position.
func (r *boardReader) checkIndex() error {
	isName := func(line boardLine) bool { return strings.Trim(line.model, "0123456789") != "" }
	if r.indexed && len(r.lines) > 0 && !slices.ContainsFunc(r.lines, isName) {
		return option.Errorf("the first column of the board %s has no heading, and seems to number the rows; "+
			"name the column of models with {Columns model=NAME}, or head that one model", message.Quote(r.name))
	}
	return nil
}

func (r *boardReader) read(ctx context.Context, table *rows.Table) (err error) {
	table = r.withIndexAsModel(table)
	r.columns, err = r.detect(table)
	if err != nil {
		return err
	}
	// A role that the table lacks repeats the names, so that each role keeps its number.
	wants := make([]rows.Want, boardColumns)
	for role, name := range r.columns {
		wants[role].Name, err = table.Find(cmp.Or(name, r.columns[boardModel]))
		if err != nil {
			return err
		}
	}
	rules := rows.Rules{Where: r.where, SkipBadRows: r.SkipBadRows}
	ledger, err := rows.Walk(ctx, table, wants, rules, func(row rows.Row) error {
		if len(r.lines) >= limit.Models {
			return limit.Errorf("%s has over %s rows; keep one board with {Where}",
				message.Printable(table.Name), message.Integer(limit.Models))
		}
		r.add(row, table.DecimalComma)
		return nil
	})
	r.ledger.Add(ledger)
	return err
}

func (r *boardReader) add(row rows.Row, decimalComma bool) {
	var cells [boardColumns]string
	for role, name := range r.columns {
		if name != "" {
			cells[role] = row.Cells[role]
		}
		// A table that btrank wrote keeps such text from running in a spreadsheet.
		plain, guarded := strings.CutPrefix(cells[role], "'")
		if guarded && r.columns[boardDimension] != "" && message.IsFormula(plain) {
			cells[role] = plain
		}
	}
	var numbers [boardVotes + 1]float64
	for role := boardScore; role <= boardVotes; role++ {
		parse := cell.WholeNumber
		if role == boardScore {
			parse = cell.Number
		}
		if cell.IsMissing(cells[role]) || cells[role] == "-" {
			numbers[role] = math.NaN()
			continue
		}
		x, fault := parse([]byte(cells[role]), decimalComma)
		numbers[role] = x
		if fault != nil {
			row.Reject(role, fault)
			return
		}
	}
	line := boardLine{
		standing: standing{model: cells[boardModel], group: cells[boardGroup], score: numbers[boardScore]},
		board:    boardID{leaderboard.DimensionOverall, "all", cells[boardBaseline]}, place: numbers[boardRank],
	}
	if r.columns[boardValue] != "" {
		line.board.dimension, line.board.value = cmp.Or(cells[boardDimension], r.columns[boardValue]), cells[boardValue]
	}
	if votes := numbers[boardVotes]; votes >= 0 && votes <= limit.Votes {
		line.votes = new(int64(votes))
	}
	switch key := [...]string{line.board.slice(), line.board.baseline, line.model}; {
	case line.model == "":
		row.Reject(boardModel, emptyName)
	case r.columns[boardDimension] == "" && cell.IsSummary(line.model):
		r.totals = message.SortedSet(r.totals, []string{line.model})
	case r.seen[key]:
		row.Reject(boardModel, repeatedModel)
	default:
		r.seen[key] = true
		r.lines = append(r.lines, line)
	}
}

// pick returns the lines of the board that was asked for.
func (r *boardReader) pick() ([]boardLine, error) {
	if len(r.lines) == 0 {
		return nil, fmt.Errorf("the board %s has no models in its %s",
			message.Quote(r.name), message.Count(r.ledger.Rows, "row"))
	}
	boards := lists.Map(r.lines, func(line boardLine) boardID { return line.board })
	slices.SortFunc(boards, func(a, b boardID) int {
		return cmp.Or(strings.Compare(a.slice(), b.slice()), strings.Compare(a.baseline, b.baseline))
	})
	boards = slices.Compact(boards)
	picked, err := pickBoard(r.name, r.Slice, boards)
	return slices.DeleteFunc(r.lines, func(line boardLine) bool { return line.board != boards[picked] }), err
}

func (r *boardReader) ranking() (Ranking, error) {
	lines, err := r.pick()
	if err != nil {
		return Ranking{}, err
	}
	ranking := Ranking{name: r.name, scale: cell.Fold(r.columns[boardScore])}
	if len(rows.Matches(ratingNames, ranking.scale)) > 0 {
		ranking.scale = scaleRating
	}
	// Our own ranks allow for rounding. Elsewhere ranks may be shared where intervals overlap, and scores say more.
	ours := r.columns[boardDimension] != ""
	if ours {
		ranking.scope = scope{lines[0].board.slice()}
	}
	byRank := ranking.scale == "" || ours && r.columns[boardRank] != ""
	sign := scoreSign(lines)
	var unplaced []string
	asWritten := byRank
	for _, line := range lines {
		line.order = sign * line.score
		if byRank {
			line.order = line.place
		}
		if math.IsNaN(line.order) {
			unplaced = append(unplaced, line.model)
			continue
		}
		line.rank = int(min(max(line.order, 1), math.MaxInt32))
		asWritten = asWritten && float64(line.rank) == line.order
		ranking.standings = append(ranking.standings, line.standing)
	}
	if !asWritten {
		rankWithinGroups(ranking.standings)
	}

	if len(unplaced) > 0 {
		ranking.warnings.Add(leaderboard.WarnSkippedRows, unplaced,
			"%s gives no score or rank to %s, which the comparison leaves out",
			message.Quote(r.name), message.List(unplaced))
	}
	if len(r.totals) > 0 {
		ranking.warnings.Add(leaderboard.WarnSkippedRows, r.totals,
			"%s has %s, taken for a row of totals and left out; if it is a model, give it another name there",
			message.Quote(r.name), message.List(r.totals))
	}
	ranking.warnings = append(ranking.warnings, votes.FilterWarnings(r.ledger.Negations)...)
	if skipped := r.ledger.SkippedRows(); skipped > 0 {
		ranking.warnings.Add(leaderboard.WarnSkippedRows, nil,
			"left out %s of %s (%s)", message.Count(skipped, "bad row"), message.Quote(r.name), r.ledger.Causes())
	}
	return ranking, nil
}

// scoreSign returns the factor that makes the best score the smallest: -1, unless the ranks
// show that a low score is good, as with an error rate.
func scoreSign(lines []boardLine) float64 {
	var scores, ranks []float64
	for _, line := range lines {
		if !math.IsNaN(line.score) && !math.IsNaN(line.place) {
			scores, ranks = append(scores, line.score), append(ranks, line.place)
		}
	}
	if kendall(scores, ranks) > 0 {
		return 1
	}
	return -1
}
