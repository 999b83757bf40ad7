// Package leaderboard turns pairwise votes into ranked boards with intervals.
//
// Votes are counted once, and everything after works on the counts:
//
//  1. A [Tally] counts votes, overall and in each slice of some dimensions such as language and topic.
//     A service calls [Tally.Add] as votes arrive. [Tally.Read] counts a whole [Source], which packages
//     votefile, votearrow and votesql make from files and databases. Tallies can be merged and saved.
//  2. [Rank] fits Bradley–Terry strengths to each board, resamples the votes for intervals, and ranks
//     the models. It may run while other goroutines add votes.
//  3. The [Result] holds the boards, with warnings about thin or doubtful data. It saves itself as JSON,
//     and package report draws it as a table, a plot or a page.
//
// A tally can also keep the period of each vote, such as its week. [History] then makes a board for each
// period, and finds the models that changed.
//
// A dimension is a way to divide votes, and a slice is the votes with one of its values. A board ranks the
// models on all the votes or on one slice. Models that are linked by votes form a group, and ratings compare
// only within one. The prior is a few virtual wins and losses, which keep every rating finite.
//
// The zero value of each options struct is the default: 100 resamples, 95% intervals, and a small prior
// only where the votes are too few to stand without one.
//
// A board depends on its votes and the options alone: not on the order of the votes, the side that a
// model stood on, the split into files or the number of workers. Nor does it depend on the other boards,
// unless it is pooled or aligned.
//
// # Flags in error messages
//
// Errors and warnings name an option by its command-line flag. These are the fields:
//
//	ReadOptions
//	  --columns Columns              --labels Labels                --score-range ScoreRange
//	  --skip-bad-rows SkipBadRows    --where Where                  --match Match
//	  --exclude Exclude              --rename Rename                --unique Unique
//	  --join Join                    --join-on JoinOn               --time Time
//	  --voter Voter                  --ban Ban                      --workers Workers
//	TallyOptions
//	  --by By                        --cluster Cluster              --control Controls
//	  --aspects Aspects              --every Every
//	Options
//	  --intervals Intervals          --resamples Resamples          --level Level
//	  --seed Seed                    --rank-by RankBy               --prior Prior
//	  --ties Ties                    --both-bad BothBad             --method Method
//	  --k K                          --pool Pool                    --position-bias PositionBias
//	  --cap Cap                      --anchor Anchor                --align-to AlignTo
//	  --standardize Standardize      --min-votes MinVotes           --hide Hide
//	  --models Models                --balance-pairs BalancePairs   --only Only
//	  --workers Workers              --head-to-head HeadToHead
//	HistoryOptions
//	  --every Every                  --window Window                --half-life HalfLife
//
// Five values have names of their own: "--by none" is [TallyOptions.OverallOnly], "--align-to overall" is
// [Options.AlignToOverall], "--align-to none" is [Options.CenterSlices], "--prior 0" is [NoPrior], and
// "--resamples 0" is [NoResamples].
//
// # Names that look alike
//
//   - [Entry.Estimate] is the fit to all votes. [Entry.Rating] sets the rank, and is by default the median of
//     the resamples. [Board.WinChance] follows from ratings, and [HeadToHead.PA] from estimates.
//   - A [Tally] is counts in memory, to be ranked. [Count] makes [Counts], a table to be stored and read back.
//   - [Vote.Count] repeats a vote, which narrows intervals. [Vote.Weight] only changes its say in the fit.
//   - [Options] and [ReadOptions] are what you ask for. [Method] and [Reading] are what a result records of
//     them. [Options.Method] is something else: the [Algorithm], recorded as [Method.Name].
//   - [ReadOptions.Exclude] drops a model's votes. [Options.Hide], [Options.Only] and [Options.MinVotes] still
//     fit them and only leave the model off the boards; Hide also keeps its name out of all else.
//   - [ReadOptions.Ban] drops a voter's votes as they are read, and [Tally.Without] once they are counted.
//     [Options.Cap] keeps them, with less weight.
//   - [ReadOptions.Match] keeps the votes whose sides agree, for every board. [DimensionMatched] is one more
//     board, of such votes.
//   - [Options.Anchor] gives one model a rating. [Options.AlignTo] takes the scale of an earlier result, and
//     [Options.AlignToOverall] gives the slices that of this one.
//   - [Entry.WinRate] is a model's share of wins on one board. A [WinRate] is one cell of a heatmap. Package
//     winrate holds models against one baseline.
//   - [Board.Dimension] is a name, such as "language". A [Dimension] is what pooling found about one.
//   - [Tally.Add] takes two models, and [Tally.AddRanking] a ballot of any number. [Rank] makes the boards.
package leaderboard
