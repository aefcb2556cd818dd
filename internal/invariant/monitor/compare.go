package monitor

import (
	"cmp"
	"math"
	"slices"

	"tracegate.dev/tracegate/internal/stats"
)

const (
	// riseLevel bounds the chance that any share which is within the tolerance counts as risen.
	riseLevel = 0.005
	// recurrenceLevel is about the chance that some class which the mined log missed by luck counts as recurring.
	recurrenceLevel = 0.02
	// fewestRecurring units make a class recur, however large the mined log.
	fewestRecurring = 3
)

// Subject is what a finding speaks of.
type Subject int

// The subjects.
const (
	OneClass Subject = iota
	// OneValue is the violations or failed units with a value that the mined log has not shown in such units.
	OneValue
	// OneRule is the traces that break a rule which the mined log keeps, and PinnedRule those that break a pinned one.
	OneRule
	PinnedRule
	AllNewClasses
	AllViolations
	AllFailures
)

// Finding is a group of units that is more common than in the mined log.
type Finding struct {
	Subject Subject
	// Class is the class or the one value, if the subject is such.
	Class        *Class
	Share, Mined stats.Share
	// New says that the mined log lacks such units.
	New bool
	// MaxShare takes the place of Mined for a pinned rule.
	MaxShare float64
}

// Comparison is how a log differs from the mined one.
type Comparison struct {
	Mined, Monitored Totals
	// New classes, the largest first, and Risen ones, the steepest first.
	New, Risen []*Class
	// Fault is the most telling finding that has evidence, and Suspicion one that lacks it. Either may be nil.
	Fault, Suspicion *Finding
	// Enough says that a class as common as the tolerance would have shown.
	Enough bool
}

// AreEnough says whether a class as common as the tolerance would show among so many units.
func AreEnough(units int64, tolerance float64) bool {
	return stats.IsBelow(0, float64(units), tolerance)
}

type comparer struct {
	Comparison
	mined, monitored *Log
	known, found     map[string]*Class
	limit            stats.Limit
}

// Compare judges a log against the mined one. Units that meet an accepted match
// are left out of both, so that however many they are, they dilute nothing.
func Compare(mined, monitored *Log, accepted []map[string]string, tolerance float64) Comparison {
	c := comparer{mined: mined.Without(accepted), monitored: monitored.Without(accepted), limit: stats.Limit{Difference: tolerance, Odds: 1}}
	c.Mined, c.Monitored = c.mined.Totals(), c.monitored.Totals()
	c.Enough = c.Mined.Units > 0 && AreEnough(c.Monitored.Units, tolerance)
	c.known, c.found = c.mined.classes(), c.monitored.classes()
	c.discountRest(monitored.Totals())
	c.sortClasses()

	// The first fault is the one reported, so the more specific come first.
	c.judgeNewClasses()
	c.judgeNewValues()
	c.judgeNewRules()
	for _, class := range c.Risen {
		c.judgeRise(c.finding(OneClass, class, class.Units, class.MinedUnits))
	}
	c.judgeRise(c.finding(AllViolations, nil, c.Monitored.Violations, c.Mined.Violations))
	c.judgeRise(c.finding(AllFailures, nil, c.Monitored.Failures, c.Mined.Failures))
	c.judgeNovelty()
	return c.Comparison
}

// discountRest allows for accepted units among the mined log's dropped rows, which
// would leave room for a fault. It takes them to be as common as they are now.
func (c *comparer) discountRest(whole Totals) {
	scale := float64(c.Mined.Units) / float64(max(1, whole.Units))
	c.Mined.Violations -= min(c.mined.Rest.Violations, int64(scale*float64(whole.Violations-c.Monitored.Violations)))
	c.Mined.Failures -= min(c.mined.Rest.Failures, int64(scale*float64(whole.Failures-c.Monitored.Failures)))
}

func (c *comparer) finding(subject Subject, class *Class, units, mined int64) Finding {
	return Finding{
		Subject: subject, Class: class,
		Share: stats.Share{Count: units, Of: c.Monitored.Units}, Mined: stats.Share{Count: mined, Of: c.Mined.Units},
	}
}

