package rows

import "github.com/btrank/btrank/internal/cell"

// Negation is what a condition with != or !~ met. Such a condition keeps whatever it does not match, so a
// mistake in it leaves no other trace.
type Negation struct {
	Column  string `json:"column"`
	Matched bool   `json:"matched"` // it has left out a row
	// Unreadable says that it kept a cell which is neither empty nor of the value's kind.
	Unreadable bool `json:"unreadable"`
	// Numeric says that the value is a number. A column of ids may well mix those with text.
	Numeric bool `json:"numeric"`
}

// addNegation merges what a condition, as the user wrote it, met in some more rows.
func (l *Ledger) addNegation(spec string, met Negation) {
	if l.Negations == nil {
		l.Negations = map[string]Negation{}
	}
	met.Matched = met.Matched || l.Negations[spec].Matched
	met.Unreadable = met.Unreadable || l.Negations[spec].Unreadable
	l.Negations[spec] = met
}

// Test applies a condition to one cleaned cell, and records what a negation meets.
func (l *Ledger) Test(condition Condition, text string, decimalComma bool) (bool, *cell.Fault) {
	v := condition.test(text, decimalComma)
	if condition.negates() {
		met := condition.negation
		met.Matched, met.Unreadable = !v.holds, v.unreadable
		l.addNegation(condition.spec, met)
	}
	return v.holds, v.fault
}

// watch records what a negated condition meets in a batch, also in rows that are already dropped.
func (p *Screened) watch(condition Condition, codes []uint32, verdicts []verdict) {
	met := condition.negation
	for _, code := range codes {
		met.Matched = met.Matched || !verdicts[code].holds
		met.Unreadable = met.Unreadable || verdicts[code].unreadable
	}
	p.ledger.addNegation(condition.spec, met)
}
