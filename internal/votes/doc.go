// Package votes turns rows into votes, by one set of rules for every format.
//
// A [Reader] detects what each table's columns are for, applies the filters, reads labels, names and
// numbers once for each distinct text, and hands the votes on in columnar blocks.
package votes
