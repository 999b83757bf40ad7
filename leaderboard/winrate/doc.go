// Package winrate gives each model's win rate against a baseline, as AutoCodeArena and Arena-Hard do.
//
// [Measure] reads plain votes, or the raw judgments of those benchmarks: records of uid or question_id,
// model, judge, an optional baseline, and games, a list of two with a score such as "A>>B" each.
// The baseline is A in the first game and B in the second.
//
// Each model is fitted alone against the baseline, so adding a model moves no other. Its Bradley–Terry
// chance of beating the baseline is then its weighted share of wins. The interval comes from resampling
// whole prompts, since the verdicts on one prompt are far from independent. Judgments against different
// baselines are never pooled: each baseline has boards of its own.
//
// With [Options.Controls] all the models are fitted together, and a rate is the chance of winning where the two answers
// are alike in style. Such a rate can move when a model is added.
package winrate
