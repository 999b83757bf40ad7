package leaderboard

import (
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// visible returns names without the hidden ones. It is never nil.
func (r *ranking) visible(names []string) []string {
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool { return r.hidden[name] })
}

// hides reports whether a slice's value would give a hidden name away, as it can with --by model_a, or with
// a file that is named after the model.
func (r *ranking) hides(dimension string, value tally.Value) bool {
	if len(r.hidden) == 0 {
		return false
	}
	byFile := slices.Contains(tally.Crossed(dimension), tally.DimensionName(tally.FileColumn))
	return slices.ContainsFunc(value.Parts(1), func(part string) bool {
		return r.hidden[part] || byFile && r.concealer.words(part) != part
	})
}

// checkHidden refuses a name that misses its model by a hair, which would publish just what was to be kept back.
func (r *ranking) checkHidden() error {
	if len(r.hidden) == 0 {
		return nil
	}
	listed := map[string]string{} // by the folded form of each name, and of the names that it was renamed from
	for _, model := range r.visible(r.models) {
		listed[cell.Fold(model)] = model
	}
	for _, rename := range r.reading.Rename {
		if old, model, _ := strings.Cut(rename, "="); r.hasModel(cell.Clean(model)) && !r.hidden[cell.Clean(model)] {
			listed[cell.Fold(old)] = cell.Clean(model)
		}
	}
	for _, name := range r.options.Hide {
		meant := []string{name}
		if !r.hasModel(cell.Clean(name)) {
			meant = append(meant, strings.Split(name, ",")...)
		}
		for _, spelling := range meant {
			if model, ok := listed[cell.Fold(spelling)]; ok {
				return option.Errorf("{Hide} %s would leave %s on the board; "+
					"give each model its own {Hide}, spelled as it is after {Rename}",
					message.Quote(name), message.Quote(model))
			}
		}
	}
	return nil
}

// hideOldSpellings also hides the names that a hidden model was renamed from.
func (r *ranking) hideOldSpellings() {
	for _, name := range slices.Collect(maps.Keys(r.hidden)) {
		for _, rename := range r.reading.Rename {
			if old, ok := strings.CutSuffix(cell.Clean(rename), "="+name); ok && !r.hasModel(cell.Clean(old)) {
				r.hidden[cell.Clean(old)] = true
			}
		}
	}
}

// recordedMethod returns the method as the result shows it, with no hidden name.
func (r *ranking) recordedMethod(boards []Board) Method {
	method := r.method
	method.Weighted = r.Rows.Weighted()
	method.Cluster = r.usedColumns(boards)
	method.Add(r.reading)
	if len(r.hidden) == 0 {
		return method
	}
	method.Hidden = len(r.models) - len(r.visible(r.models))
	if method.Anchor != nil && r.hidden[method.Anchor.Model] {
		method.Anchor = &Anchor{hiddenName, method.Anchor.Rating}
	}
	for _, options := range [][]string{method.Labels, method.Exclude, method.Rename} {
		r.replaceHidden(options)
	}
	r.conceal(method.Where)
	for i, option := range method.Columns { // a ballot may have a column for each model
		role, columns, _ := strings.Cut(option, "=")
		method.Columns[i] = role + "=" + r.concealer.words(columns)
	}
	return method
}

func (r *ranking) replaceHidden(options []string) {
	for i, option := range options {
		options[i] = r.concealer.all(cell.Clean(option))
	}
}

// conceal takes the hidden names out of conditions.
func (r *ranking) conceal(conditions []string) {
	if len(r.hidden) == 0 {
		return
	}
	r.replaceHidden(conditions)
	// A regular expression can spell a name in endless ways.
	for i, condition := range conditions {
		if column, _, isPattern := strings.Cut(condition, "~"); isPattern && !strings.ContainsAny(column, "=<>") {
			conditions[i] = column + "~" + hiddenName
		}
	}
}

// concealFields takes the hidden names out of what is said of other models, such as the one they build on.
func (r *ranking) concealFields(models []Model) {
	if len(r.hidden) == 0 {
		return
	}
	for _, m := range models {
		for field, text := range m.Fields {
			m.Fields[field] = r.concealer.words(text)
		}
	}
}
