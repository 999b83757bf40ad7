package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

var rankCommand = command{
	name: "rank", operands: "FILE...", summary: "rank models from pairwise votes, overall and by slice",
	examples: []example{
		{"", "rank a built-in simulated sample"},
		{"votes.csv", "rank CSV, JSON, Parquet or BOOK.xlsx#SHEET; or a folder, a glob, or - for standard input"},
		{"votes.csv --head-to-head -o board.html -o board.json", "make a page, and save the result"},
		{"votes.csv --by topic --where 'language=Python'", "choose the votes and the slices"},
		{"games.csv --columns a=host,b=guest,score_a=scored,score_b=conceded", "name the columns"},
	},
	common: "resamples min-votes head-to-head top",
	declare: func(s *session, flags *flagSet) action {
		r := declareRank(s, flags)
		return r.in.withSource(r.run)
	},
}

// rank holds the flags of the rank command.
type rank struct {
	flags      *flagSet
	in         *input
	out        *output
	readModels modelsReader

	tally   leaderboard.TallyOptions
	options leaderboard.Options
	alignTo string
	frozen  string

	testsChanges bool // clusters then matter even without intervals
}

func declareRank(s *session, flags *flagSet) *rank {
	r := &rank{flags: flags, in: declareInput(s, flags)}
	o := &r.options
	declareResampling(flags, &o.Resamples, &o.Level, &o.Seed)

	g := flags.group(intervalFlags)
	textVar(g, &o.Intervals, "intervals", "the `KIND`: bootstrap (default), sandwich or none")
	declareCluster(g, &r.tally.Cluster)

	r.in.declareVoters(flags)
	flags.group(voterFlags).Func("cap", "weigh each voter's votes on a board as at most `N` votes",
		withWhole(1, func(n int64) { o.Cap = n }))

	g = flags.group(modelFlags)
	g.Func("prior", "give each model `W` virtual wins and losses; 0 for none (default auto: 0.5 on thin data)",
		r.setPrior)
	textVar(g, &o.Ties, "ties", "the `MODEL` for ties: half (default), drop, davidson or rao-kupper")
	textVar(g, &o.BothBad, "both-bad", "the `RULE` for both-bad votes: tie (default) or drop")
	declareControl(g, &r.tally.Controls)
	g.BoolVar(&o.Standardize, "standardize", false, "divide each control by its root mean square")
	g.BoolVar(&o.PositionBias, "position-bias", false, "fit an advantage for side A, or for the home team")
	g.BoolVar(&o.BalancePairs, "balance-pairs", false, "weigh each vote by 1/max(its pair's votes, 50)")
	textVar(g, &o.Method, "method", "the `METHOD`: bt (default), or elo for online Elo in row order")
	g.Func("k", "the step `K` of online Elo (default 4)", setNonzero(&o.K, "it must be more than 0"))

	g = flags.group("The boards")
	textVar(g, &o.RankBy, "rank-by",
		"the `NUMBER` that sets ranks: median (default), or estimate, which no seed moves")
	g.Func("anchor", "shift the ratings so that `NAME=RATING`", r.setAnchor)
	g.StringVar(&r.alignTo, "align-to", "",
		"the `SCALE`: an earlier RESULT.json's; overall (default), for each slice; or none, to centre each slice")
	g.StringVar(&r.frozen, "frozen", "",
		"keep the ratings in `FILE`, a RESULT.json or a table of model and rating, and fit only the other models")
	g.BoolVar(&o.Pool, "pool", false, "let slices borrow strength from each other, and say whether they differ")
	g.Func("aspects", "add a board for each further outcome in `COL,...`, such as correctness",
		addNames(&r.tally.Aspects))
	g.Func("min-votes", "list only models with `N` votes (default 1 overall, 3 in a slice)",
		withWhole(0, func(n int64) { o.MinVotes = max(n, 1) })) // a model with no vote is on no board anyway
	g.StringArrayVar(&o.Hide, "hide", nil, "fit the model `NAME`, but show its name nowhere; repeatable")
	g.BoolVar(&o.HeadToHead, "head-to-head", false, "add each pair's record, win chance and gap")

	r.readModels = declareModels(s, flags, &o.Only)
	r.out = declareOutput(s, flags, leaderboard.WarningCodes())
	return r
}