func (c *comparer) sortClasses() {
	// A violation class that is one class of failed units and no more is listed as the latter.
	twins := map[string]bool{}
	for _, row := range c.monitored.Rows {
		if keys := c.monitored.classKeys(row); len(keys) == 2 && c.found[join(keys[0])].Units == row.Units {
			twins[join(keys[0])] = true
		}
	}
	for _, class := range largestFirst(c.found) {
		switch known := c.known[class.key]; {
		case twins[class.key]:
		case known == nil:
			c.New = append(c.New, class)
		default:
			class.MinedUnits = known.Units
			if f := c.finding(OneClass, nil, class.Units, known.Units); c.limit.IsPassed(f.Share, f.Mined) {
				c.Risen = append(c.Risen, class)
			}
		}
	}
	rise := func(class *Class) float64 {
		f := c.finding(OneClass, nil, class.Units, class.MinedUnits)
		return f.Share.Value() - f.Mined.Value()
	}
	slices.SortStableFunc(c.Risen, func(a, b *Class) int { return cmp.Compare(rise(b), rise(a)) })
}

func (c *comparer) judgeRise(f Finding) {
	const totals = 2 // violations and failures
	if c.limit.Excess(f.Share, f.Mined) >= math.Log(float64(len(c.Risen)+totals)/riseLevel) {
		c.Fault = cmp.Or(c.Fault, &f)
	} else if c.limit.IsPassed(f.Share, f.Mined) {
		c.Suspicion = cmp.Or(c.Suspicion, &f)
	}
}

// judgeNew asks more evidence of a new kind the more kinds the mined log shows
// just once, for by Good and Turing about as many have escaped it.
func (c *comparer) judgeNew(f Finding, singles int64) {
	f.New = true
	if f.Share.Count >= fewestRecurring && stats.Excess(f.Share, f.Mined) >= math.Log(float64(1+singles)/recurrenceLevel) {
		c.Fault = cmp.Or(c.Fault, &f)
	} else if c.limit.IsPassed(f.Share, f.Mined) {
		c.Suspicion = cmp.Or(c.Suspicion, &f)
	}
}

// singles counts the mined log's violations and failed units that have no like.
func (c *comparer) singles() int64 {
	singles := c.mined.Rest.Singles + c.mined.Foretold
	for _, row := range c.mined.Rows {
		if row.watched() && row.Units == 1 {
			singles++
		}
	}
	return singles
}

func (c *comparer) judgeNewClasses() {
	singles := c.singles()
	for _, class := range c.New {
		c.judgeNew(c.finding(OneClass, class, class.Units, c.mined.Rest.Largest), singles)
	}
}

// judgeNewValues finds a new fault that the other attributes scatter over many small classes.
func (c *comparer) judgeNewValues() {
	groups, singles := map[string]*Class{}, c.singles()
	for column, byValue := range c.mined.ByValue {
		if byValue == nil {
			continue
		}
		for _, totals := range byValue {
			if totals.Units == 1 || totals.Failures == 1 {
				singles++
			}
		}
		name := c.mined.Columns[column]
		for _, row := range c.monitored.Rows {
			value := row.Values[column]
			if seen := byValue[value]; row.Violates && seen.Units == 0 || row.Failed && seen.Failures == 0 {
				key := join([]string{name, value})
				groups[key] = cmp.Or(groups[key], &Class{columns: []string{name}, values: []string{value}, key: key})
				groups[key].Units += row.Units
			}
		}
	}
	for _, group := range largestFirst(groups) {
		c.judgeNew(c.finding(OneValue, group, group.Units, 0), singles)
	}
}

// judgeNovelty finds new classes that are each rare, but together far more common than the mined log foretells.
func (c *comparer) judgeNovelty() {
	var units int64
	for _, row := range c.monitored.Rows {
		if slices.ContainsFunc(c.monitored.classKeys(row), func(values []string) bool { return c.known[join(values)] == nil }) {
			units += row.Units
		}
	}
	rest := c.mined.Rest
	f := c.finding(AllNewClasses, nil, units, c.singles()-rest.Singles+rest.Watched)
	f.New = true
	if (stats.Limit{Odds: 2}).Excess(f.Share, f.Mined) >= -math.Log(riseLevel) && units >= fewestRecurring {
		c.Fault = cmp.Or(c.Fault, &f)
	}
}
