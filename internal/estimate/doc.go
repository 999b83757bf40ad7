// Package estimate turns the votes of one board into ratings with intervals. It also holds the rules that
// every command shares: those for thin data, and [Rank].
//
//  1. A [Sorter] makes a [Sample]: the votes in one canonical order, so that nothing after it depends on the
//     order of rows, the side that a model stood on, or the split among workers.
//  2. [Fit] fits some groups of the sample, refits resamples of them, and measures how far their votes depend on
//     each other. The [Fitted] value keeps all three.
//  3. [Fitted.Estimates] reads intervals from it, by the method that the [Settings] name, and widens them for that
//     dependence. [Fitted.Ahead] says which gaps are more than chance.
//
// [Run] takes every group of a sample through the last two steps. A [Timeline] gives the votes of each board
// of a history, and finds the models that changed.
//
// Models are numbers here; package leaderboard gives them names. A cell is a number of equal votes. A group
// is a set of models that are linked by votes, and ratings compare only within one. A strength is in
// log-odds, and a rating is a strength in points, about its group's centre. A gap is one rating less
// another. The prior is a number of virtual wins and losses for each model, which keep its strength finite.
// A cluster is a set of votes that may depend on each other: those of one prompt, voter or ballot. A member is a
// row that may be in one. A discount is a weight that one board gives a member, by a cap or by its age.
package estimate