func (r *rank) setPrior(value string) error {
	if value == "auto" {
		r.options.Prior = leaderboard.AutoPrior
		return nil
	}
	weight, err := parseNumber(value)
	if err != nil || weight < 0 {
		return errors.New("it must be auto, or a weight of 0 or more")
	}
	r.options.Prior = cmp.Or(leaderboard.Prior(weight), leaderboard.NoPrior)
	return nil
}

func (r *rank) setAnchor(value string) error {
	at := strings.LastIndex(value, "=")
	if at < 0 || r.options.Anchor != nil {
		return errors.New("give one anchor, as NAME=RATING")
	}
	rating, err := parseNumber(value[at+1:])
	r.options.Anchor = &leaderboard.Anchor{Model: value[:at], Rating: rating}
	return err
}

// prepare completes the options from the flags, and checks them before anything long is read.
func (r *rank) prepare(ctx context.Context) error {
	o := &r.options
	o.Workers, o.Progress = r.in.workers, r.in.track("resampling")
	r.tally.By, r.tally.OverallOnly = r.in.dimensions()
	r.tally.KeepOrder, r.tally.KeepVoters = o.Method == leaderboard.OnlineElo, o.Cap > 0
	if err := r.readOptionFiles(ctx); err != nil {
		return err
	}
	if err := o.Check(r.tally); err != nil {
		return err
	}
	sandwich := o.Intervals == leaderboard.IntervalsSandwich
	noIntervals := o.Intervals == leaderboard.IntervalsNone || o.Resamples == leaderboard.NoResamples && !sandwich
	if noIntervals && r.tally.Cluster != "" && r.tally.Cluster != leaderboard.NoClusters && !o.Pool && !r.testsChanges {
		return usage.Errorf("--cluster shapes the intervals, and none are asked for")
	}
	// These two are harmless, and a script may pass them on every run.
	if noIntervals && r.flags.given("level") {
		r.in.note("--level has no effect, as there are no intervals")
	}
	if (noIntervals || sandwich) && r.flags.given("seed") {
		r.in.note("--seed has no effect, as nothing is resampled")
	}
	r.fitPairsToOutput()
	return nil
}

// readOptionFiles completes the options from --models, --frozen and --align-to.
func (r *rank) readOptionFiles(ctx context.Context) (err error) {
	o := &r.options
	o.Models, err = r.readModels(ctx)
	if err != nil {
		return err
	}
	if r.flags.given("frozen") {
		o.Frozen, err = r.in.readFrozen(ctx, r.frozen)
		if err != nil {
			return err
		}
	}
	switch {
	case r.alignTo == leaderboard.DimensionOverall:
		o.AlignToOverall = true
	case r.alignTo == "none":
		o.CenterSlices = true
	case r.flags.given("align-to"):
		r.in.renewed = append(r.in.renewed, r.alignTo) // today's board may replace yesterday's
		o.AlignTo, err = readSaved(r.in.session, r.alignTo, leaderboard.ReadResult)
	}
	return err
}

// readFrozen opens the file of --frozen: a saved result if it is named as JSON, and otherwise a table.
func (s *session) readFrozen(ctx context.Context, path string) (*leaderboard.Result, error) {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return readSaved(s, path, leaderboard.ReadResult)
	}
	return leaderboard.ReadFrozen(ctx, s.files().Open(path))
}

// fitPairsToOutput asks for no head-to-head pairs that nothing would show, and for no more than a page holds.
func (r *rank) fitPairsToOutput() {
	shown := false
	for _, d := range r.out.destinations {
		shown = shown || !isTidy(d.format) && d.format != report.FormatSVG && !d.options.Wide
		if d.format == report.FormatHTML {
			r.options.MaxPairs = limit.DrawnRows
		}
	}
	if r.options.HeadToHead && !shown {
		r.options.HeadToHead = false
		r.in.note("--head-to-head has no effect, as this output holds no pairs; JSON does")
	}
}

func (r *rank) run(ctx context.Context, source leaderboard.Source) error {
	if err := r.prepare(ctx); err != nil {
		return err
	}
	tally, err := r.in.readTally(ctx, source, r.tally)
	if err != nil {
		return err
	}
	result, err := leaderboard.Rank(ctx, tally, r.options)
	if err != nil {
		return err
	}
	return r.write(result)
}

func (r *rank) write(result *leaderboard.Result) error {
	warnings := r.out.located(leaderboard.DimensionOverall, "", result.Warnings)
	for _, board := range result.Boards {
		warnings = append(warnings, r.out.located(board.Dimension, board.Value, board.Warnings)...)
	}
	return r.out.write(report.Leaderboard(result), warnings)
}
