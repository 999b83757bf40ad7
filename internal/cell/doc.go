// Package cell reads the text of one cell as a name, a number, a date or a truth.
// It is the only place that guesses what a text means.
//
// [Clean] gives a cell as a name. [Fold] gives the looser form in which headers and labels are compared, and
// [Key] the form in which ids are. [Number] reads numbers as people write them, [ParseSpan] and [ParseInstant]
// read dates, and [Truth] and [Flag] read true and false. A cell that cannot be read, or that could be read in
// two ways, is a [Fault].
//
// [ParseTime] reads when a vote was cast, as a [Day]. A [Period] cuts the calendar, and names its pieces.
package cell
