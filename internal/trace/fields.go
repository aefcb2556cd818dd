package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/timestamp"
)

// Fields says which columns hold what.
type Fields struct {
	Trace                                             string
	Event                                             []string
	Time, End, Duration, Span, Parent, Status, Weight string

	TimeUnit, DurationUnit time.Duration
	DateOrder              timestamp.DateOrder
	// Zone is that of times which name none, or nil if the user has not said.
	Zone *time.Location
}

// parsers returns those of starts and of ends. Only a row's first time is held against now, since an end may be a planned one.
func (f Fields) parsers(found timestamp.DateOrder, now int64) (start, end timestamp.Parser) {
	order := cmp.Or(f.DateOrder, found)
	start = timestamp.Parser{Unit: unitOf(f.Time, f.TimeUnit), Order: order, Zone: f.Zone, Now: now}
	end = timestamp.Parser{Unit: unitOf(f.End, f.TimeUnit), Order: order, Zone: f.Zone}
	if f.Time == "" {
		end.Now = now
	}
	return start, end
}

// single lists the fields that name one column each.
func (f *Fields) single() []*string {
	return []*string{&f.Trace, &f.Time, &f.End, &f.Duration, &f.Span, &f.Parent, &f.Status, &f.Weight}
}

func (f Fields) columns() []string {
	columns := slices.Clone(f.Event)
	for _, field := range f.single() {
		if *field != "" {
			columns = append(columns, *field)
		}
	}
	return columns
}

// The usual names of columns as format.Key gives them, the likeliest first.
var (
	traceNames = strings.Fields("traceid caseconceptname caseid trace case ddtraceid oteltraceid contexttraceid seqid sequenceid")
	// Tables of jobs have these too, so they make traces only beside a column of events.
	weakTraceNames = strings.Fields("correlationid requestid reqid xrequestid sessionid transactionid blockid")
	eventNames     = strings.Fields("conceptname event eventname activity activityname operationname operation spanname " +
		"eventtype eventaction action eventtemplate template name msg message mmessage body content log")
	spanEventNames = strings.Fields("operationname spanname name operation")
	serviceNames   = strings.Fields("servicename service resourceservicename processservicename")
	podNames       = strings.Fields("k8spodname podname pod")
	timeNames      = strings.Fields("starttimeunix timetimestamp timestamp starttime starttimestamp start timeunix " +
		"datetime mtimestamp eventtime time ts startedat completetimestamp date")
	endNames      = strings.Fields("endtimeunix endtime endtimestamp end endedat finishedat completetimestamp")
	rowTimeNames  = strings.Fields("starttime submittime submittedat createtime creationtime createdat timestamp")
	rowEndNames   = strings.Fields("finishtime completiontime completedat taskendtime jobendtime")
	durationNames = strings.Fields("duration latency elapsed")
	spanNames     = strings.Fields("spanid span contextspanid id")
	parentNames   = strings.Fields("parentspanid parentid parentspan parent")
	statusNames   = strings.Fields("otelstatuscode statuscode status error iserror")
	routeNames    = strings.Fields("httproute route")
	pathNames     = strings.Fields("urlpath httptarget")
	weightNames   = strings.Fields("count weight")
)

func isUsualName(key string) bool {
	return slices.ContainsFunc([][]string{traceNames, weakTraceNames, eventNames, timeNames, spanNames, parentNames},
		func(names []string) bool { return slices.Contains(names, key) })
}

// recognise fills the fields that the user has left open, and sets the shape.
func (l *layout) recognise() {
	fields := &l.Fields
	if l.fill(&fields.Trace, traceNames); len(fields.Event) > 0 || l.find(eventNames) != "" {
		l.fill(&fields.Trace, weakTraceNames)
	}
	if fields.Trace == "" {
		l.Shape = Table
		// Rows that have an id are not groups, so their count is an attribute.
		if !slices.ContainsFunc(l.Columns, isIDColumn) {
			l.fill(&fields.Weight, weightNames)
		}
		l.recogniseRowTimes()
		return
	}
	l.Shape = Flat
	if span, parent := cmp.Or(fields.Span, l.find(spanNames)), cmp.Or(fields.Parent, l.find(parentNames)); span != "" && parent != "" {
		l.Shape, fields.Span, fields.Parent = Spans, span, parent
	}
	if l.format.HoldsSpans() { // Attributes such as status.code must not stand in for the span's own.
		fields.Status = cmp.Or(fields.Status, "status")
	}
	if l.format == format.Zipkin {
		l.origin = format.OriginColumn
	}
	l.fill(&fields.Status, statusNames)
	l.recogniseEvent()
	l.recogniseTimes()
}

