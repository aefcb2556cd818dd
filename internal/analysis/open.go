package analysis

import (
	"cmp"
	"context"
	"errors"
	"time"
	_ "time/tzdata" // The image has no files of zones.

	"tracegate.dev/tracegate/api/v1alpha1"
	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/source/jaeger"
	"tracegate.dev/tracegate/internal/source/s3"
	"tracegate.dev/tracegate/internal/source/tempo"
	"tracegate.dev/tracegate/internal/source/web"
	"tracegate.dev/tracegate/internal/timestamp"
	"tracegate.dev/tracegate/internal/trace"
)

const defaultSettle = 30 * time.Second

// open finds the files of one of the request's TraceLogs, for the given selections or else for all rows.
func (r *run) open(ctx context.Context, name string, sides ...[]v1alpha1.Term) (*trace.Log, error) {
	spec := r.Logs[name]
	options := trace.Options{
		Columns: spec.Columns,
		Format:  format.Name(spec.Format), Fields: fieldsFromAPI(spec.Fields), Ignore: spec.Ignore, Progress: r.Progress, Shards: r.Shards,
	}
	var err error
	if options.Pattern, err = format.NewPattern(spec.Pattern); err != nil {
		return nil, err
	}
	if options.Fields.Zone, err = zoneNamed(spec.Fields.TimeZone); err != nil {
		return nil, err
	}
	look := r.lookAt(name)
	if look != nil || spec.Window != nil || spec.Settle != nil {
		options.Live, options.To, options.Now = true, r.settled(spec), r.Now
	}
	if look != nil {
		look.confine(&options)
	} else if spec.Window != nil {
		options.From = r.Now.Add(-spec.Window.Duration)
	}
	if spec.Source.PodLogs != nil || spec.Source.Kubernetes != nil {
		return r.openCluster(ctx, name, options)
	}
	files, err := r.find(ctx, spec.Source, &options, r.query(options, sides))
	if err != nil {
		return nil, err
	}
	log, err := trace.Open(ctx, files, options)
	// A server is filled by others, so its lack of data tends to pass.
	if cause, ok := errors.AsType[*problem.Error](err); ok && cause.Reason == problem.NoData && spec.Source.Volume == nil && spec.Source.ConfigMap == nil {
		cause.Reason = problem.SourceEmpty
	}
	return log, err
}

// settled returns the moment after which a live log's traces may still be going on.
func (r *run) settled(spec v1alpha1.TraceLogSpec) time.Time {
	switch {
	case spec.Settle != nil:
		return r.Now.Add(-spec.Settle.Duration)
	case spec.Window != nil:
		return r.Now.Add(-min(defaultSettle, spec.Window.Duration/2))
	}
	return r.Now.Add(-defaultSettle)
}

// find sets the format in options where the source knows it.
func (r *run) find(ctx context.Context, spec v1alpha1.Source, options *trace.Options, query source.Query) ([]source.File, error) {
	switch {
	case spec.S3 != nil:
		return s3.Fetch(ctx, *spec.S3, query, r.Mounts, r.spool)
	case spec.HTTP != nil:
		return web.Fetch(ctx, *spec.HTTP, r.Mounts, r.spool)
	case spec.Jaeger != nil:
		return jaeger.Fetch(ctx, *spec.Jaeger, query, r.Mounts, r.spool)
	case spec.Tempo != nil:
		return tempo.Fetch(ctx, *spec.Tempo, query, r.Mounts, r.spool)
	case spec.Loki != nil:
		return r.fetchLoki(ctx, *spec.Loki, options, query)
	default:
		return r.findMounted(spec)
	}
}

func (r *run) findMounted(spec v1alpha1.Source) ([]source.File, error) {
	if configMap := spec.ConfigMap; configMap != nil {
		files, err := r.Mounts.ConfigMap(configMap.Name)
		if err != nil {
			return nil, err
		}
		found, err := source.Find(files, "ConfigMap "+configMap.Name, []string{cmp.Or(configMap.Key, "*")})
		for i := range found {
			found[i].Modified = time.Time{} // that of the mount says nothing of the data
		}
		return found, err
	}
	files, err := r.Mounts.Volume(spec.Volume.ClaimName)
	if err != nil {
		return nil, err
	}
	return source.Find(files, "volume "+spec.Volume.ClaimName, spec.Volume.Paths)
}

func fieldsFromAPI(f v1alpha1.Fields) trace.Fields {
	return trace.Fields{
		Trace: f.Trace, Event: f.Event, Time: f.Time, End: f.End, Duration: f.Duration,
		Span: f.Span, Parent: f.Parent, Status: f.Status, Weight: f.Weight,
		TimeUnit: timestamp.Units[string(f.TimeUnit)], DurationUnit: timestamp.Units[string(f.DurationUnit)],
		DateOrder: timestamp.DateOrder(f.DateOrder),
	}
}

// zoneNamed returns nil for no name. It refuses Local, which would differ between a Job and the command line.
func zoneNamed(name string) (zone *time.Location, err error) {
	if name != "" {
		zone, err = time.LoadLocation(name)
	}
	if err != nil || name == "Local" {
		return nil, problem.New(problem.InvalidSpec, "There is no time zone %q; set spec.fields.timeZone to a name such as America/New_York.", name)
	}
	return zone, nil
}

func newSelector(terms []v1alpha1.Term) (selector trace.Selector, err error) {
	for _, term := range terms {
		converted := trace.In(term.Key, term.Values)
		switch term.Operator {
		case v1alpha1.OperatorNotIn:
			converted = trace.NotIn(term.Key, term.Values)
		case v1alpha1.OperatorMatches:
			if converted, err = trace.Matches(term.Key, term.Values); err != nil {
				return nil, err
			}
		case v1alpha1.OperatorIn:
		}
		selector = append(selector, converted)
	}
	return selector, nil
}
