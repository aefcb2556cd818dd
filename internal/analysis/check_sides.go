package analysis

import (
	"context"
	"slices"

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/compare"
	"tracegate.dev/tracegate/internal/confidence"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/sequence"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/trace"
)

// sides are the summaries of a check's traces.
type sides struct {
	shards     shard.Group
	names      *trace.Names
	dictionary *sequence.Dictionary
	vocabulary *compare.Vocabulary // with a baseline
	allowed    []bool              // by name, or nil
	digests    map[string]string

	canary, baseline *summary
	survivors        *survivors
	pulse            *pulse // of a look
}

// summary sums up the traces of one side, or one goroutine's part of them.
type summary struct {
	stats    *trace.Stats
	counts   *sequence.Counts
	earliest *confidence.Earliest // of the canary
	profile  *compare.Collector

	isStartless bool
}

func (s *summary) side() compare.Side {
	return compare.Side{Counts: s.counts, Profile: &s.profile.Profile}
}

func (s *sides) baselineCounts() *sequence.Counts {
	if s.baseline == nil {
		return nil
	}
	return s.baseline.counts
}

// selection visits the parts of a trace that belong to one side.
type selection func(whole *trace.Trace, visit trace.Visitor) error

func selectFirst(whole *trace.Trace, visit trace.Visitor) error { return whole.Select(0, visit) }

// selectSecond leaves out what holds any of the canary, whose new behaviour would otherwise look old.
func selectSecond(whole *trace.Trace, visit trace.Visitor) error {
	return whole.Select(1, func(t *trace.Trace) error {
		if t.Meets(0) {
			return nil
		}
		return visit(t)
	})
}

// readSides reads each log once, and sums up the baseline before the canary, which is counted against it.
func (r *run) readSides(ctx context.Context) (*sides, error) {
	spec := r.Check
	s := &sides{shards: r.Shards, names: &trace.Names{}, dictionary: sequence.NewDictionary(int(spec.K)), digests: map[string]string{}}
	name, baselineName := spec.TraceLogRef.Name, spec.BaselineLogName()
	terms := [][]v1alpha1.Term{spec.Select}
	if baselineName == name {
		terms = append(terms, spec.Baseline.Select)
	}
	traces, err := r.readTraces(ctx, name, s.names, terms...)
	if err != nil {
		return nil, err
	}
	defer traces.Close()

	before, selectBefore := traces, selection(selectSecond)
	if baselineName != "" && baselineName != name {
		if before, err = r.readTraces(ctx, baselineName, s.names, spec.Baseline.Select); err != nil {
			return nil, err
		}
		defer before.Close()
		selectBefore = selectFirst
		if before.Shape() != traces.Shape() {
			return nil, problem.New(problem.InvalidSpec,
				"The log's shape is %s and the baseline's is %s; give both TraceLogs the same fields.", traces.Shape(), before.Shape())
		}
	}
	s.allowed = trace.NewPatterns(spec.Allow).Matching(s.names)
	if baselineName != "" {
		if len(spec.Baseline.Select) == 0 && len(spec.Select) > 0 {
			if selectBefore, err = s.likeCanary(ctx, traces, selectBefore, before == traces); err != nil {
				return nil, err
			}
		}
		if look := r.lookAt(baselineName); look != nil {
			selectBefore = since(selectBefore, look.BaselineFrom, nil)
		}
		s.vocabulary = compare.NewVocabulary(s.names, s.dictionary)
		if s.baseline, err = s.summarise(ctx, before, selectBefore); err != nil {
			return nil, err
		}
		s.digests[baselineName] = s.baseline.stats.Digest
	}
	return s, r.summariseCanary(ctx, s, traces)
}

func (r *run) summariseCanary(ctx context.Context, s *sides, traces *trace.Traces) (err error) {
	selected := selection(selectFirst)
	if r.Look != nil {
		s.pulse = newPulse()
		selected = since(selectFirst, r.Look.From, traces.IsCold)
	}
	if s.survivors, err = r.newSurvivors(); err != nil {
		return err
	}
	if s.canary, err = s.summarise(ctx, traces, s.survivors.counting(selected)); err != nil {
		return err
	}
	s.digests[r.Check.TraceLogRef.Name] = s.canary.stats.Digest
	if err := s.pulse.pool(ctx, r.Shards); err != nil {
		return err
	}
	return s.survivors.pool(ctx, r.Shards)
}

