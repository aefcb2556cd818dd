package report

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/wording"
)

//go:embed page
var pageFiles embed.FS

// article is one resource on the page.
type article struct {
	Kind, Name, Namespace string
	State                 standing
	// Outdated says that the status is about an earlier spec.
	Outdated bool
	Outcome  v1alpha1.Outcome
	Check    *checkPage
	Set      *setPage
	Log      *v1alpha1.Profile
}

// HTML writes one page that needs no other file, the gravest verdict first.
func HTML(w io.Writer, items []Item, options Options) error {
	articles := make([]article, len(items))
	for i, item := range items {
		articles[i] = newArticle(item)
	}
	slices.SortStableFunc(articles, func(a, b article) int {
		return cmp.Or(cmp.Compare(b.State, a.State), strings.Compare(a.Kind, b.Kind))
	})
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"count": wording.Grouped, "counted": wording.Counted, "percent": wording.Percent, "bits": bitsInWords,
		"pieces": namePieces,
		"link":   options.traceAddress, "words": matchInWords, "settings": Setting, "bar": barWidth,
	}).ParseFS(pageFiles, "page/*")
	if err != nil {
		return err
	}
	return page.Execute(w, articles)
}

// Sentence returns the message's cause, and the remedy that follows it.
func (a article) Sentence() [2]string {
	message := cmp.Or(a.Outcome.Message, "no run has finished yet.")
	if end := strings.LastIndex(message, "; "); end >= 0 && strings.Count(message[:end], `"`)%2 == 0 {
		return [2]string{message[:end+1], message[end+1:]}
	}
	return [2]string{message}
}

func newArticle(item Item) article {
	resource, result := item.Resource, cmp.Or(item.Result, &analysis.Result{})
	a := article{
		Kind: v1alpha1.KindOf(resource), Name: resource.GetName(), Namespace: resource.GetNamespace(),
		State: standingOf(resource), Outcome: resource.CommonStatus().Outcome,
	}
	if observed := resource.CommonStatus().ObservedGeneration; observed != 0 && observed != resource.GetGeneration() {
		a.State, a.Outdated = standingPending, true
	}
	switch resource := resource.(type) {
	case *v1alpha1.ConfidenceCheck:
		a.Check = &checkPage{resource, result}
	case *v1alpha1.InvariantSet:
		a.Set = &setPage{resource, cmp.Or(result.Details, &analysis.MiningDetails{}), result.Monitored}
	case *v1alpha1.TraceLog:
		a.Log = &resource.Status.Profile
	}
	return a
}

// joint is a dot or a slash between letters, so that numbers stay whole.
var joint = regexp.MustCompile(`[a-zA-Z][/.][a-zA-Z]`)

// namePieces cuts a text where a line may break, though it has no space there.
func namePieces(text string) (pieces []string) {
	from := 0
	for _, found := range joint.FindAllStringIndex(text, -1) {
		pieces, from = append(pieces, text[from:found[1]-1]), found[1]-1
	}
	return append(pieces, text[from:])
}

func barWidth(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func bitsInWords(bits float64) string { return fmt.Sprintf("%.3f", bits) }
