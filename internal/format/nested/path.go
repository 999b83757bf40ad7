package nested

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

const last = "@last"

// Path leads from a row to one cell.
type Path struct {
	// Root is the first step, or nil if the path is optional and the schema lacks it.
	Root *Step

	want rows.Want
	// unconfirmed holds while the path names a key or an index that no row has had.
	unconfirmed atomic.Bool
}

// Step goes from a value of Field to one of the values inside it.
type Step struct {
	Field *Field
	Child int // the place of Field among its parent's children
	// Next holds the step to take from there. It is empty at the end of the path, and at a dead end.
	// For @last in a struct it holds a step for each numbered field, the highest first.
	Next []*Step

	deadEnd bool
	whole   bool // the cell is all of a list, as JSON
	last    bool
	index   int    // of a list
	key     string // of a map
	folded  string // the key after cell.Fold
}

// Resolve returns the path of each wanted column.
func Resolve(table *rows.Table, root *Field, wants []rows.Want) ([]*Path, error) {
	paths := make([]*Path, len(wants))
	for i, want := range wants {
		path := strings.Split(want.Name, ".")
		if want.Lists {
			path = append(path, orList)
		}
		step, err := resolve(root, path)
		switch missing, isMissing := errors.AsType[*missingError](err); {
		case err == nil, isMissing && want.Optional:
		case want.Lenient && !isWithheld(err):
			step = nil
		case isMissing && missing.field == root:
			return nil, table.Missing(want.Name)
		default:
			return nil, option.Errorf("%s: cannot read column %s: %w (if it is a slice that you do not need, choose "+
				"others with {By})", message.Printable(table.Name), message.Quote(want.Name), err)
		}
		paths[i] = &Path{Root: step, want: want}
		paths[i].unconfirmed.Store(!want.Optional && step.namesAnEntry())
	}
	return paths, nil
}

// Confirm reports a path that, now that all rows are read, has led nowhere in each of them.
func Confirm(table *rows.Table, paths []*Path, rowsRead int64) error {
	for _, path := range paths {
		if rowsRead > 0 && path.unconfirmed.Load() {
			return fmt.Errorf("%s has no column %s: no row has that key or index",
				message.Printable(table.Name), message.Quote(path.want.Name))
		}
	}
	return nil
}

// Plain returns the last step of a path that passes only through fixed fields of structs, or else nil.
func (p *Path) Plain() *Step {
	step := p.Root
	for step != nil && step.Field.Kind == Struct && !step.last {
		step = step.Next[0]
	}
	if step == nil || step.Field.Kind != Scalar {
		return nil
	}
	return step
}

func (s *Step) namesAnEntry() bool {
	if s == nil || s.whole {
		return false
	}
	return (s.Field.Kind == List || s.Field.Kind == Map) && !s.last && len(s.Next) > 0 ||
		slices.ContainsFunc(s.Next, (*Step).namesAnEntry)
}

// unsupportedError is the name of a type that cannot become text.
type unsupportedError string

func (e unsupportedError) Error() string {
	return "its type, " + message.Printable(string(e)) + ", is not supported; save it as text or numbers"
}

type missingError struct {
	field *Field
	name  string
}

func (e *missingError) Error() string {
	advice := ""
	switch e.field.Kind {
	case Struct:
		advice = cmp.Or(message.Suggest(e.name, e.field.names()), "; it has "+message.List(e.field.names()))
	case List:
		advice = "; it is a list, so pick an element by its number from 0, or with " + last
	}
	return fmt.Sprintf("%s has no field %s%s", message.Quote(e.field.Name), message.Quote(e.name), advice)
}

func resolve(field *Field, path []string) (*Step, error) {
	switch {
	case field.Kind == Unsupported:
		return nil, unsupportedError(field.Type)
	case len(path) == 1 && path[0] == orList && field.Kind == List:
		return resolveWhole(field)
	case len(path) == 0 || path[0] == orList:
		return resolveEnd(field)
	case field.Kind == Struct && path[0] == last:
		return resolveLastField(field, path[1:])
	case field.Kind == Struct:
		return resolveField(field, path)
	case field.Kind == Map:
		return resolveKey(field, path)
	}
	index, numbered := number(path[0])
	if field.Kind != List || !numbered && path[0] != last {
		return nil, &missingError{field, path[0]}
	}
	return descend(&Step{Field: field, index: index, last: !numbered}, 0, path[1:])
}

func resolveEnd(field *Field) (*Step, error) {
	switch field.Kind {
	case Struct:
		return nil, fmt.Errorf("it holds the fields %s; add a dot and one of them", message.List(field.names()))
	case List:
		return nil, errors.New("it holds lists; add .0 for the first element or .@last for the last")
	case Map:
		return nil, errors.New("it holds maps; add a dot and a key, or .@last for the highest-numbered")
	}
	return &Step{Field: field}, nil
}

// descend continues step into one child of its field.
func descend(step *Step, child int, rest []string) (*Step, error) {
	next, err := resolve(step.Field.Children[child], rest)
	if err != nil {
		return nil, err
	}
	next.Child = child
	step.Next = append(step.Next, next)
	return step, nil
}

// resolveField tries the longest name first, since a name may itself hold dots.
func resolveField(field *Field, path []string) (*Step, error) {
	names := field.names()
	var failure error
	for length := len(path); length > 0; length-- {
		name := strings.Join(path[:length], ".")
		switch matches := rows.Matches(names, name); len(matches) {
		case 0:
		case 1:
			step, err := descend(&Step{Field: field}, slices.Index(names, matches[0]), path[length:])
			if err == nil {
				return step, nil
			}
			failure = cmp.Or(failure, err)
		default:
			return nil, fmt.Errorf("%d fields are called %s; rename or remove all but one",
				len(matches), message.Quote(name))
		}
	}
	return nil, cmp.Or[error](failure, &missingError{field, path[0]})
}

func resolveLastField(field *Field, rest []string) (*Step, error) {
	step := &Step{Field: field, last: true}
	var failure error
	reached := false
	for i, child := range field.Children {
		if _, numbered := number(child.Name); !numbered {
			continue
		}
		_, err := descend(step, i, rest)
		switch _, isMissing := errors.AsType[*missingError](err); {
		case err == nil:
			reached = true
		case isMissing:
			// A row whose last field lacks the rest of the path has an empty cell, not that of an earlier field.
			step.Next = append(step.Next, &Step{Field: child, Child: i, deadEnd: true})
			failure = err
		default:
			return nil, err
		}
	}
	if !reached {
		return nil, cmp.Or[error](failure, &missingError{field, last})
	}
	slices.SortStableFunc(step.Next, func(a, b *Step) int {
		x, _ := number(a.Field.Name)
		y, _ := number(b.Field.Name)
		return cmp.Compare(y, x)
	})
	return step, nil
}

// resolveKey takes the shortest key that leaves a path into the values.
func resolveKey(field *Field, path []string) (*Step, error) {
	if field.Children[0].Kind != Scalar {
		return nil, errors.New("the keys of its maps are neither text nor numbers")
	}
	var failure error
	for length := 1; length <= len(path); length++ {
		key := strings.Join(path[:length], ".")
		step, err := descend(&Step{Field: field, key: key, folded: cell.Fold(key), last: key == last}, 1, path[length:])
		if err == nil || key == last {
			return step, err
		}
		failure = cmp.Or(failure, err)
	}
	return nil, failure
}

// number reads a list index or a numbered key.
func number(name string) (int, bool) {
	n, err := strconv.Atoi(name)
	return n, err == nil && n >= 0
}
