package job

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/problem"
)

// State is what Kubernetes knows of a run.
type State struct {
	// Job is nil if it is gone.
	Job   *batchv1.Job
	owner Owner
	// shards has the latest Pod of each, and tries all Pods.
	shards, tries []Shard
}

// Shard is one worker of a run. Its Pod may be nil.
type Shard struct {
	Pod       *corev1.Pod
	index, of int
}

// State returns that of a run with this Job and these Pods.
func (o Owner) State(job *batchv1.Job, pods []corev1.Pod) State {
	state := State{Job: job, owner: o, shards: make([]Shard, o.shards())}
	for index := range state.shards {
		state.shards[index] = Shard{index: index, of: o.shards()}
	}
	for i := range pods {
		try := Shard{&pods[i], number(&pods[i], batchv1.JobCompletionIndexAnnotation), o.shards()}
		if try.index >= try.of {
			continue
		}
		state.tries = append(state.tries, try)
		if latest := &state.shards[try.index]; latest.Pod == nil || latest.Pod.CreationTimestamp.Before(&try.Pod.CreationTimestamp) {
			*latest = try
		}
	}
	return state
}

// number reads an annotation that only the Pods of an Indexed Job have.
func number(pod *corev1.Pod, annotation string) int {
	value, _ := strconv.ParseUint(pod.Annotations[annotation], 10, 16)
	return int(value)
}

// AnswerTime returns when an answer that is found now was written, which may be long ago if
// the operator was down. Without a Pod to tell, it is the earliest that is possible.
func (s State) AnswerTime(start, now time.Time) time.Time {
	switch exit := s.shards[0].container().Terminated; {
	case s.shards[0].Pod == nil:
		return start
	case exit == nil || exit.FinishedAt.After(now):
		return now
	default:
		return slices.MaxFunc([]time.Time{start, exit.FinishedAt.Time}, time.Time.Compare)
	}
}

// Ending says why a run that has left no answer never will, or nil if it still may.
func (s State) Ending() *problem.Error {
	if s.Job == nil || s.Job.DeletionTimestamp != nil {
		return Interrupted("its Job is gone")
	}
	for _, try := range s.tries {
		if exit := try.container().Terminated; exit != nil && exit.Reason == "OOMKilled" {
			limits := s.owner.resources().Limits
			return try.Blame(problem.New(v1alpha1.ReasonOutOfMemory,
				"The worker ran out of its %s of memory; raise spec.job.resources.limits.memory.", limits.Memory()))
		}
	}
	switch end := ending(s.Job); {
	case s.shards[0].succeeded():
		return Interrupted("its result is gone")
	case end == nil:
		return nil
	case end.Reason == batchv1.JobReasonDeadlineExceeded:
		return problem.New(v1alpha1.ReasonTimedOut,
			"The run took longer than %s; raise spec.job.timeout, or read less data.", s.owner.timeout())
	}
	culprit := slices.MaxFunc(s.shards, func(a, b Shard) int { return cmp.Compare(a.guilt(), b.guilt()) })
	return culprit.Blame(culprit.ending())
}

// guilt ranks the shards of a failed Job. Such a Job deletes the Pods that still run, so a deletion says least.
func (s Shard) guilt() int {
	switch exit := s.container().Terminated; {
	case s.succeeded():
		return 0
	case s.Pod == nil || s.Pod.DeletionTimestamp != nil:
		return 2
	case !s.failed():
		return 1
	case exit == nil || exit.ExitCode == exitKilled:
		return 3
	default:
		return 4
	}
}

// Laggard returns a shard that has yet to start or to be retried, if there is one. It prefers one that says why.
func (s State) Laggard() (laggard Shard, found bool) {
	for _, shard := range s.shards {
		state := shard.container()
		awaitsRetry := shard.of > 1 && shard.failed()
		if (state.Running != nil || state.Terminated != nil) && !awaitsRetry || shard.Pod == nil && s.completed(shard.index) {
			continue
		}
		if shard.Obstacle() != nil {
			return shard, true
		}
		if !found {
			laggard, found = shard, true
		}
	}
	return laggard, found
}

// completed looks an index up in the Job's list of them, such as 1,3-5.
func (s State) completed(index int) bool {
	for span := range strings.SplitSeq(s.Job.Status.CompletedIndexes, ",") {
		var first, last int
		if count, _ := fmt.Sscanf(span, "%d-%d", &first, &last); count > 0 && first <= index && index <= max(first, last) {
			return true
		}
	}
	return false
}

// RetriedSince returns when a shard began to wait for a retry, or zero if this is its first try.
func (s Shard) RetriedSince() (since time.Time) {
	switch {
	case s.Pod == nil || s.of == 1:
	case s.failed():
		since = s.Pod.CreationTimestamp.Time
		if exit := s.container().Terminated; exit != nil && exit.FinishedAt.After(since) {
			since = exit.FinishedAt.Time
		}
		for _, condition := range s.Pod.Status.Conditions { // the container of a lost node tells no end
			if condition.LastTransitionTime.After(since) {
				since = condition.LastTransitionTime.Time
			}
		}
	case number(s.Pod, batchv1.JobIndexFailureCountAnnotation) > 0:
		since = s.Pod.CreationTimestamp.Time
	}
	return since
}

// NeedsPod says that a shard waits for the Job to make it a Pod.
func (s Shard) NeedsPod() bool { return s.Pod == nil || s.of > 1 && s.failed() }

// Blame names the shard in a problem, if there are others.
func (s Shard) Blame(cause *problem.Error) *problem.Error {
	if cause == nil || s.of == 1 {
		return cause
	}
	return problem.New(cause.Reason, "Shard %d stops all %d: %s%s", s.index, s.of, strings.ToLower(cause.Message[:1]), cause.Message[1:])
}

func (s Shard) succeeded() bool {
	exit := s.container().Terminated
	return exit != nil && exit.ExitCode == 0
}

func (s Shard) failed() bool {
	return s.Pod != nil && !s.succeeded() && (s.Pod.Status.Phase == corev1.PodFailed || s.container().Terminated != nil)
}
