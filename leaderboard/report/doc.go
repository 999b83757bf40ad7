// Package report turns results into tables, plots and pages.
//
// [Leaderboard], [WinRates], [Agreement], [Comparison], [Pairs] and [Audit] make a [Document] of a result,
// and [Read] makes one of a result that was saved as JSON. [Document.Write] then writes it in any [Format]:
//
//	err := report.Leaderboard(result).Write(w, report.FormatHTML, report.Options{Title: "Code arena"})
//
// A document is a result that is ready to be written. Its slices are the parts of the data that are scored
// apart, each named by a dimension and a value, such as language and Go. Its tidy table has one row for each
// observation and one column for each variable.
//
// JSON holds the whole result. CSV holds the tidy table that [Document.Table] returns, which package
// votearrow writes as Parquet. The other formats are for people: they round numbers, and their
// layout and wording may change between versions.
//
// Names, titles and warnings stay text in every format. None can run a script, a formula or a LaTeX
// command, add a table cell, or move a terminal's cursor.
package report
