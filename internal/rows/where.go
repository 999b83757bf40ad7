package rows

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// Condition is one row filter, such as turns>=2. Its value decides how cells are compared:
// as numbers, as dates, as true and false, or as text.
type Condition struct {
	Column string

	spec     string   // as the user wrote it
	negation Negation // before it has met a row
	operator string
	pattern  *regexp.Regexp
	// compare orders a cell against the value.
	compare comparison
	// quick, if not nil, gives the same order for the usual forms of a cell, before cleaning and at little cost.
	quick func(text []byte, decimalComma bool) (order int, ok bool)
	keeps [3]bool // whether the operator holds for a cell that is below, at and above the value
}

type comparison func(text string, decimalComma bool) (order int, fault *cell.Fault)

type verdict struct {
	holds      bool
	unreadable bool // the cell is of another kind than the value
	fault      *cell.Fault
}

// operators lists longer spellings before their prefixes.
var operators = []string{"!=", "!~", "<=", ">=", "==", "=", "<", ">", "~"}

// kept gives each operator its [Condition.keeps].
var kept = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false},
	"=": {false, true, false}, "!=": {true, false, true},
	">": {false, false, true}, ">=": {false, true, true},
}

// ParseConditions reads filters of the form COLUMN OPERATOR VALUE.
func ParseConditions(specs []string) ([]Condition, error) { return Times{}.ParseConditions(specs) }

// ParseConditions reads filters where more is known about times.
func (t Times) ParseConditions(specs []string) ([]Condition, error) {
	conditions := make([]Condition, len(specs))
	for i, spec := range specs {
		condition, err := t.ParseCondition(spec)
		if err != nil {
			return nil, usage.Errorf("{Where} %s: %w", message.Quote(spec), err)
		}
		conditions[i] = condition
	}
	return conditions, nil
}

// ParseCondition reads one filter. Its error leaves it to the caller to say which.
func (t Times) ParseCondition(spec string) (Condition, error) {
	column, operator, value := SplitCondition(spec)
	if column == "" || operator == "<" && strings.HasPrefix(value, ">") {
		return Condition{}, errors.New("write COLUMN=VALUE, or use one of != < <= > >= ~ !~")
	}
	c := Condition{Column: column, spec: spec, negation: Negation{Column: column}, operator: operator}
	if strings.HasSuffix(operator, "~") {
		var err error
		c.pattern, err = regexp.Compile(value)
		if err != nil {
			return Condition{}, err
		}
		return c, nil
	}

	c.keeps = kept[operator]
	when, dateFault := cell.ParseSpan(value, t.Order)
	number, numberFault := cell.Number([]byte(value), cell.DecimalPoint)
	truth, isTruth := cell.Truth(value)
	switch {
	case dateFault == nil:
		c.compare, c.quick = c.compareTimes(when, t.Order), c.quickTimes(when)
	case c.orders() && dateFault.Fatal:
		return Condition{}, dateFault
	case c.orders() && numberFault != nil && numberFault.Fatal:
		return Condition{}, numberFault
	case numberFault == nil && (c.orders() || !isCode(value)):
		c.compare, c.quick = compareNumbers(value, number, c.orders()), quickNumbers(number, c.orders())
		c.negation.Numeric = true
		if when, ok := cell.NumberSpan(value); ok {
			c.readAsTimeToo(when, t)
		}
	case isTruth && !c.orders():
		c.compare = compareTruths(truth)
	default:
		c.compare = compareTexts(value, c.orders())
	}
	return c, nil
}

// SplitCondition returns the parts of a condition. They are empty if it has no operator.
func SplitCondition(spec string) (column, operator, value string) {
	for i := range len(spec) {
		for _, operator := range operators {
			if value, ok := strings.CutPrefix(spec[i:], operator); ok {
				return cell.Clean(spec[:i]), strings.Replace(operator, "==", "=", 1), cell.Clean(value)
			}
		}
	}
	return "", "", ""
}

