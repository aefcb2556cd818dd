package job

import (
	"errors"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/problem"
)

// The keys of the ConfigMap. A failure has its own, so that the last good result stays.
const (
	ResultKey  = "result.json.gz"
	FailureKey = "failure.json.gz"
)

// The worker signals in annotations, so that the operator need cache no data.
const (
	annotationResult  = "tracegate.dev/result-of"
	annotationFailure = "tracegate.dev/failure-of"
	// annotationProgress ends with the index of the shard.
	annotationProgress = "tracegate.dev/progress-"
)

// maxAnswer leaves room for a failure beside a result in a ConfigMap's 1 MiB.
const maxAnswer = 900 << 10

// answer is what a worker leaves: a result or a problem.
type answer struct {
	Run     string           `json:"run"`
	Result  *analysis.Result `json:"result,omitempty"`
	Problem *problem.Error   `json:"problem,omitempty"`
}

// patch returns the part of the ConfigMap that holds the answer.
func (a answer) patch() (*corev1.ConfigMap, error) {
	key, annotation := ResultKey, annotationResult
	if a.Problem != nil {
		key, annotation = FailureKey, annotationFailure
	}
	result, packedDetails, err := splitDetails(a.Result)
	if err != nil {
		return nil, err
	}
	a.Result = result
	packed, err := pack(a, maxAnswer-len(packedDetails))
	data := map[string][]byte{key: packed}
	if packedDetails != nil {
		data[DetailsKey] = packedDetails
	}
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{annotation: a.Run}}, BinaryData: data}, err
}

func progressPatch(run string, shard int, rows int64) *corev1.ConfigMap {
	annotations := map[string]string{annotationProgress + strconv.Itoa(shard): run + "/" + strconv.FormatInt(rows, 10)}
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: annotations}}
}

// Progress returns the number of rows that the shards of a run have read between them.
func Progress(configMap metav1.Object, run string) (sum int64) {
	for key, value := range configMap.GetAnnotations() {
		if text, found := strings.CutPrefix(value, run+"/"); found && strings.HasPrefix(key, annotationProgress) {
			rows, _ := strconv.ParseInt(text, 10, 64)
			sum += rows
		}
	}
	return sum
}

// Answered says whether the worker of a run has written to the ConfigMap for the last time.
func Answered(configMap metav1.Object, run string) bool {
	annotations := configMap.GetAnnotations()
	return annotations[annotationResult] == run || annotations[annotationFailure] == run
}

// gist is a result without the large parts that only reports draw.
type gist[Set any] struct {
	analysis.Result
	Kept      *keptAs[Set] `json:"kept"`
	Model     unread       `json:"model"`
	Curves    unread       `json:"curves"`
	Latencies unread       `json:"latencies"`
	Monitored unread       `json:"monitored"`
}

func (g *gist[Set]) result() *analysis.Result {
	if g.Kept != nil {
		set, _ := any(g.Kept.Set).(*analysis.Learned)
		g.Result.Kept = &analysis.Kept{Set: set, Look: g.Kept.Look}
	}
	return &g.Result
}

type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }

// ReadAnswer returns the gist of the result of a run that has answered, or why there is none.
// It leaves out a frozen set, which no worker changes.
func ReadAnswer(configMap *corev1.ConfigMap, run string, request analysis.Request) (*analysis.Result, *problem.Error) {
	if request.Frozen() {
		return readAnswer[unread](configMap, run, request)
	}
	return readAnswer[*analysis.Learned](configMap, run, request)
}

func readAnswer[Set any](configMap *corev1.ConfigMap, run string, request analysis.Request) (*analysis.Result, *problem.Error) {
	key := ResultKey
	if configMap.Annotations[annotationFailure] == run {
		key = FailureKey
	}
	answer, err := unpack[struct {
		answer
		Result *gist[Set] `json:"result"`
	}](configMap.BinaryData[key])
	switch {
	case err != nil:
		return nil, InvalidResult(err)
	case answer.Run != run:
		return nil, InvalidResult(errors.New("it is another run's"))
	case !signedBy(run, key, configMap.BinaryData[key], configMap.BinaryData[key+signatureSuffix]):
		return nil, InvalidResult(errors.New("the run's worker has not signed it"))
	case answer.Problem != nil:
		return nil, answer.Problem
	case answer.Result == nil || !answers(answer.Result.result(), request):
		return nil, InvalidResult(errors.New("it does not answer the request"))
	}
	return answer.Result.result(), nil
}

func answers(result *analysis.Result, request analysis.Request) bool {
	switch {
	case request.Check != nil:
		return result.Evidence != nil && result.Verdict != ""
	case request.Set != nil:
		hasSet := result.Kept.Whole() || result.Kept != nil && request.Frozen()
		return result.Mining != nil && hasSet && (request.Set.Monitor == nil || result.Verdict != "")
	default:
		return result.Profile != nil
	}
}

// InvalidResult is the problem of a result that cannot be used.
func InvalidResult(cause error) *problem.Error {
	return problem.New(v1alpha1.ReasonResultInvalid,
		"The worker's result cannot be used (%v); the run is repeated, so if this persists, check that "+
			"operator and worker have the same version and that nothing else writes to status.run.configMap.", cause)
}
