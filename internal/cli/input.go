package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cli/postgres"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

const skipBadRowsHelp = "count and report bad rows instead of stopping at the first"

// input holds the flags that say how rows become votes.
type input struct {
	*session
	options leaderboard.ReadOptions
	join    string
	table   string
	by      []string
	bans    []string // the files
}

func declareInput(s *session, flags *flagSet) *input {
	in := &input{session: s}
	o := &in.options

	g := flags.group(readingFlags)
	g.Var(mapValue{entries: &o.Columns, several: true}, "columns",
		"name columns that are not detected, as `ROLE=NAME,...` Roles: a b winner second_winner "+
			"swapped_winner swapped anony winner_name "+
			"loser tie score score_a score_b rank_a rank_b win_rate count weight wins_a wins_b ties both_bad; "+
			"ballot model rank lower higher higher_is_better ranking scores ranks; or a dimension or control. "+
			"NAME may be empty for none, @file, X+Y, a pattern with *, a position such as #2, "+
			"or a dotted path, in which @last is the last element")
	g.Var(mapValue{entries: &o.Labels, several: true, freeKey: true}, "labels",
		"read more labels, as `TEXT=OUTCOME,...` Outcomes: a b tie both_bad skip")
	g.Func("score-range", "the scores `B,A` at which B and A win outright (default 0,1)", in.setScoreRange)
	g.Func("strong-weight", "count a strong verdict such as A>>B as `W` plain ones (default 3)",
		setAtLeastOne(&o.StrongWeight))
	g.StringVar(&o.Records, "records", "", "in JSON, the rows are the elements of the list at `PATH`")
	g.StringVar(&o.Dates, "dates", "", "the `ORDER` in dates such as 03/04/2024: dmy or mdy")
	g.StringVar(&in.table, "table", "", "the table or view `T` to read, where a FILE is a postgres:// URL")
	g.StringVar(&in.join, "join", "", "take more columns, such as the topic, from `FILE`")
	g.StringVar(&o.JoinOn, "join-on", "", "the key `COL` of --join, or LEFT=RIGHT if it has two names")
	g.StringVar(&o.Unique, "unique", "",
		"count a vote whose id in `COL` repeats only once; none keeps a repeated vote_id, and a copy of a file")
	g.BoolVar(&o.SkipBadRows, "skip-bad-rows", false, skipBadRowsHelp)
	s.declareEncoding(flags)

	g = flags.group(choosingFlags)
	g.Func("by", "slice by `COL,...`; language+topic crosses two; @file by source file; none for overall only "+
		"(default: language, environment and topic, where present)", addNames(&in.by))
	g.StringArrayVar(&o.Where, "where", nil,
		"keep rows where `COL=VALUE`; also != < <= > >=, and ~ !~ for a regular expression; repeatable")
	g.Func("match", "keep votes whose two sides have the same value of `DIM`", addNames(&o.Match))
	g.StringArrayVar(&o.Exclude, "exclude", nil, "drop the votes of the model `NAME`; repeatable")
	g.Var(mapValue{entries: &o.Rename}, "rename", "merge two spellings, as `OLD=NEW`; repeatable")
	return in
}

func (in *input) setScoreRange(value string) (err error) {
	ends := strings.Split(value, ",")
	if len(ends) != 2 {
		return errors.New("it needs two numbers, such as 0,1")
	}
	for i, end := range ends {
		in.options.ScoreRange[i], err = parseNumber(end)
		if err != nil {
			return err
		}
	}
	if in.options.ScoreRange[0] == in.options.ScoreRange[1] {
		return errors.New("the two numbers must differ")
	}
	return nil
}

// dimensions returns --by as the libraries take it.
func (in *input) dimensions() (by []string, overallOnly bool) {
	by = slices.DeleteFunc(slices.Clone(in.by), func(name string) bool { return name == "none" })
	return by, len(by) < len(in.by)
}

func (in *input) readOptions() leaderboard.ReadOptions {
	options := in.options
	options.Workers, options.Note, options.OptionNames = in.workers, in.note, in.flagOf
	if in.join != "" {
		options.Join = in.files().Open(in.join)
	}
	return options
}

// source returns the rows of the files, and of the table in each database, among the operands.
func (in *input) source(operands []string) (none leaderboard.Source, err error) {
	if len(operands) == 0 {
		return none, usage.Errorf(
			"no file of votes is given; use - for standard input, or 'leaderboard sample' to get one to try")
	}
	var paths, urls []string
	var sources []leaderboard.Source
	for _, operand := range operands {
		url, isURL := in.urls[operand]
		switch {
		case !isURL:
			paths = append(paths, operand)
		case in.table == "":
			return none, usage.Errorf("name the table of votes in the database with --table")
		case slices.Contains(urls, url):
			return none, usage.Errorf("a database is given twice, which would count its votes twice")
		default:
			urls = append(urls, url)
			sources = append(sources, spinning(postgres.Source(url, in.table), in.track("counting in the database")))
		}
	}
	if len(urls) == 0 && in.table != "" {
		return none, usage.Errorf("--table needs a database: give a postgres:// URL in place of a file")
	}
	if len(paths) > 0 {
		sources = append(sources, in.open(paths...))
	}
	return leaderboard.Concat(sources...), nil
}

// withSource makes an action of what a command does with the rows of its operands.
func (in *input) withSource(run func(context.Context, leaderboard.Source) error) action {
	return func(ctx context.Context, operands []string) error {
		source, err := in.source(operands)
		if err != nil {
			return err
		}
		return run(ctx, source)
	}
}

// readTally counts the votes of a source, less those of any ban.
func (in *input) readTally(
	ctx context.Context, source leaderboard.Source, options leaderboard.TallyOptions,
) (*leaderboard.Tally, error) {
	if err := in.readBans(options.KeepVoters); err != nil {
		return nil, err
	}
	tally := leaderboard.NewTally(options)
	return tally, tally.Read(ctx, source, in.readOptions())
}
