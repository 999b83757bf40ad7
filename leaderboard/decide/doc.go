// Package decide says whether the votes so far are enough: to name the best model, or to let one replace another.
//
//	decision, err := decide.Run(ctx, tally, decide.Options{Margin: 20, Draws: 50})
//	if decision.Verdict == decide.Undecided {
//		// judge decision.Draws, add those votes to the tally, and ask again
//	}
//
// It is safe to ask after every batch. A verdict rests on an e-value, whose chance of ever being wrong is at
// most 1 − level, however often one looks. It needs no earlier result, and it can vanish again as votes come in.
//
// The leader is the model with the highest estimate, or in a gate the candidate. Its rivals are all the other
// models, or in a gate the baseline. A rival is cleared once the leader is settled to be no worse than it, but
// for the margin. A rival that is not cleared is a contender.
//
// The errors allow for prompts, voters, ballots and the tally's controls, as those of [leaderboard.Rank] do.
package decide
