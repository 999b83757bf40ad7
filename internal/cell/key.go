package cell

import "strings"

// Key returns a cleaned cell as it is matched with the cells of another table.
// pandas writes the id 8 as 8.0 once its column has a gap.
func Key(text string) string { return withoutZero(text, ".0") }

// JoinKey is [Key] in a table that may write 8.0 as 8,0.
func JoinKey(text string, decimalComma bool) string {
	if decimalComma {
		text = withoutZero(text, ",0")
	}
	return Key(text)
}

func withoutZero(text, zero string) string {
	whole, ok := strings.CutSuffix(text, zero)
	if digits := strings.TrimPrefix(whole, "-"); ok && digits != "" && strings.Trim(digits, "0123456789") == "" {
		return whole
	}
	return text
}
