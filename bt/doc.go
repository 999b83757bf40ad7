// Package bt fits Bradley–Terry strengths to counts of wins among numbered competitors.
//
// The model is
//
//	logit P(A beats B) = θ[A] − θ[B] + β·x
//
// where x holds a row's controls, if there are any. A tie is half a win for each side, or a third
// outcome under one of the other [TieModel] values.
//
// [Strengths] is the plain fit, in one call. For anything more, a [Design] says who met whom, and [NewModel]
// prepares it. [Model.Fit] then finds the maximum of the likelihood for some [Counts] by damped Newton steps.
// It returns an error rather than a fit that has not converged, and a [*NoMaximumError] where, say,
// a competitor never lost. To fit such data, add a few virtual wins and losses to the counts.
//
// From a [Fit], a [Refitter] fits resampled counts at a fraction of the cost, and [Fit.Sandwich] gives
// robust standard errors. Competitors that never meet, even through others, are in different [Groups],
// and their strengths cannot be compared.
//
// Time and memory follow the rows: no step builds a matrix of all competitors unless there are only a
// few hundred. Package leaderboard adds names, priors, intervals and ranks.
//
// In the code, competitors are the vertices of a graph, and the pairs that met are its edges. The extras are
// the parameters after the strengths: the coefficients, then the tie parameter. The gradient of the
// log-likelihood is the score, and its negated Hessian, the curvature, is the information. Among the
// strengths that is a Laplacian of the graph, which a factor solves or preconditions.
package bt
