// Package agreement measures how well judges agree with a reference, and boards with each other.
//
// [Measure] matches each judge's answers with the reference's labels, item by item, and gives accuracy,
// balanced accuracy, macro F1, Cohen's kappa and Matthews' correlation, with bootstrap intervals, overall
// and by slice. Labels may be votes, which it turns round where a judge saw the pair in the other order,
// or any other classes. An answer that is unreadable, absent or self-contradictory is counted, and
// never silently dropped. Every two judges also get their paired difference in accuracy.
//
// [Compare] takes two or more boards, each as a [Ranking], and gives Spearman's and Kendall's
// correlations on the models that they share, with who moved.
//
// The files of each start with measure and with compare.
package agreement
