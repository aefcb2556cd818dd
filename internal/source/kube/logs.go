package kube

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
)

const (
	parallelLogs = 8
	maxLine      = 16 << 20
	// headBytes hold a line's time, or the kubelet's excuse for having no log.
	headBytes = 256
	// nextLine is how long a container that logs enough to be rotated is given to write again.
	nextLine = 2 * time.Second
)

// Logs is what the chosen containers have written.
type Logs struct {
	Files []source.File
	// Gaps are the times for which some container's lines may be missing.
	Gaps []source.Gap
	// Turnovers are those of the replicas, started or not.
	Turnovers []Turnover
	// Growing says that a container still runs.
	Growing bool
	// MostlyJSON says that some container writes more JSON objects than other lines.
	MostlyJSON bool
}

// log is what one instance has written.
type log struct {
	file           source.File
	gaps           []source.Gap
	lines, objects int
	last           time.Time
	lastLine       []byte
	// isBlank says that the container runs, and the kubelet has no line of it at all.
	isBlank bool
}

// PodLogs fetches the lines from since on, or all if that is zero.
func (n *Namespace) PodLogs(ctx context.Context, spec v1alpha1.PodLogsSource, since time.Time, spool *source.Spool) (*Logs, error) {
	lives, pods, err := n.instances(ctx, spec)
	if err != nil {
		return nil, err
	}
	lives = slices.DeleteFunc(lives, func(life instance) bool { return !life.ended.IsZero() && life.ended.Before(since) })
	fetched := make([]log, len(lives))
	err = eachAtOnce(ctx, lives, func(ctx context.Context, i int) error { return n.fetch(ctx, lives[i], since, spool, &fetched[i]) })
	if err == nil {
		err = n.askBlanksAgain(ctx, lives, fetched)
	}
	if err != nil {
		return nil, err
	}
	logs := &Logs{Growing: slices.ContainsFunc(lives, func(life instance) bool { return life.ended.IsZero() })}
	for _, log := range fetched {
		logs.Gaps = append(logs.Gaps, log.gaps...)
		logs.MostlyJSON = logs.MostlyJSON || 2*log.objects > log.lines
		if log.lines > 0 {
			logs.Files = append(logs.Files, log.file)
		}
	}
	if len(logs.Files) == 0 {
		return nil, problem.New(problem.SourceEmpty, "The chosen Pods in %s have logged nothing in the time asked for; send them traffic.", n)
	}
	// Asked for last, so that the controllers have had time to count a Pod that had just gone.
	logs.Turnovers, err = n.turnovers(ctx, spec.Selector, pods)
	return logs, err
}

func eachAtOnce(ctx context.Context, lives []instance, read func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelLogs)
	for i, life := range lives {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, requestTimeout)
			defer cancel()
			return explain(read(ctx, i), "read the log of "+life.String())
		})
	}
	return group.Wait()
}

// askBlanksAgain tells a log that has just been rotated, and so goes on at once, from that of a silent container.
func (n *Namespace) askBlanksAgain(ctx context.Context, lives []instance, fetched []log) error {
	if !slices.ContainsFunc(fetched, func(l log) bool { return l.isBlank }) {
		return nil
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(nextLine):
	}
	return eachAtOnce(ctx, lives, func(ctx context.Context, i int) error {
		if !fetched[i].isBlank {
			return nil
		}
		first, err := n.firstLine(ctx, lives[i])
		fetched[i].gaps = lives[i].gaps(first)
		return err
	})
}

// firstLine returns the time of the oldest line that the kubelet has, or zero.
func (n *Namespace) firstLine(ctx context.Context, life instance) (time.Time, error) {
	first, _, err := n.head(ctx, life, nil)
	return first, err
}

// head returns the time and the start of a log's first line, or of the first among so many last lines.
func (n *Namespace) head(ctx context.Context, life instance, lastLines *int64) (stamp time.Time, text []byte, err error) {
	options := life.logOptions()
	options.LimitBytes, options.TailLines = new(int64(headBytes)), lastLines
	head, err := n.pods.GetLogs(life.pod, options).DoRaw(ctx)
	stamp, text, _ = cutStamp(bytes.TrimRight(head, "\r\n"))
	return stamp, text, err
}

