package votes

// Payload is a kind of thing that rows state, such as an outcome.
type Payload interface {
	// IsHeader reports whether a row of names is the header of a table that holds the payload.
	IsHeader(names []string) bool
	// Want takes the payload's columns of one table, the two sides among them. The reader calls the
	// function that it returns once for each worker, never concurrently.
	Want(*Layout) (func(*Part) Decoder, error)
}

// Decoder reads a payload from the batches that pass through one [Part].
type Decoder interface {
	// Read reads the rows that are not dropped, whose models are known by now. It may drop more.
	Read()
	// Fingerprint returns the [Hash] of what a row with the same vote id must state too.
	// If swapped is true, it states it as seen with the sides turned round.
	Fingerprint(row int, swapped bool) uint64
	// Deliver hands on the rows that no pass has dropped. A row may give any number of votes.
	Deliver() error
}
