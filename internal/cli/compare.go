package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/text"
	"github.com/btrank/btrank/internal/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

func compareCommand() command {
	return command{
		name: "compare", operands: "[NAME=]BOARD[#DIM=VALUE]...", summary: "correlate two or more boards, and say who moved",
		examples: []example{
			{"compare yesterday.json today.json", "see what changed"},
			{"compare board.json 'board.json#language=Go'", "hold a slice to the overall board"},
			{"compare board.json published.csv --columns model=System,score=pass@1", "use a table of names with scores or ranks"},
		},
		declare: declareCompare,
	}
}

// compare holds the flags of the compare command, and the files that it has read.
type compare struct {
	*session
	options agreement.CompareOptions
	table   agreement.RankingOptions

	contents map[string][]byte // a stream can be read once, and may give several boards
	tables   int
}

func declareCompare(s *session, flags *flagSet) action {
	c := &compare{session: s, contents: map[string][]byte{}}
	g := flags.group("Choosing models")
	g.StringArrayVar(&c.options.Exclude, "exclude", nil, "leave out the model `NAME`; repeatable")
	g.Var(mapValue{entries: &c.options.Rename}, "rename", "match two spellings, as `OLD=NEW`; repeatable")
	g = flags.group("Reading boards that are tables")
	g.Var(mapValue{entries: &c.table.Columns, several: true}, "columns",
		"`ROLE=NAME,...` for columns that are not detected. Roles: model score rank votes. ONE|OTHER is the first that a table has")
	g.StringArrayVar(&c.table.Where, "where", nil, "keep rows where `COL=VALUE`; also != < <= > >= ~ !~; repeatable")
	g.BoolVar(&c.table.SkipBadRows, "skip-bad-rows", false, "count and report bad rows instead of stopping at the first")
	out := declareOutput(s, flags, agreement.ComparisonWarningCodes())
	return func(ctx context.Context, operands []string) error { return c.run(ctx, out, operands) }
}

func (c *compare) run(ctx context.Context, out *output, operands []string) error {
	if len(operands) < 2 {
		return usage.Errorf("compare takes two or more boards: saved JSON, or tables of names with scores or ranks")
	}
	boards, err := c.nameOperands(operands)
	if err != nil {
		return err
	}
	var inputs []string
	for _, board := range boards {
		file, _ := cutSlice(board.path)
		inputs = append(inputs, file)
	}
	if err := out.check(inputs); err != nil {
		return err
	}
	rankings := make([]agreement.Ranking, len(boards))
	for i, board := range boards {
		if rankings[i], err = c.read(ctx, board); err != nil {
			return err
		}
	}
	if c.tables < len(boards) && len(c.table.Where) > 0 || c.tables == 0 && (len(c.table.Columns) > 0 || c.table.SkipBadRows) {
		return usage.Errorf("--where, --columns and --skip-bad-rows read tables, not saved JSON; pick a slice of that with FILE#DIM=VALUE")
	}
	comparison, err := agreement.Compare(ctx, rankings, c.options)
	if err != nil {
		return err
	}
	return out.write(report.Comparison(comparison), comparison.Warnings)
}

func (c *compare) read(ctx context.Context, board named) (agreement.Ranking, error) {
	file, slice := cutSlice(board.path)
	data, whole := c.contents[file]
	if !whole {
		var err error
		data, err = readSaved(c.session, file, io.ReadAll)
		whole = err == nil // otherwise it is a folder, a glob or a sheet, or the reader of tables will say what is wrong
	}
	source := c.files().Open(file)
	if whole {
		c.contents[file], source = data, c.files().FromReader(file, bytes.NewReader(data))
	}

	schema, err := jsondoc.Schema(data)
	if !strings.HasPrefix(schema, "btrank.") {
		if err != nil && bytes.Contains(data[:min(len(data), 100)], []byte(`"btrank.`)) {
			return agreement.Ranking{}, fmt.Errorf("%s: %w", file, err)
		}
		c.tables++
		c.table.Slice = slice
		return agreement.ReadRanking(ctx, board.name, source, c.table)
	}
	switch kindOf(schema) {
	case kindOf(leaderboard.Schema):
		result, err := leaderboard.ReadResult(bytes.NewReader(data))
		if err != nil {
			return agreement.Ranking{}, fmt.Errorf("%s: %w", file, err)
		}
		return agreement.FromResult(board.name, result, slice)
	case kindOf(winrate.Schema):
		result, err := winrate.ReadResult(bytes.NewReader(data))
		if err != nil {
			return agreement.Ranking{}, fmt.Errorf("%s: %w", file, err)
		}
		return agreement.FromWinRates(board.name, result, slice)
	}
	return agreement.Ranking{}, fmt.Errorf("%s is a %s result, which holds no board; give one from rank or winrate", file, text.Quote(schema))
}

// kindOf returns a schema without its version, which the kind's own reader checks.
func kindOf(schema string) string {
	kind, _, _ := strings.Cut(schema, "/")
	return kind
}
