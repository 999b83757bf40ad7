// Package audit asks two things of a board: is its lead settled, and do a few voters decide it?
//
//	tally := leaderboard.NewTally(leaderboard.TallyOptions{KeepVoters: true})
//	err := tally.Read(ctx, source, leaderboard.ReadOptions{}) // or tally.Add, with Vote.Voter
//	result, err := audit.Run(ctx, tally, audit.Options{})
//
// The board is the overall one, ranked by estimate, and of it the largest group of models that are linked
// by votes. The line runs between its first places and the rest, and the lead is the gap across that line.
// It is settled by the rule of package decide.
// Its fragility is a set of votes without which a model from below the line passes one from above.
//
// An outright vote is neither a tie nor both-bad. Each voter is judged against a held-out board: one that
// was fitted without their fold, which is a tenth of the voters. A test bets that the voter follows some
// bad habit, against the furthest that an honest voter might go that way, and its evidence is the ratio of
// the two likelihoods (an e-value). A voter is unusual if the evidence is strong, given how many were
// tested. A ring is a set of accounts that vote on little but one model, and together push it up or down.
//
// Unusual does not mean dishonest, and the audit leaves nobody out. [Result.Flagged] lists the voters for
// [leaderboard.ReadOptions.Ban] or [leaderboard.Tally.Without], should you decide to.
package audit
