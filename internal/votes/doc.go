// Package votes is the one reader: it turns rows into votes, by one set of rules for every format and command.
//
// A role is what a column is for, such as a, winner or count. The user names roles with Columns, and the
// rest are detected from the header. A [Layout] holds the columns of one table by role. The two sides, A and
// B, are the models that met. A dimension is something to slice by, such as language, and a tag is where a
// vote stands in one. A label is a text that stands for an outcome.
//
// A form is a way to state outcomes, such as a label or two scores. A ballot ranks several models; those of
// a source are collected apart from its other votes, and handed over by [Reader.Ballots].
//
// What a row states is its [Payload]: an outcome, two judged games, or raters' labels. All else is shared.
// A [Reader] takes each batch of rows, as a [Part], through these passes:
//
//	where, match, anony, voters, names, swapped sides, the payload, aspects, count, weight, controls,
//	cluster, ids, time, self-votes, repeats, tags
//
// and then has the payload deliver the rows that are left. Each pass goes down a column, and parses a text
// only the first time that it meets it. The filters come first, so that an unwanted row cannot be a bad one.
// What shows only in the whole table, such as counts under another name, is checked once it has been read.
// A [Report] accounts for every row.
package votes
