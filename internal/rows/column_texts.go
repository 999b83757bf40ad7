package rows

// AppendTexts appends the text of each code from first on. They share one allocation.
func (c *Column) AppendTexts(texts []string, first int) []string {
	start := 0
	if first > 0 {
		start = c.ends[first-1]
	}
	rest := string(c.arena[start:])
	for _, end := range c.ends[first:] {
		texts = append(texts, rest[:end-start])
		rest, start = rest[end-start:], end
	}
	return texts
}

// SetDistinct has the column treated from now on as if it had been wanted as [Want.Distinct].
func (c *Column) SetDistinct() { c.distinct = true }
