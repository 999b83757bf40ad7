// Package btrank turns pairwise votes into leaderboards that people can trust.
//
// It holds no code of its own. Most programs need only package leaderboard, and perhaps one source of
// votes and package report. Data moves through the packages from left to right, once:
//
//	files, Arrow, SQL → rows → counts per slice → fit → resample → boards → table, JSON, page
//
// Reading:
//
//   - [github.com/btrank/btrank/leaderboard/votefile] reads CSV, JSON and xlsx.
//   - [github.com/btrank/btrank/leaderboard/votearrow] reads and writes Parquet and Arrow.
//   - [github.com/btrank/btrank/leaderboard/votesql] counts votes inside a database.
//
// Computing:
//
//   - [github.com/btrank/btrank/leaderboard] counts votes and ranks the models, overall and by slice.
//   - [github.com/btrank/btrank/leaderboard/decide] says when to stop collecting votes, and gates a candidate.
//   - [github.com/btrank/btrank/leaderboard/audit] asks whether the lead is settled, and finds unusual voters.
//   - [github.com/btrank/btrank/leaderboard/winrate] rates models against one baseline.
//   - [github.com/btrank/btrank/leaderboard/agreement] scores judges against people, and compares boards.
//   - [github.com/btrank/btrank/leaderboard/pairing] picks the next pairs to show.
//   - [github.com/btrank/btrank/bt] and [github.com/btrank/btrank/bootstrap] are the fit and the
//     resampling underneath, on numbers alone.
//
// Writing:
//
//   - [github.com/btrank/btrank/leaderboard/report] draws any result as a table, a plot or a page.
//
// The command in examples/leaderboard does all of this from a shell, and examples/service is a small arena.
package btrank