func (r *run) readTraces(ctx context.Context, name string, names *trace.Names, terms ...[]v1alpha1.Term) (*trace.Traces, error) {
	selectors := make([]trace.Selector, len(terms))
	for i := range terms {
		var err error
		if selectors[i], err = newSelector(terms[i]); err != nil {
			return nil, err
		}
		if look := r.lookAt(name); look != nil && look.Namespace != "" && slices.ContainsFunc(terms[i], isOnPod) {
			selectors[i] = append(selectors[i], trace.EqualOrAbsent(namespaceKey, look.Namespace))
		}
	}
	log, err := r.open(ctx, name, terms...)
	if err != nil {
		return nil, err
	}
	return log.ReadTraces(ctx, names, selectors...)
}

// likeCanary serves a baseline without terms of its own. If the canary's are
// subtrees from inside traces, it takes those that start at the same operations.
func (s *sides) likeCanary(ctx context.Context, canary *trace.Traces, otherwise selection, isSameLog bool) (selection, error) {
	var parts []map[trace.Name]bool // says of each operation whether it was found inside a trace
	names := canary.Names()
	_, err := canary.Each(ctx, func() trace.Visitor {
		roots := map[trace.Name]bool{}
		parts = append(parts, roots)
		return func(whole *trace.Trace) error {
			root, isComplete := whole.Events[0].Ordinal, !whole.IsIncomplete()
			return whole.Select(0, func(t *trace.Trace) error {
				name := names.Base(t.Events[0].Name)
				roots[name] = roots[name] || isComplete && t.Events[0].Ordinal != root
				return nil
			})
		}
	})
	if err != nil {
		return nil, err
	}
	roots, anyInside, err := poolRoots(ctx, s.shards, names, parts)
	if !anyInside {
		return otherwise, err
	}
	return func(whole *trace.Trace, visit trace.Visitor) error {
		for i := range whole.Events {
			event := &whole.Events[i]
			if event.Selected &= 1; !isSameLog {
				event.Selected = 0
			}
			if roots[names.Base(event.Name)] {
				event.Selected |= 1 << 1
			}
		}
		return selectSecond(whole, visit)
	}, err
}

func (s *sides) summarise(ctx context.Context, traces *trace.Traces, selected selection) (*summary, error) {
	var parts []*summary
	stats, err := traces.Each(ctx, func() trace.Visitor {
		part := &summary{counts: &sequence.Counts{}}
		if s.vocabulary == nil || s.baseline != nil {
			part.earliest = &confidence.Earliest{}
		}
		if s.vocabulary != nil {
			part.profile = s.vocabulary.NewCollector(s.baselineCounts())
		}
		parts = append(parts, part)
		extractor, allowance := s.dictionary.NewExtractor(), compare.NewAllowance(s.allowed)
		add := func(t *trace.Trace) error {
			left := allowance.Strip(t)
			if left == nil {
				return nil
			}
			s.pulse.note(t)
			distinct, err := extractor.Distinct(left)
			part.add(left, distinct)
			return err
		}
		return func(whole *trace.Trace) error { return selected(whole, add) }
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts[1:] {
		parts[0].merge(part)
	}
	parts[0].stats, parts[0].isStartless = stats, traces.IsStartless()
	return parts[0], s.pool(ctx, parts[0])
}

func (s *summary) add(t *trace.Trace, distinct []sequence.ID) {
	s.counts.Add(t.Events[0].Ordinal, distinct)
	if s.earliest != nil {
		s.earliest.Add(t, distinct)
	}
	if s.profile != nil {
		s.profile.Add(t, distinct)
	}
}

func (s *summary) merge(other *summary) {
	s.counts.Merge(other.counts)
	if s.earliest != nil {
		s.earliest.Merge(other.earliest)
	}
	if s.profile != nil {
		s.profile.Merge(&other.profile.Profile)
	}
}
