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
// Errors, and the advice of warnings, name options by their Go names. A warning's Message names none, and is
// fit to show to those who only read the boards.
package leaderboard
