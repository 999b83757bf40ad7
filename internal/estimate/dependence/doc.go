// Package dependence says how much wider an interval must be where votes share prompts or voters.
//
// The method is a two-way cluster-robust sandwich (Cameron, Gelbach and Miller, 2011), shrunk towards a model of
// random effects. A cluster is the votes of one prompt, or of one voter. A taste is how far a model's strength
// departs from its usual one in a cluster, and τ is the deviation of the tastes of one column. One model has few
// clusters to learn from, but all the models together measure τ well. So a rating leans on τ where it has few
// clusters, and on its own votes where it has many.
//
//  1. A [Summer] adds up, cluster by cluster, the [Sums] of one column.
//  2. [New] takes the sums of the prompts, of the voters, and of the pairs of both, and finds each τ.
//  3. [Rule.Value] and [Rule.Gap] give the [Widening] of one estimate.
//
// A vote has the residual r and the information h, and its x is +1 for its model A, −1 for B, and its controls.
// H is the information of the fit and M the middle of its plain sandwich, and T is the diagonal of H. For a
// matrix X, [X] is the variance that H⁻¹·X·H⁻¹ gives the estimate in question. docs/methods.md has the whole rule.
package dependence
