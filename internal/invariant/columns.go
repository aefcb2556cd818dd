package invariant

// Columns returns the patterns' codes by attribute, for searches that read one attribute of many patterns.
func (t *Table) Columns() [][]Code {
	columns := make([][]Code, len(t.Attributes))
	for a := range columns {
		columns[a] = make([]Code, len(t.Patterns))
	}
	for p, pattern := range t.Patterns {
		for a, code := range pattern.Codes {
			columns[a][p] = code
		}
	}
	return columns
}

// MostValues returns the largest number of values that an attribute has, which is more than any code.
func (t *Table) MostValues() (most int) {
	for _, attribute := range t.Attributes {
		most = max(most, len(attribute.Values))
	}
	return most
}
