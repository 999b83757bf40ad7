package rows

// Bound returns the value of a condition that keeps what lies on one side of it, and whether that is below.
// For any other condition, the value is empty.
func (c Condition) Bound() (value string, upper bool) {
	if !c.orders() {
		return "", false
	}
	_, _, value = SplitCondition(c.spec)
	return value, c.operator[0] == '<'
}