// orders reports whether the operator needs an order, not just equality.
func (c Condition) orders() bool { return c.operator[0] == '<' || c.operator[0] == '>' }

func (c Condition) negates() bool { return c.operator[0] == '!' }

// testRaw tests a cell as it stands in the table.
func (c *Condition) testRaw(text []byte, decimalComma bool) verdict {
	if c.quick != nil {
		if order, ok := c.quick(text, decimalComma); ok {
			return verdict{holds: c.keeps[order+1]}
		}
	}
	return c.test(cell.Clean(string(text)), decimalComma)
}

func (c Condition) test(text string, decimalComma bool) verdict {
	if c.pattern != nil {
		return verdict{holds: c.pattern.MatchString(text) == (c.operator == "~")}
	}
	if c.orders() && cell.IsMissing(text) {
		return verdict{}
	}
	order, fault := c.compare(text, decimalComma)
	if fault != nil {
		if c.orders() || fault.Fatal {
			return verdict{fault: fault}
		}
		// A cell of another kind is simply unequal.
		return verdict{holds: c.negates(), unreadable: !cell.IsMissing(text)}
	}
	return verdict{holds: c.keeps[order+1]}
}

// isCode reports whether digits are a name, as 007 is, which must not equal 7.
func isCode[S string | []byte](s S) bool { return len(s) > 1 && s[0] == '0' && s[1]-'0' <= 9 }

// quickNumbers leaves to [compareNumbers] what may be a code, a truth or an id that a float64 would round.
func quickNumbers(number float64, orders bool) func([]byte, bool) (int, bool) {
	return func(text []byte, decimalComma bool) (int, bool) {
		if len(text) == 0 || text[0] != '-' && text[0]-'0' > 9 || !orders && isCode(text) {
			return 0, false
		}
		x, fault := cell.Number(text, decimalComma)
		return cmp.Compare(x, number), fault == nil && math.Abs(x) < 1<<53
	}
}

var dateAgainstNumber = &cell.Fault{
	Cause: "date compared with a number", Fatal: true,
	Advice: "write the condition's value as 2024, 2024-08 or 2024-08-14",
}

func compareNumbers(value string, number float64, orders bool) comparison {
	integer, integerErr := strconv.ParseInt(value, 10, 64)
	return func(text string, decimalComma bool) (int, *cell.Fault) {
		if !orders && isCode(text) {
			return 1, nil
		}
		// Ids can be longer than a float64 is exact.
		if n, err := strconv.ParseInt(text, 10, 64); err == nil && integerErr == nil {
			return cmp.Compare(n, integer), nil
		}
		if truth, ok := cell.Truth(text); ok {
			text = map[bool]string{false: "0", true: "1"}[truth]
		}
		x, fault := cell.Number([]byte(text), decimalComma)
		if fault == cell.NotANumber && orders {
			if _, notDate := cell.ParseSpan(text, ""); notDate == nil {
				fault = dateAgainstNumber
			}
		}
		return cmp.Compare(x, number), fault
	}
}

var notATruth = &cell.Fault{Cause: "neither true nor false"}

func compareTruths(want bool) comparison {
	return func(text string, _ bool) (int, *cell.Fault) {
		switch got, ok := cell.Flag(text); {
		case !ok:
			return 0, notATruth
		case got == want:
			return 0, nil
		}
		return 1, nil
	}
}

var unlikeKinds = &cell.Fault{
	Cause:  "compared with text",
	Advice: "the cell is a number or a date, but the condition's value is not; write it as 12.5 or 2024-08-14",
	Fatal:  true,
}

func compareTexts(value string, orders bool) comparison {
	return func(text string, decimalComma bool) (int, *cell.Fault) {
		if orders {
			_, numberFault := cell.Number([]byte(text), decimalComma)
			if _, dateFault := cell.ParseSpan(text, ""); numberFault == nil || dateFault != cell.NotADate {
				return 0, unlikeKinds
			}
		}
		return strings.Compare(text, value), nil
	}
}