func (i instance) logOptions() *corev1.PodLogOptions {
	return &corev1.PodLogOptions{Container: i.container, Previous: i.previous, Timestamps: true}
}

func (n *Namespace) instances(ctx context.Context, spec v1alpha1.PodLogsSource) (lives []instance, pods replicas, err error) {
	pods = replicas{}
	var ambiguous error
	err = each(ctx, n.pods.List, spec.Selector, func(pod *corev1.Pod) {
		container, err := chooseContainer(pod, spec.Container)
		ambiguous, lives = cmp.Or(ambiguous, err), append(lives, instancesOf(pod, container)...)
		pods.add(pod)
	})
	if err = cmp.Or(err, ambiguous); err == nil && len(lives) == 0 {
		err = problem.New(problem.SourceEmpty,
			"No Pod in %s meets the selector and has started the container; start one, or correct spec.source.podLogs.", n)
	}
	return lives, pods, err
}

func (n *Namespace) fetch(ctx context.Context, life instance, since time.Time, spool *source.Spool, into *log) (err error) {
	// The API server ends a log as if it were whole when its connection to the kubelet breaks.
	newest, newestText, err := n.head(ctx, life, new(int64(1)))
	if err != nil {
		return err
	}
	recent := life.logOptions()
	if !since.IsZero() {
		recent.SinceTime = new(metav1.NewTime(since))
	}
	stream, err := n.pods.GetLogs(life.pod, recent).Stream(ctx)
	if err != nil {
		return err
	}
	defer stream.Close()
	var first time.Time
	into.file, err = spool.Add(life.String(), func(file io.Writer) (err error) {
		first, err = into.copyLines(file, stream, life)
		return err
	})
	if errors.Is(err, errLogGone) && !life.ended.IsZero() {
		into.gaps = life.gaps(time.Time{})
		into.gaps = append(into.gaps, source.Gap{From: life.started, To: life.ended})
		return nil
	}
	if err == nil && !newest.Before(since) && !into.reaches(newest, newestText) {
		return errLogCut
	}
	if err == nil && since.After(life.started) {
		// Asked for afterwards, so that a rotation in between widens the gap.
		first, err = n.firstLine(ctx, life)
	}
	into.file.Constants, into.file.Modified = map[string]string{source.PodKey: life.pod}, into.last
	into.gaps, into.isBlank = life.gaps(first), first.IsZero() && life.ended.IsZero()
	return err
}

// reaches says whether the log holds a line. Of one that was written in pieces, the kubelet's tail is
// the last piece, with a later time than the line's.
func (l *log) reaches(stamp time.Time, text []byte) bool {
	return !stamp.After(l.last) || bytes.LastIndex(l.lastLine, text) > 0
}

var errLogCut = errors.New("it ends before its newest line")

// errLogGone stands for the text that the kubelet sends, with status 200, when a container's log has been deleted.
var errLogGone = errors.New("the node no longer has it")

// copyLines takes the kubelet's times off the lines, and returns the first of them.
func (l *log) copyLines(file io.Writer, stream io.Reader, life instance) (first time.Time, err error) {
	lines, out := bufio.NewScanner(stream), bufio.NewWriter(file)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		stamp, line, stamped := cutStamp(lines.Bytes())
		l.last, l.lastLine = later(l.last, stamp), append(l.lastLine[:0], line...)
		switch {
		case !stamped && first.IsZero() && bytes.HasPrefix(lines.Bytes(), []byte("unable to retrieve container logs")):
			return first, errLogGone
		case !stamped:
			return first, fmt.Errorf("the kubelet says %.200q", lines.Bytes())
		case first.IsZero():
			if first = stamp; life.startsLate(first) && isTail(line) {
				continue
			}
		}
		if l.lines++; isObject(line) {
			l.objects++
		}
		_, _ = out.Write(line) // Flush reports it
		_ = out.WriteByte('\n')
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return first, problem.New(problem.LimitExceeded, "A line in the log of %s is longer than the limit of %d MiB; log shorter lines.", life, maxLine>>20)
	}
	return first, cmp.Or(lines.Err(), out.Flush())
}

func cutStamp(stampedLine []byte) (stamp time.Time, line []byte, ok bool) {
	text, line, _ := bytes.Cut(stampedLine, []byte{' '})
	stamp, err := time.Parse(time.RFC3339Nano, string(text))
	return stamp, line, err == nil
}
