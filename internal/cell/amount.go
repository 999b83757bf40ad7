package cell

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// amountPattern matches a currency sign, a number, a multiplier and a currency sign, of which it needs the number.
var amountPattern = regexp.MustCompile(`^(\p{Sc}?) ?([-+−.\d].*?)(?: ?([kKmMbBT]))? ?(\p{Sc}?)$`)

// powers holds the power of ten of each multiplier.
var powers = map[string]int{"k": 3, "m": 6, "b": 9, "t": 12}

// amount is a number as a price list writes it, such as $15, 200,000 or 8k.
type amount struct {
	currency string
	// The value if the decimal mark is a point, and if it is a comma. They differ only for the likes of 1,250.
	byPoint, byComma float64
	mark             string // the decimal mark, if the digits show which it is
}

func parseAmount(text string) (amount, bool) {
	parts := amountPattern.FindStringSubmatch(text)
	if parts == nil {
		return amount{}, false
	}
	digits, power := parts[2], powers[strings.ToLower(parts[3])]
	read := func(digits string) (float64, bool) {
		x, fault := WholeNumber([]byte(digits), DecimalPoint)
		// Multiplying would make 1.1k 1100.0000000000002.
		x, err := strconv.ParseFloat(strconv.FormatFloat(x, 'f', -1, 64)+"e"+strconv.Itoa(power), 64)
		return x, fault == nil && err == nil
	}
	byPoint, ok := read(digits)
	byComma, _ := read(SwapMarks(digits))
	a := amount{currency: parts[1] + parts[4], byPoint: byPoint, byComma: byComma}
	if last := strings.LastIndexAny(digits, ".,"); last >= 0 && byPoint == byComma {
		a.mark = digits[last : last+1]
		if strings.Count(digits, a.mark) > 1 { // it stands between thousands
			a.mark = SwapMarks(a.mark)
		}
	}
	return a, ok
}

var markSwapper = strings.NewReplacer(".", ",", ",", ".")

// SwapMarks exchanges the points and the commas of a text.
func SwapMarks(text string) string { return markSwapper.Replace(text) }

// Amounts is a column that holds mostly numbers, which may have a currency sign, separators between thousands,
// and one of the multipliers k, M, B and T.
type Amounts struct {
	Values []float64 // NaN where a cell is missing, is no number, or is in another currency than most
	// AssumesPoint is set if some cell, such as 1,250, could be read two ways, and no other shows the decimal mark.
	AssumesPoint bool

	currency string
}

// ReadAmounts reads a column of cleaned cells. It returns nil unless most of those not missing are numbers.
func ReadAmounts(texts []string) *Amounts {
	column := &Amounts{Values: make([]float64, len(texts))}
	amounts := map[int]amount{}
	marks, currencies := map[string]int{}, map[string]int{}
	for i, text := range texts {
		a, ok := parseAmount(text)
		if !ok {
			continue
		}
		amounts[i] = a
		marks[a.mark]++
		if a.currency != "" {
			currencies[a.currency]++
		}
		if currencies[a.currency] > currencies[column.currency] {
			column.currency = a.currency
		}
	}

	numbers, others := 0, 0
	for i, text := range texts {
		a, ok := amounts[i]
		twoWays := a.byPoint != a.byComma
		if !ok || !column.takes(a) || twoWays && marks["."] > 0 && marks[","] > 0 {
			column.Values[i] = math.NaN()
			if !IsMissing(text) {
				others++
			}
			continue
		}
		numbers++
		column.Values[i] = a.byPoint
		if marks[","] > 0 {
			column.Values[i] = a.byComma
		} else if twoWays && marks["."] == 0 {
			column.AssumesPoint = true
		}
	}
	if numbers <= others {
		return nil
	}
	return column
}

func (c *Amounts) takes(a amount) bool {
	return a.currency == "" || c.currency == "" || a.currency == c.currency
}

// Parse reads a value to be compared with the column. Its decimal mark is a point.
func (c *Amounts) Parse(text string) (float64, bool) {
	a, ok := parseAmount(text)
	return a.byPoint, ok && c.takes(a)
}
