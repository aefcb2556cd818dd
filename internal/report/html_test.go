package report

import (
	"fmt"
	"image"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/ktails"
	"tracegate.dev/tracegate/internal/manifest"
	"tracegate.dev/tracegate/internal/status"
)

// pageData mounts the same files under every name.
type pageData struct{ fs.FS }

func (d pageData) Volume(string) (fs.FS, error)    { return d.FS, nil }
func (d pageData) Secret(string) (fs.FS, error)    { return d.FS, nil }
func (d pageData) ConfigMap(string) (fs.FS, error) { return d.FS, nil }

// pageItem evaluates a resource on the log "new". paths gives each log's, and spec is the inside of a YAML flow mapping.
func pageItem(t *testing.T, files fs.FS, paths map[string]string, kind, spec string) Item {
	t.Helper()
	set, err := manifest.Load([]string{"-"}, strings.NewReader(
		"apiVersion: tracegate.dev/v1alpha1\nkind: "+kind+"\nmetadata: {name: shop}\nspec: {traceLogRef: {name: new}, "+spec+"}"))
	require.NoError(t, err)
	request, err := analysis.NewRequest(set.Resources[0], func(name string) *v1alpha1.TraceLog {
		return &v1alpha1.TraceLog{Spec: v1alpha1.TraceLogSpec{
			Source: v1alpha1.Source{Volume: &v1alpha1.VolumeSource{ClaimName: "data", Paths: []string{paths[name]}}},
		}}
	})
	require.NoError(t, err)
	result, err := analysis.Run(t.Context(), request, analysis.Environment{Mounts: pageData{files}, Now: time.Now(), Once: true})
	require.NoError(t, err)
	status.Report(set.Resources[0], result, time.Now())
	return Item{set.Resources[0], result}
}

func pageItemOf(t *testing.T, before, after, kind, spec string) Item {
	t.Helper()
	files := fstest.MapFS{"old.csv": {Data: []byte(before)}, "new.csv": {Data: []byte(after)}}
	return pageItem(t, files, map[string]string{"old": "old.csv", "new": "new.csv"}, kind, spec)
}

func pageText(t *testing.T, items ...Item) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, HTML(&page, items, Options{TraceURL: "http://localhost/trace/{traceID}"}))
	require.NotContains(t, page.String(), "ZgotmplZ")
	return page.String()
}

func repeatedTrace(events ...string) string {
	var log strings.Builder
	log.WriteString("trace,event\n")
	for id := range 600 {
		for _, event := range events {
			fmt.Fprintf(&log, "t/%d,%s\n", id, event)
		}
	}
	return log.String()
}

// asFlowSpec turns an offered setting into a part of pageItem's spec.
func asFlowSpec(t *testing.T, offer *Acceptance) string {
	t.Helper()
	text, err := yaml.YAMLToJSON([]byte(offer.YAML))
	require.NoError(t, err)
	return strings.TrimSuffix(strings.TrimPrefix(string(text), `{"spec":{`), "}}")
}

const againstOld = "baseline: {traceLogRef: {name: old}}, "

func TestPageOpensWithTheGravestVerdictAndKeepsTextAsText(t *testing.T) {
	log := repeatedTrace("a", "<b>fraud</b>", "c")
	page := pageText(t, pageItemOf(t, log, log, "ConfidenceCheck", ""), pageItemOf(t, log, repeatedTrace("a", "c"), "ConfidenceCheck", againstOld))
	_, first, _ := strings.Cut(page, "<h1>")
	first, _, _ = strings.Cut(first, "</h1>")
	assert.Regexp(t, `^<strong>Fail:</strong> .*&lt;b&gt;fraud`, first)
	assert.NotContains(t, page, "<b>fraud")
	assert.Contains(t, page, `href="http://localhost/trace/t%2F`)
	assert.Contains(t, page, "LOST 0 (was 600)")
}

func TestOfferedSettingAcceptsTheFinding(t *testing.T) {
	for event, flag := range map[string]string{
		"it's: $(x) #1": `--allow 'it'"'"'s: $(x) #1'`,
		"null":          "--allow null",
		"SELECT *":      "--warn-only ",
	} {
		with, without := repeatedTrace("a", event, "c"), repeatedTrace("a", "c")
		for _, logs := range [][2]string{{with, without}, {without, with}} {
			item := pageItemOf(t, logs[0], logs[1], "ConfidenceCheck", againstOld+"allow: [kept]")
			page := newArticle(item).Check
			offer := page.Accept(page.Status.Findings[0])
			require.Contains(t, offer.Flag, flag)
			if flag != "--warn-only " {
				assert.Contains(t, offer.YAML, "- kept")
				assert.Equal(t, v1alpha1.Pass, pageItemOf(t, logs[0], logs[1], "ConfidenceCheck", againstOld+asFlowSpec(t, offer)).Result.Verdict)
			}
		}
	}
}

func TestOfferedSettingAcceptsTheClass(t *testing.T) {
	table := "queue,exit\n" + strings.Repeat("batch,ok\nweb,ok\n", 500)
	for before, after := range map[string]string{
		table:                        table + strings.Repeat("no,1.0\n", 300),
		repeatedTrace("a", "b", "c"): repeatedTrace("a", "c"),
	} {
		const monitor = "monitor: {traceLogRef: {name: old}}, "
		item := pageItemOf(t, after, before, "InvariantSet", monitor)
		require.Equal(t, v1alpha1.Fail, item.Result.Verdict)
		assert.Contains(t, pageText(t, item), "New classes")
		page := newArticle(item).Set
		offer := page.Accept(page.Status.Monitor.NewClasses[0])
		assert.Equal(t, v1alpha1.Pass, pageItemOf(t, after, before, "InvariantSet", monitor+asFlowSpec(t, offer)).Result.Verdict)
	}
}

