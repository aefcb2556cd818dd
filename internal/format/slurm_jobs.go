package format

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"tracegate.dev/tracegate/internal/intern"
)

const (
	requeuesColumn = "Requeues"
	maxSlurmRuns   = 2_000_000
	maxSlurmText   = 256 << 20
	// slurmRunSize is what a run takes beside its text.
	slurmRunSize = 200
)

// slurmJobs converts sacct's records into a row for each finished job.
type slurmJobs struct {
	packer
	*sacctText
	// The places of columns, or -1.
	id, cluster, submit, state, nodes, cpus int
	units                                   []slurmUnit
	// peaks are the columns that only steps fill, such as MaxRSS.
	peaks           []int
	clocks, amounts *intern.Memo[[]string]

	runs   []*slurmRun // by job and then by time, once all are read
	size   int         // of their texts
	isRead bool
}

// slurmRun is one record of a job. A job that was requeued has several.
type slurmRun struct {
	job, submit, state, text string
	line                     int64
	peaks                    []float64
}

func newSlurm(r *Reader, head []byte, columns []string) (*slurmJobs, error) {
	text, err := newSacctText(r, head, columns)
	if err != nil {
		return nil, err
	}
	at := func(keys ...string) int { return indexOfKey(text.names, keys...) }
	s := &slurmJobs{
		sacctText: text, id: at("jobid", "jobidraw"), cluster: at("cluster"), submit: at("submit", "start"), state: at("state"),
		nodes: at("nnodes", "allocnodes", "reqnodes"), cpus: at("ncpus", "alloccpus", "reqcpus"),
		clocks: newMatches(slurmClock), amounts: newMatches(slurmAmount),
	}
	for i, name := range text.names {
		s.units = append(s.units, slurmUnitOf(Key(name)))
		if s.units[i] == slurmSize && strings.HasPrefix(Key(name), "max") {
			s.peaks = append(s.peaks, i)
		}
	}
	return s, nil
}

func (s *slurmJobs) columns(func() (Chunk, error)) (columns []Column, _ error) {
	for _, name := range s.names {
		columns = append(columns, Column{Name: name})
	}
	return append(columns, Column{Name: requeuesColumn}), nil
}

func (s *slurmJobs) next(buffer *[]byte) (Chunk, error) {
	if !s.isRead {
		if err := s.readRuns(); err != nil {
			return Chunk{}, err
		}
		s.isRead = true
		slices.SortFunc(s.runs, func(a, b *slurmRun) int {
			if order := strings.Compare(a.job, b.job); order != 0 {
				return order
			}
			return cmp.Or(strings.Compare(a.submit, b.submit), cmp.Compare(a.line, b.line))
		})
	}
	return s.fill(buffer, s.addJob)
}

func (s *slurmJobs) readRuns() error {
	latest := map[string]int{}
	for {
		text, err := s.sacctText.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		fields, err := s.split(text, s.line)
		if err != nil {
			return err
		}
		id, _, isStep := strings.Cut(fields[s.id], ".")
		job := fieldAt(fields, s.cluster) + " " + id
		if at, known := latest[job]; isStep && known {
			err = s.addStep(s.runs[at], fields)
		} else if !isStep {
			latest[job] = len(s.runs)
			err = s.addRun(job, text, fields)
		}
		if err != nil {
			return err
		}
	}
}

func (s *slurmJobs) addRun(job, text string, fields []string) error {
	state := slurmState(fields[s.state])
	switch id := fields[s.id]; {
	case state == "":
		return errorAt(s.line, "%.40q is not a state of a job; run sacct with --parsable2, or correct spec.columns", fields[s.state])
	case id == "" || strings.HasSuffix(id, "+"):
		return errorAt(s.line, "the job's id %.40q is cut short; run sacct with --parsable2", id)
	case len(s.runs) == maxSlurmRuns || s.size+len(text) > maxSlurmText:
		return limitAt(s.line, "the file's jobs are past the limit of %d, or of %d MiB; split it by time", maxSlurmRuns, maxSlurmText>>20)
	case s.lacksEnd && s.endsEarly(text):
		return errorAt(s.line, cutLine)
	}
	s.size += len(text)
	s.reader.hold(s.size + slurmRunSize*len(s.runs))
	s.runs = append(s.runs, &slurmRun{job: job, submit: fieldAt(fields, s.submit), state: state, text: text, line: s.line})
	return nil
}

func (s *slurmJobs) endsEarly(last string) bool {
	var lines []string
	for _, run := range s.runs[max(0, len(s.runs)-sampledObjects):] {
		lines = append(lines, run.text)
	}
	return lastFieldEndsEarly(append(lines, last), '|')
}

func (s *slurmJobs) addStep(run *slurmRun, fields []string) error {
	for i, at := range s.peaks {
		if fields[at] == "" {
			continue
		}
		size, err := s.mebibytes(fields, at)
		if err != nil {
			return s.badValue(s.line, fields, at, err)
		}
		if run.peaks == nil {
			run.peaks = slices.Repeat([]float64{-1}, len(s.peaks))
		}
		run.peaks[i] = max(run.peaks[i], size)
	}
	return nil
}

// addJob appends the last run of the next job, if that has finished.
func (s *slurmJobs) addJob(data []byte) ([]byte, error) {
	requeues := 0
	for len(s.runs) > 0 {
		run := s.runs[0]
		s.runs = s.runs[1:]
		hasNext := len(s.runs) > 0 && s.runs[0].job == run.job
		switch {
		case hasNext && s.runs[0].submit == run.submit && s.runs[0].state == run.state: // printed twice
		case hasNext && slices.Contains(requeuedStates, run.state):
			requeues++
		case hasNext && !slices.Contains(finishedStates, run.state): // printed while under way, and again later
		case slices.Contains(finishedStates, run.state):
			return s.pack(data, run, requeues) // A later run with this id is another job.
		default:
			s.reader.Unfinished++
			return data, nil
		}
	}
	return nil, io.EOF
}

func (s *slurmJobs) pack(data []byte, run *slurmRun, requeues int) ([]byte, error) {
	fields, err := s.split(run.text, run.line)
	if err != nil {
		return nil, err
	}
	fields[s.state] = run.state
	data = startRow(data, run.line)
	for at, name := range s.names {
		value, err := s.plain(fields, at)
		if err != nil {
			return nil, s.badValue(run.line, fields, at, err)
		}
		if peak := slices.Index(s.peaks, at); peak >= 0 && run.peaks != nil && run.peaks[peak] >= 0 {
			value = spellNumber(run.peaks[peak])
		}
		data = packValue(data, name, value)
	}
	return endRow(packValue(data, requeuesColumn, strconv.Itoa(requeues))), nil
}

func (s *slurmJobs) badValue(line int64, fields []string, at int, err error) error {
	return errorAt(line, "%s is %.40q, %v", s.names[at], fields[at], err)
}

func fieldAt(fields []string, at int) string {
	if at < 0 {
		return ""
	}
	return fields[at]
}
