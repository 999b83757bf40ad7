package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

var compareCommand = command{
	name: "compare", operands: "[NAME=]BOARD[#DIM=VALUE]...",
	summary: "correlate two or more boards, and say who moved",
	examples: []example{
		{"compare yesterday.json today.json", "see what changed"},
		{"compare board.json 'board.json#language=Go'", "hold a slice to the overall board"},
		{"compare board.json published.csv --columns model=System,score=pass@1", "use a table of scores or ranks"},
	},
	common:  "rename",
	declare: declareCompare,
}

// compare holds the flags of the compare command.
type compare struct {
	*session
	options agreement.CompareOptions
	table   agreement.RankingOptions
	tables  int // how many of the boards were tables
}

func declareCompare(s *session, flags *flagSet) action {
	c := &compare{session: s}
	g := flags.group("Choosing models")
	g.StringArrayVar(&c.options.Exclude, "exclude", nil, "leave out the model `NAME`; repeatable")
	g.Var(mapValue{entries: &c.options.Rename}, "rename", "match two spellings, as `OLD=NEW`; repeatable")
	g = flags.group("Reading boards that are tables")
	g.Var(mapValue{entries: &c.table.Columns, several: true}, "columns", "`ROLE=NAME,...` for columns that are "+
		"not detected. Roles: model score rank votes. ONE|OTHER is the first that a table has")
	g.StringArrayVar(&c.table.Where, "where", nil, "keep rows where `COL=VALUE`; also != < <= > >= ~ !~; repeatable")
	g.BoolVar(&c.table.SkipBadRows, "skip-bad-rows", false, skipBadRowsHelp)
	s.declareEncoding(flags)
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
	opened := map[string]pickBoard{} // a stream can be read once, and may give several boards
	rankings := make([]agreement.Ranking, len(boards))
	for i, board := range boards {
		file, slice := cutSlice(board.path)
		if opened[file] == nil {
			opened[file], err = c.openBoards(ctx, file)
			if err != nil {
				return fmt.Errorf("%s: %w", file, err)
			}
		}
		rankings[i], err = opened[file](board.name, slice)
		if err != nil {
			return err
		}
	}
	readsTables := len(c.table.Columns) > 0 || c.table.SkipBadRows
	if len(c.table.Where) > 0 && c.tables < len(boards) || readsTables && c.tables == 0 {
		return usage.Errorf("--where, --columns and --skip-bad-rows read tables, not saved JSON; " +
			"pick a slice of that with FILE#DIM=VALUE")
	}
	comparison, err := agreement.Compare(ctx, rankings, c.options)
	if err != nil {
		return err
	}
	return out.write(report.Comparison(comparison), comparison.Warnings)
}

// pickBoard returns one board of a file under a name.
type pickBoard func(name, slice string) (agreement.Ranking, error)

func (c *compare) openBoards(ctx context.Context, file string) (pickBoard, error) {
	// If it cannot be read, it is a folder, a glob or a sheet, or else the reader of tables will say what is wrong.
	data, unread := readSaved(c.session, file, io.ReadAll)
	if errors.Is(unread, usage.Err) {
		return nil, unread
	}
	isObject := bytes.HasPrefix(bytes.TrimSpace(jsondoc.Unmarked(data)), []byte("{"))
	// The kind is told without parsing, which takes long on a large result, and fails on a damaged one.
	holds := func(schema string) bool {
		kind, _, _ := strings.Cut(schema, "/")
		return isObject && bytes.Contains(data, []byte(`"`+kind+"/"))
	}
	switch {
	case holds(leaderboard.Schema):
		result, err := leaderboard.ReadResult(bytes.NewReader(data))
		return func(name, slice string) (agreement.Ranking, error) {
			return agreement.FromResult(name, result, slice)
		}, err
	case holds(winrate.Schema):
		result, err := winrate.ReadResult(bytes.NewReader(data))
		return func(name, slice string) (agreement.Ranking, error) {
			return agreement.FromWinRates(name, result, slice)
		}, err
	case holds(agreement.Schema), holds(agreement.ComparisonSchema), holds(pairing.Schema):
		return nil, errors.New("this result holds no board; give one from rank or winrate")
	}
	return func(name, slice string) (agreement.Ranking, error) {
		source := c.files().Open(file)
		if unread == nil {
			source = c.files().FromReader(file, bytes.NewReader(data))
		}
		c.tables++
		c.table.Slice = slice
		return agreement.ReadRanking(ctx, name, source, c.table)
	}, nil
}
