package job

import (
	"tracegate.dev/tracegate/internal/analysis"
	"tracegate.dev/tracegate/internal/invariant/workload"
)

// DetailsKey holds what only a run that mines can know. The results of later runs leave it in place.
const DetailsKey = "details.json.gz"

// maxDetails leaves room in maxAnswer for the result of any run that does not mine.
const maxDetails = 512 << 10

type details struct {
	// Of tells the set that they describe from any other.
	Of          setVersion              `json:"of"`
	Details     *analysis.MiningDetails `json:"details"`
	Abstraction *workload.Report        `json:"abstraction,omitempty"`
}

type setVersion struct {
	Origin   analysis.Origin `json:"origin"`
	Data     string          `json:"data"`
	Revision int64           `json:"revision"`
}

func versionOf(set *analysis.Learned) setVersion {
	return setVersion{set.Origin, set.Data, set.Revision.Number}
}

// splitDetails returns a result without its details, and those packed, if it has any.
func splitDetails(result *analysis.Result) (rest *analysis.Result, packed []byte, err error) {
	if result == nil || result.Details == nil {
		return result, nil, nil
	}
	packed, err = pack(details{versionOf(result.Kept.Set), result.Details, result.Abstraction}, maxDetails)
	rest = new(*result)
	rest.Details, rest.Abstraction = nil, nil
	return rest, packed, err
}

// joinDetails gives a result the stored details, if they are of its set.
func joinDetails(result *analysis.Result, packed []byte) error {
	if packed == nil || !result.Kept.Whole() {
		return nil
	}
	stored, err := unpack[details](packed)
	if err == nil && stored.Of == versionOf(result.Kept.Set) {
		result.Details, result.Abstraction = stored.Details, stored.Abstraction
	}
	return err
}
