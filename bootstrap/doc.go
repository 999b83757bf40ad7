// Package bootstrap resamples counts, in parallel and reproducibly.
//
// [NewPlan] checks the options and fills in their defaults. [Plan.Run] then calls a function once
// for each resample, with a generator that depends only on the seed and the resample's number, so
// the results are the same on any number of workers.
//
// Inside that function a [Sampler] redraws the data. Drawing n observations with replacement is one
// multinomial draw over the counts of the distinct observations, so its cost follows the distinct
// observations, not n. To resample clusters, give each a count of 1 and weigh its members by the draw.
//
// [Summarize] turns the resampled values of a statistic into a median, an interval and a standard error.
package bootstrap
