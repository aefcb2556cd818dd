package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/wording"
)

// view says how the summary shows one kind.
type view[R v1alpha1.Resource] struct {
	columns []string
	cells   func(R) []string
	// details, if set, returns tables to show below a resource's message.
	details func(R) []table
}

// summariser writes the plain output on evaluated resources.
type summariser func([]v1alpha1.Resource) string

func summarise(resources []v1alpha1.Resource) string {
	name := v1alpha1.Resource.GetName
	if slices.ContainsFunc(resources, func(r v1alpha1.Resource) bool { return r.GetNamespace() != resources[0].GetNamespace() }) {
		name = func(r v1alpha1.Resource) string { return r.GetNamespace() + "/" + r.GetName() }
	}
	sections := slices.Concat(
		traceLogView.render(resources, name),
		confidenceCheckView.render(resources, name),
		invariantSetView.render(resources, name),
	)
	return strings.Join(sections, "\n")
}

// render returns the paragraphs on the resources of this kind: a table of all, then each one's own.
func (v view[R]) render(resources []v1alpha1.Resource, name func(v1alpha1.Resource) string) []string {
	var overview table
	var notes []string
	for _, resource := range resources {
		typed, ok := resource.(R)
		if !ok {
			continue
		}
		if overview == nil {
			overview = table{append([]string{strings.ToUpper(v1alpha1.KindOf(resource))}, v.columns...)}
		}
		overview = append(overview, append([]string{name(resource)}, v.cells(typed)...))
		notes = append(notes, "  "+wording.Printable(name(resource)+": "+resource.CommonStatus().Message)+"\n")
		if v.details != nil {
			for _, detail := range v.details(typed) {
				notes = append(notes, "\n"+detail.render("    "))
			}
		}
	}
	if overview == nil {
		return nil
	}
	return []string{overview.render("") + strings.Join(notes, "")}
}

// table is a header and rows.
type table [][]string

func (t table) render(indent string) string {
	var out strings.Builder
	writer := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
	for _, row := range t {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cmp.Or(wording.Printable(cell), "-")
		}
		_, _ = fmt.Fprintln(writer, indent+strings.Join(cells, "\t")) // A Builder cannot fail.
	}
	_ = writer.Flush()
	return out.String()
}

func countCell(count int64) string {
	if count == 0 {
		return ""
	}
	return strconv.FormatInt(count, 10)
}

func optionalCell[T int64 | float64](value *T) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(float64(*value), 'f', -1, 64)
}