func TestPageNeedsNoResultAndShowsNoOutdatedPass(t *testing.T) {
	item := pageItemOf(t, "", repeatedTrace("a"), "ConfidenceCheck", "")
	assert.Contains(t, pageText(t, Item{Resource: item.Resource}), "<strong>Pass:")
	item.Resource.CommonStatus().ObservedGeneration = 1
	item.Resource.SetGeneration(2)
	page := pageText(t, item, Item{Resource: &v1alpha1.InvariantSet{}}, Item{Resource: &v1alpha1.ConfidenceCheck{}}, Item{Resource: &v1alpha1.TraceLog{}})
	assert.NotContains(t, page, "<strong>Pass:")
}

func TestChartsAndPictureAtEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []int{1, 2, 5, 500} {
		var log strings.Builder
		log.WriteString("trace,event\n")
		for i := range 10 * size {
			fmt.Fprintf(&log, "t%d,e%d\n", i/10, random.IntN(size))
		}
		for _, spec := range []string{"k: 1", "k: 3", "rule: KConfidence"} {
			item := pageItemOf(t, "", log.String(), "ConfidenceCheck", spec)
			page := pageText(t, item)
			assert.Equal(t, 3, strings.Count(page, "<svg"))
			assert.NotContains(t, page, "NaN")
			picture, err := newArticle(item).Check.Model().Operations[0].Picture()
			require.NoError(t, err)
			assert.LessOrEqual(t, len(picture.Boxes), maxStatesDrawn)
			assertNoTextIsHidden(t, picture)
		}
	}
}

func TestBinsReadAsWords(t *testing.T) {
	assert.Equal(t, []clause{{"a", "is at most", "1.5"}, {"b", "is over 2 and at most", "15"}, {"c", "is over", "9"}, {"d", "is missing", ""}, {"e", "is", ">x"}},
		matchInWords(map[string]string{"a": "<=1.5", "b": "(2,15]", "c": ">9", "d": "", "e": ">x"}))
}

func TestSlowerFindingComparesDurations(t *testing.T) {
	latency := v1alpha1.Latency{Percentile: 90}
	latency.Duration.Duration, latency.BaselineDuration.Duration = time.Second, 250*time.Millisecond
	check := &v1alpha1.ConfidenceCheck{}
	check.Status.Findings = []v1alpha1.Finding{{Type: "Slower", Severity: v1alpha1.SeverityProven, Endpoint: "GET /", Within: "GET /", Latency: &latency}}
	check.Status.Untested, check.Status.Gaps = []string{"PUT /cart"}, []v1alpha1.Gap{{Sequence: []string{"refund"}, Examples: []string{"t1"}}}
	check.Name, check.Status.Attempt = "shop", &v1alpha1.Attempt{ID: "a1", Phase: v1alpha1.AttemptProgressing}
	page := pageText(t, Item{Resource: check})
	for _, part := range []string{"percentile 90", "250ms", "width:25.0%", "--warn-only Slower", "PUT /cart", "refund", "confidencecheck/shop tracegate.dev/approve=a1"} {
		assert.Contains(t, page, part)
	}
}

func assertNoTextIsHidden(t *testing.T, picture modelPicture) {
	t.Helper()
	var taken []image.Rectangle
	take := func(box textBox) {
		place := image.Rect(box.Left, box.Top, box.Left+box.Width, box.Top+box.Height)
		assert.True(t, place.In(image.Rect(0, 0, picture.Width, picture.Height)), "%v is cut off", box)
		assert.False(t, slices.ContainsFunc(taken, place.Overlaps), "%v covers another", box)
		taken = append(taken, place)
	}
	for _, box := range picture.Boxes {
		take(box.textBox)
	}
	for _, arrow := range picture.Arrows {
		take(arrow.Label)
	}
}

func TestRandomAutomataAreDrawnWithoutOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		states := make([]ktails.State, 1+random.IntN(20))
		for i := range states {
			states[i].Future = []string{strings.Repeat("x", 1+random.IntN(60))}
		}
		edges := make([]ktails.Edge, 1+random.IntN(40))
		for i := range edges {
			edges[i] = ktails.Edge{From: random.IntN(len(states)), To: random.IntN(len(states)), Traces: random.Int64N(5000)}
		}
		picture, err := drawAutomaton(states, edges)
		require.NoError(t, err)
		assertNoTextIsHidden(t, picture)
	}
}

func TestRulesHaveChartsOnceOneIsBroken(t *testing.T) {
	usual := repeatedTrace("a", "b", "c")
	assert.NotContains(t, pageText(t, pageItemOf(t, "", usual, "InvariantSet", "")), "<svg")
	labelled := usual + "odd,a\nodd,c\n"
	page := pageText(t, pageItemOf(t, labelled, labelled, "InvariantSet", "label: {field: length, correct: ['3']}, monitor: {traceLogRef: {name: old}}"))
	for _, part := range []string{"Chart: Coverage", "Chart: Recall and precision, of the monitored", "most mined traces break", "most monitored traces break"} {
		assert.Contains(t, page, part)
	}
	assert.NotContains(t, page, "commonest patterns")
}
