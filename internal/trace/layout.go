package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/timestamp"
)

// layout is what the columns of a file mean.
type layout struct {
	Shape  Shape
	Fields Fields
	// Columns are as the file spells them. For JSON, they are those of its first records.
	Columns []string
	// Semicolons says that they separate the columns.
	Semicolons bool

	file      string
	format    format.Name
	hasHeader bool
	keys      []string // of the columns, without their units
	samples   map[string]string
	// Columns that are used unasked, beside the fields.
	date, route, path, origin string
}

func newLayout(file *openFile, set Fields) (layout, error) {
	columns, err := file.reader.Columns()
	if err != nil {
		return layout{}, file.explain(err)
	}
	l := layout{Fields: set, file: file.name, format: file.reader.Format, hasHeader: file.reader.HasHeader()}
	l.Semicolons = file.reader.HasSemicolons()
	return l.withColumns(columns, file.constants)
}

// withColumns completes a layout whose fields are those that the user has set.
func (l layout) withColumns(columns []format.Column, constants map[string]string) (_ layout, err error) {
	set := l.Fields
	l.samples = map[string]string{}
	for _, column := range columns {
		if column.Name != "" {
			name, _ := timestamp.SplitUnit(column.Name)
			l.Columns, l.keys = append(l.Columns, column.Name), append(l.keys, format.Key(name))
			l.samples[column.Name] = column.Sample
		}
	}
	if l.Fields.Event, err = l.spell(set.Event); err != nil {
		return layout{}, err
	}
	for _, field := range l.Fields.single() {
		if *field, err = l.columnOrLater(*field); err != nil {
			return layout{}, err
		}
	}
	l.recognise()
	l.addConstants(constants)
	return l, cmp.Or(l.checkAmbiguity(set), l.check())
}

func (l *layout) check() error {
	switch fields := l.Fields; {
	case l.Shape == Table:
		return nil
	case len(fields.Event) == 0:
		return l.lacks("no column of events", "set spec.fields.event")
	case fields.Parent != "" && fields.Span == "":
		return l.lacks("parents but no column of span ids", "set spec.fields.span")
	case fields.Weight != "":
		return problem.New(problem.InvalidSpec, "%s holds traces, and only the rows of a table have a weight; remove spec.fields.weight.", l.file)
	}
	return nil
}

// layoutOf returns the layout of any file of the log: that of the first, if it fits.
func (l *Log) layoutOf(file *openFile) (layout, error) {
	if file.reader.Format == l.Format && !l.hasHeader {
		return l.layout, nil
	}
	own, err := newLayout(file, l.options.Fields)
	if err == nil && own.Shape != l.Shape {
		err = problem.New(problem.MalformedData, "The shape of %s is %s, and that of %s is %s; give each a TraceLog of its own.",
			l.file, l.Shape, own.file, own.Shape)
	}
	return own, err
}

func (l *layout) column(name string) (string, error) {
	if slices.Contains(l.Columns, name) || name == FileColumn {
		return name, nil
	}
	key := format.Key(name)
	if at := slices.IndexFunc(l.Columns, func(column string) bool { return format.Key(column) == key }); at >= 0 && key != "" {
		return l.Columns[at], nil
	}
	return "", l.lacks("no column "+quote(name), "correct the spec or the file")
}

// columnOrLater is column, but trusts that a file without a header has the column further on.
func (l *layout) columnOrLater(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	spelled, err := l.column(name)
	if err != nil && !l.hasHeader {
		return name, nil
	}
	return spelled, err
}

func (l *layout) spell(names []string) (spelled []string, err error) {
	for _, name := range names {
		if name, err = l.columnOrLater(name); err != nil {
			return nil, err
		}
		spelled = append(spelled, name)
	}
	return spelled, nil
}

func (l *layout) termColumns(selector Selector) (spelled []string, err error) {
	for _, term := range selector {
		name, err := l.columnOrLater(term.column)
		if err != nil && !term.isOptional {
			return nil, err
		}
		spelled = append(spelled, name)
	}
	return spelled, nil
}

func (l *layout) lacks(what, remedy string) error {
	const listed = 30
	var found []string
	for _, name := range l.Columns[:min(len(l.Columns), listed)] {
		found = append(found, quote(name))
	}
	if len(l.Columns) > listed {
		found = append(found, "and more")
	}
	return problem.New(problem.MissingColumn, "%s has %s (its columns: %s); %s.", l.file, what, strings.Join(found, ", "), remedy)
}

func quote(text string) string { return fmt.Sprintf("%.60q", text) }