func (l *layout) recogniseEvent() {
	if len(l.Fields.Event) > 0 {
		return
	}
	names := []string{l.find(eventNames)}
	if l.Shape == Spans {
		names = []string{cmp.Or(l.find(serviceNames), l.find(podNames)), cmp.Or(l.find(spanEventNames), names[0])}
		l.route, l.path = l.find(routeNames), l.find(pathNames)
		if l.format.HoldsSpans() {
			names[1], l.route, l.path = "name", "http.route", cmp.Or(l.path, "url.path")
		}
	}
	if names[len(names)-1] != "" {
		names = append(names, l.find([]string{format.Key(format.Lifecycle)}))
		l.Fields.Event = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	}
}

func (l *layout) recogniseTimes() {
	fields := &l.Fields
	if l.fill(&fields.Time, timeNames); fields.Time == "" {
		fields.Time = l.onlyDateColumn()
	}
	if fields.Time == "" {
		return
	}
	l.recogniseDate()
	if end := l.find(endNames); fields.End+fields.Duration == "" && end != fields.Time {
		fields.End = end
	}
	if duration := l.find(durationNames); fields.End+fields.Duration == "" && duration != "" {
		// A tree needs durations to order its spans. A flat log can do without those that lack a unit.
		if _, err := timestamp.ParseDuration([]byte(l.samples[duration]), unitOf(duration, fields.DurationUnit)); err == nil || l.Shape == Spans {
			fields.Duration = duration
		}
	}
}

// recogniseRowTimes also knows the times of jobs, with a word before them or without: task_create_time.
func (l *layout) recogniseRowTimes() {
	fields := &l.Fields
	fields.End = cmp.Or(fields.End, l.find(endNames), l.findEnding(rowEndNames))
	fields.Time = cmp.Or(fields.Time, l.find(timeNames), l.find([]string{"submit", "created"}), l.findEnding(rowTimeNames))
	if fields.Time+fields.End == "" {
		fields.Time = l.onlyDateColumn()
	}
	if fields.Time == fields.End {
		fields.End = ""
	}
	l.recogniseDate()
}

func (l *layout) recogniseDate() {
	if format.Key(l.Fields.Time) == "time" && !timestamp.IsDate(l.samples[l.Fields.Time]) {
		l.date = l.find([]string{"date"})
	}
}

func (l *layout) findEnding(endings []string) string {
	for _, ending := range endings {
		if at := slices.IndexFunc(l.keys, func(key string) bool { return strings.HasSuffix(key, ending) }); at >= 0 {
			return l.Columns[at]
		}
	}
	return ""
}

func (l *layout) onlyDateColumn() string {
	if dates := l.dateColumns(); len(dates) == 1 {
		return dates[0]
	}
	return ""
}

// dateColumns leaves out the dates of a whole case, which cannot order its events.
func (l *layout) dateColumns() []string {
	return slices.DeleteFunc(slices.Clone(l.Columns), func(name string) bool {
		return !timestamp.IsDate(l.samples[name]) || l.Shape != Table && strings.HasPrefix(name, "case:")
	})
}

func (l *layout) fill(field *string, usual []string) { *field = cmp.Or(*field, l.find(usual)) }

// find returns the column with the likeliest of the usual names, which may end in a unit.
func (l *layout) find(usual []string) string {
	for _, name := range usual {
		if at := slices.Index(l.keys, name); at >= 0 {
			return l.Columns[at]
		}
	}
	return ""
}

func isIDColumn(name string) bool {
	lower := strings.ToLower(name)
	return lower == "id" || strings.HasSuffix(name, "ID") || strings.HasSuffix(name, "Id") ||
		strings.HasSuffix(lower, "_id") || strings.HasSuffix(lower, " id")
}

// unitOf returns the unit that the user has set, or else the one in the column's name.
func unitOf(column string, set time.Duration) time.Duration {
	_, named := timestamp.SplitUnit(column)
	return cmp.Or(set, named)
}
