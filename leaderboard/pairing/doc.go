// Package pairing chooses which two models an arena shows next.
//
// [New] makes a [Sampler] from the latest leaderboard, from given weights, or from both, and
// [FromTally] from the votes so far. [Sampler.Draw] then draws a pair in O(log n) time and shuffles
// its sides. A service makes a new sampler whenever it refreshes its leaderboard.
//
// Under [StrategyWeights], which is the rule of the BigCodeArena paper, p(i, j) ∝ wi·wj. An
// established model has w = 1, and a newcomer more, which fades as its votes come in.
//
// Under [StrategyAdaptive], w follows how much one more vote would narrow the model's interval,
// and p(i, j) is also scaled by how evenly i and j are matched, since a foregone result teaches little.
// Every pair keeps some chance, so that the votes go on linking the whole board.
//
// [Sampler.Result] lists the probabilities, with seeded draws.
package pairing
