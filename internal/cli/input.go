package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// The headings of the flag groups that commands share.
const (
	readingFlags    = "Reading"
	choosingFlags   = "Choosing votes and slices"
	intervalFlags   = "Intervals"
	writingFlags    = "Writing"
	everywhereFlags = "General"
)

// input holds the flags that say how rows become votes.
type input struct {
	*session
	options leaderboard.ReadOptions
	join    string
	table   string
	by      []string
}

func declareInput(s *session, flags *flagSet) *input {
	in := &input{session: s}
	o := &in.options

	g := flags.group(readingFlags)
	g.Var(mapValue{entries: &o.Columns, several: true}, "columns", "name columns that are not detected, as `ROLE=NAME,...` Roles: a b winner winner_name "+
		"loser score score_a score_b count weight wins_a wins_b ties both_bad, or a dimension or control (language_a=...). "+
		"A nested field is a dotted path; @last picks the last element")
	g.Var(mapValue{entries: &o.Labels, several: true, freeKey: true}, "labels", "read more labels, as `TEXT=OUTCOME,...` Outcomes: a b tie both_bad skip")
	g.Func("score-range", "the scores `B,A` at which B and A win outright (default 0,1)", in.setScoreRange)
	g.StringVar(&in.table, "table", "", "the table or view `T` to read, where a FILE is a postgres:// URL")
	g.StringVar(&in.join, "join", "", "take more columns, such as the topic, from `FILE`")
	g.StringVar(&o.JoinOn, "join-on", "", "the key `COL` of --join, or LEFT=RIGHT if it has two names")
	g.StringVar(&o.Unique, "unique", "", "count a vote whose id in `COL` repeats only once")
	g.BoolVar(&o.SkipBadRows, "skip-bad-rows", false, "count and report bad rows instead of stopping at the first")

	g = flags.group(choosingFlags)
	g.Var(listValue{&in.by}, "by", "slice by `COL,...`; language+topic crosses two; none for overall only "+
		"(default: language, environment and topic, where present)")
	g.StringArrayVar(&o.Where, "where", nil, "keep rows where `COL=VALUE`; also != < <= > >=, and ~ !~ for a regular expression; repeatable")
	g.Var(listValue{&o.Match}, "match", "keep votes whose two sides have the same value of `DIM`")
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
		if in.options.ScoreRange[i], err = parseNumber(end); err != nil {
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
	options.Workers, options.Note = in.workers, in.note
	if in.join != "" {
		options.Join = in.files().Open(in.join)
	}
	return options
}

// source returns the votes of the operands.
func (in *input) source(operands []string) (leaderboard.Source, error) {
	if len(operands) == 0 {
		return leaderboard.Source{}, usage.Errorf("no file of votes is given; use - for standard input, or 'leaderboard sample' to get one to try")
	}
	return in.openAll(operands)
}

func (s *session) files() votefile.Options {
	return votefile.Options{Formats: []votefile.Format{votearrow.Format()}, Stdin: s.stdin}
}

// open returns the rows of files in any format, with a progress bar.
func (s *session) open(paths ...string) leaderboard.Source {
	files := s.files()
	files.Progress = s.track("reading")
	return files.Open(paths...)
}

// declareResampling declares the flags of the bootstrap. Its caller fills in the workers.
func declareResampling(flags *flagSet) *bootstrap.Options {
	options := new(bootstrap.Options)
	g := flags.group(intervalFlags)
	g.Func("resamples", "draw `N` resamples; 0 gives the estimate alone (default 100)", func(value string) error {
		n, err := parseWhole(value, 0)
		if options.Resamples = int(min(n, 1<<30)); n == 0 {
			options.Resamples = bootstrap.NoResamples
		}
		return err
	})
	g.Func("level", "the share `P` of the time that an interval holds the truth (default 0.95)", func(value string) (err error) {
		if options.Level, err = parseNumber(value); err == nil && options.Level == 0 {
			err = errors.New("it must lie between 0 and 1")
		}
		return err
	})
	g.Var(seedValue{&options.Seed}, "seed", "the seed `N` of the resamples (default 1)")
	return options
}

// seedValue is a seed as the libraries take it, where 0 needs a value of its own.
type seedValue struct{ seed *int64 }

func (v seedValue) String() string { return "" }
func (v seedValue) Type() string   { return "seed" }

func (v seedValue) Set(value string) (err error) {
	if *v.seed, err = parseWhole(value, 0); *v.seed == 0 {
		*v.seed = bootstrap.ZeroSeed
	}
	return err
}
