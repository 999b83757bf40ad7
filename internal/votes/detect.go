package votes

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

const (
	maxOffers = 3  // layouts that an error offers
	maxListed = 60 // characters of the columns that an error lists
)

// errUndetected is wrapped by the error for a header that fits no form.
var errUndetected = errors.New("cannot tell which columns hold")

// candidate is one way to read a table.
type candidate struct {
	formSpec
	bindings
}

// detect returns the way to read a table, by its header alone. Of the forms that fit it and have all the
// user's roles, the one that explains most columns wins. If another reads a column that it leaves
// unexplained, the table is ambiguous.
func (h header) detect() (candidate, error) {
	var best candidate
	var explained map[string]bool
	candidates := h.candidates()
	for _, c := range candidates {
		if columns := h.explainedBy(c); len(columns) > len(explained) {
			best, explained = c, columns
		}
	}
	if best.form == 0 {
		return best, h.undetected()
	}
	for _, c := range candidates {
		if slices.ContainsFunc(c.bindings, func(b binding) bool { return !explained[cell.Fold(b.column)] }) {
			return best, h.ambiguous(best.bindings, c.bindings)
		}
	}
	return best, h.resolve(best.bindings)
}

// candidates returns every way to fill the slots of a form.
func (h header) candidates() []candidate {
	var found []candidate
	for _, spec := range formsWith(h.asked...) {
		partial := []candidate{{formSpec: spec}}
		for _, s := range spec.reads {
			var longer []candidate
			for _, choice := range h.choices(s) {
				for _, c := range partial {
					longer = append(longer, candidate{spec, slices.Concat(c.bindings, choice)})
				}
			}
			partial = longer
		}
		found = append(found, partial...)
	}
	return found
}

// explainedBy returns the folded names of the columns that a candidate reads or accounts for.
func (h header) explainedBy(c candidate) map[string]bool {
	columns := c.columns()
	for _, s := range c.explains {
		columns = append(columns, slices.Concat(h.choices(s)...).columns()...)
	}
	return lists.Set(lists.Map(columns, cell.Fold))
}

// ambiguous returns the error for two ways to read a table. It names only what tells them apart.
func (h header) ambiguous(one, other bindings) error {
	var columns []string
	var offers []option.Text
	for _, pair := range [][2]bindings{{one, other}, {other, one}} {
		var own bindings
		var roles []string
		for _, b := range pair[0] {
			if !slices.Contains(pair[1], b) {
				own, roles = append(own, b), append(roles, b.role)
			}
		}
		columns, offers = append(columns, listColumns(own.columns())), append(offers, offer(roles))
	}
	return option.Errorf("%s could be read by %s, or by %s; choose with %s",
		message.Printable(h.table.Name), columns[0], columns[1], anyOf(offers))
}

// undetected returns the error for a header that fits no form. It offers those that come nearest.
func (h header) undetected() error {
	var lacking string
	var offers []option.Text
	nearest := -1
	for _, spec := range formsWith(h.asked...) {
		filled, missing := 0, slot{}
		for _, s := range slices.Backward(spec.reads) {
			if len(h.choices(s)) > 0 {
				filled += len(s.roles)
			} else {
				missing = slot{what: s.what, roles: slices.Concat(s.roles, missing.roles)}
			}
		}
		if filled > nearest {
			nearest, lacking, offers = filled, missing.what, nil
		}
		if filled == nearest {
			offers = append(offers, offer(missing.roles))
		}
	}
	advice := anyOf(offers)
	if lacking == modelSlot.what && nearest > 1 {
		advice += ", or {Columns model=@file} if each file is one model's"
	}
	switch {
	case h.table.Sparse:
		advice += "; NAME may be a dotted path, and {Records} names a list of rows"
	case h.table.Nested:
		advice += "; name a nested field by its dotted path"
	case nearest == 0:
		advice += "; if that row is data, add a header"
	}
	return option.Errorf("%s: %w %s, among %s; use %s",
		message.Printable(h.table.Name), errUndetected, lacking, listColumns(h.table.Columns), advice)
}

// offer words roles as the user would give them. One that stands several times takes a pattern.
func offer(roles []string) option.Text {
	var parts []string
	for i, role := range roles {
		switch {
		case slices.Contains(roles[:i], role):
		case slices.Contains(roles[i+1:], role) && role != "ballot":
			parts = append(parts, role+"=PREFIX*")
		default:
			parts = append(parts, role+"=NAME")
		}
	}
	return option.Textf("{Columns %s}", strings.Join(parts, ","))
}

// anyOf joins the first few distinct offers.
func anyOf(offers []option.Text) option.Text {
	text, count := offers[0], 1
	for i, next := range offers {
		if count < maxOffers && i > 0 && !slices.Contains(offers[:i], next) {
			text, count = text+" or "+next, count+1
		}
	}
	return text
}

// listColumns quotes as many columns as fit on a line, and at least one.
func listColumns(columns []string) string {
	n := 1
	for n < len(columns) && utf8.RuneCountInString(message.ListFirst(n+1, columns)) <= maxListed {
		n++
	}
	return message.ListFirst(n, columns)
}
