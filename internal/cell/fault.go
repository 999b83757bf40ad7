package cell

import "github.com/btrank/btrank/internal/message/option"

// Fault is what is wrong with a row.
type Fault struct {
	// Cause is a few fixed words, such as "unknown label". Skipped rows are counted under it.
	Cause string
	// Advice gives the particulars, and says what to do.
	Advice option.Text
	// Fatal marks a question about the whole table, which skipping rows must not hide.
	Fatal bool
	// Kind, if not nil, is the sentinel that [errors.Is] finds.
	Kind error
}

func (f *Fault) Error() string { return option.TextOf(f).String() }

// Template returns the message with its options still marked.
func (f *Fault) Template() string {
	if f.Advice == "" {
		return string(option.Plain(f.Cause))
	}
	return string(option.Textf("%s: %s", f.Cause, f.Advice))
}

// Unwrap returns Kind.
func (f *Fault) Unwrap() error { return f.Kind }
