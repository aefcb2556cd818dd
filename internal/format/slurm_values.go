package format

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tracegate.dev/tracegate/internal/intern"
)

var (
	finishedStates = strings.Fields("COMPLETED FAILED CANCELLED TIMEOUT OUT_OF_MEMORY NODE_FAIL PREEMPTED BOOT_FAIL DEADLINE")
	// requeuedStates end a run, and not the job if another follows.
	requeuedStates = strings.Fields("REQUEUED NODE_FAIL PREEMPTED BOOT_FAIL")
	slurmStates    = slices.Concat(finishedStates, strings.Fields("PENDING RUNNING SUSPENDED REQUEUED RESIZING REVOKED COMPLETING "+
		"CONFIGURING REQUEUE_FED REQUEUE_HOLD RESV_DEL_HOLD SIGNALING SPECIAL_EXIT STAGE_OUT STOPPED"))
)

// slurmState drops who cancelled a job, and completes a state that was cut short. It gives "" for any other text.
func slurmState(text string) string {
	word, _, _ := strings.Cut(strings.ToUpper(text), " ")
	word, isCut := strings.CutSuffix(word, "+")
	for _, state := range slurmStates {
		if state == word || isCut && len(word) >= len("OUT_OF_ME") && strings.HasPrefix(state, word) {
			return state
		}
	}
	return ""
}

type slurmUnit int

const (
	slurmText slurmUnit = iota
	slurmTime
	slurmDuration
	slurmSize
)

func slurmUnitOf(key string) slurmUnit {
	switch key {
	case "submit", "eligible", "start", "end":
		return slurmTime
	case "elapsed", "timelimit", "cputime", "totalcpu", "usercpu", "systemcpu", "avecpu", "mincpu", "planned", "plannedcpu", "reserved", "suspended":
		return slurmDuration
	case "reqmem", "maxrss", "averss", "maxvmsize", "avevmsize", "maxdiskread", "maxdiskwrite", "avediskread", "avediskwrite":
		return slurmSize
	}
	return slurmText
}

var slurmNoValue = []string{"", "unknown", "none", "unlimited", "partitionlimit", "partition", "invalid"}

func isSlurmNoValue(text string) bool {
	startsAsNumber := text != "" && text[0]-'0' <= 9
	return strings.HasSuffix(text, "?") || !startsAsNumber && slices.Contains(slurmNoValue, Key(text))
}

// plain returns a field with durations in seconds and sizes in MiB.
func (s *slurmJobs) plain(fields []string, at int) (string, error) {
	text := fields[at]
	if s.units[at] != slurmText && isSlurmNoValue(text) {
		return "", nil
	}
	switch s.units[at] {
	case slurmDuration:
		seconds, err := s.seconds(text)
		return spellNumber(seconds), err
	case slurmSize:
		size, err := s.mebibytes(fields, at)
		return spellNumber(size), err
	default:
		return text, nil
	}
}

var (
	slurmClock  = regexp.MustCompile(`^(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+(?:\.\d+)?)$`)
	slurmAmount = regexp.MustCompile(`^(\d+(?:\.\d+)?)([KMGTP]?)([nc]?)$`)
)

// newMatches remembers what a pattern finds, since jobs repeat their sizes and limits. It gives no errors.
func newMatches(pattern *regexp.Regexp) *intern.Memo[[]string] {
	return intern.NewMemo(func(text []byte) ([]string, error) { return pattern.FindStringSubmatch(string(text)), nil })
}

func (s *slurmJobs) seconds(text string) (seconds float64, err error) {
	parts, _ := s.clocks.Get([]byte(text))
	if parts == nil {
		return 0, errors.New("which is not a duration such as 1-02:03:04; run sacct with --parsable2, or correct spec.columns")
	}
	for i, unit := range []float64{secondsADay, 3600, 60, 1} {
		if part := parts[i+1]; part != "" {
			count, _ := strconv.ParseFloat(part, 64) // It is digits.
			seconds += count * unit
		}
	}
	return seconds, nil
}

// perCPUFlag marks a request in MiB as being for each CPU. Some versions of sacct print it as part of the number.
const perCPUFlag = 1 << 31

// mebibytes returns a size for the whole job. Older versions of sacct give ReqMem for each node (n) or CPU (c).
func (s *slurmJobs) mebibytes(fields []string, at int) (float64, error) {
	parts, _ := s.amounts.Get([]byte(fields[at]))
	if parts == nil {
		return 0, errors.New("which is not a size such as 4G; run sacct with --parsable2, or correct spec.columns")
	}
	size, err := strconv.ParseFloat(parts[1], 64)
	if size /= 1 << 20; parts[2] != "" {
		size *= math.Pow(1024, float64(1+strings.Index("KMGTP", parts[2])))
	}
	each := s.nodes
	switch {
	case parts[3] == "" || size == 0:
		return size, err
	case size >= perCPUFlag:
		size, each = size-perCPUFlag, s.cpus
	case parts[3] == "c":
		each = s.cpus
	}
	count, err := strconv.ParseFloat(fieldAt(fields, each), 64)
	if err != nil {
		return 0, errors.New("which is for each node or CPU, and their number is not given; run sacct with --noconvert, NNodes and NCPUS")
	}
	return size * max(1, count), nil
}

// spellNumber rounds to a thousandth.
func spellNumber(number float64) string {
	if whole := int32(number); float64(whole) == number { // most are, and this is much quicker
		return strconv.Itoa(int(whole))
	}
	return strconv.FormatFloat(math.Round(number*1000)/1000, 'f', -1, 64)
}
