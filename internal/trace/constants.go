package trace

import (
	"maps"
	"slices"

	"tracegate.dev/tracegate/internal/format"
)

// addConstants adds the columns that the source knows. They take no part in recognising fields.
func (l *layout) addConstants(constants map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		if _, err := l.column(name); err != nil {
			l.Columns, l.keys = append(l.Columns, name), append(l.keys, format.Key(name))
		}
	}
}

// constantValues returns, for each column in use, the file's name or constant that stands for an empty value.
func (f *openFile) constantValues() [][]byte {
	constants := make([][]byte, len(f.columns))
	for i, column := range f.columns {
		if column == FileColumn {
			constants[i] = []byte(f.name)
		}
		for name, value := range f.constants {
			if format.Key(column) == format.Key(name) {
				constants[i] = []byte(value)
			}
		}
	}
	return constants
}

func fillIn(rows *format.Batch, constants [][]byte) {
	for i, constant := range constants {
		if constant == nil {
			continue
		}
		for row, value := range rows.Columns[i][:rows.Len] {
			if len(value) == 0 {
				rows.Columns[i][row] = constant
			}
		}
	}
}
