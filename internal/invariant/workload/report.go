package workload

import (
	"math"
	"slices"

	"tracegate.dev/tracegate/internal/invariant"
)

// Report says how the columns of a log became attributes.
type Report struct {
	Attributes []AttributeReport `json:"attributes"`
	LeftOut    []LeftOut         `json:"leftOut,omitempty"`
}

// LeftOut is a column that is no attribute, and why.
type LeftOut struct {
	Name  string `json:"name"`
	Cause string `json:"cause"`
}

// AttributeReport describes one attribute.
type AttributeReport struct {
	Name string `json:"name"`
	// Values is how many values the units show.
	Values int `json:"values"`
	// Gain is how many bits the attribute tells of the label, if there is one.
	Gain *float64 `json:"gain,omitempty"`

	Bounds []float64 `json:"bounds,omitempty"`
	// Seconds says that the bounds are in seconds, though the column's name does not.
	Seconds bool `json:"seconds,omitempty"`
	// Shares are those of the bins, among the units that have a number.
	Shares []float64 `json:"shares,omitempty"`
	Moves  []Move    `json:"moves,omitempty"`
}

// Move is the shares of the bins when one bound, counted from 0, is moved by a percentage of itself.
type Move struct {
	Bound   int       `json:"bound"`
	Percent int       `json:"percent"`
	Shares  []float64 `json:"shares"`
}

// Sensitivity returns the most that any move changes any bin's share.
func (a *AttributeReport) Sensitivity() (most float64) {
	for _, move := range a.Moves {
		for bin, share := range move.Shares {
			most = max(most, math.Abs(share-a.Shares[bin]))
		}
	}
	return most
}

// movePercents are those of the paper's section 4.1.1.
var movePercents = []int{-50, -45, -40, -35, -30, -25, -20, -15, -10, -5, 5, 10, 15, 20, 25, 30, 35, 40, 45, 50}

// moved is rounded, so that 0.1 and 10% make the 0.11 that a cell would hold.
func moved(bound float64, percent int) float64 {
	return significant(bound * float64(100+percent) / 100)
}

func reportColumn(schema *Schema, place int, weights []invariant.Weight, counts []int64) AttributeReport {
	column := &schema.Columns[place]
	report := AttributeReport{
		Name: column.Name, Values: len(weights), Bounds: column.Bounds, Seconds: column.Measure || column.Notation == Durations,
	}
	if schema.Label != "" {
		report.Gain = new(gain(weights))
	}
	if len(column.Bounds) == 0 {
		return report
	}
	d := newDistribution(column.ruler, counts)
	if d.units(d.all()) == 0 {
		return report
	}
	report.Shares = d.shares(column.Bounds)
	for i, bound := range column.Bounds {
		for _, percent := range movePercents {
			bounds := slices.Clone(column.Bounds)
			bounds[i] = moved(bound, percent)
			slices.Sort(bounds)
			report.Moves = append(report.Moves, Move{Bound: i, Percent: percent, Shares: d.shares(bounds)})
		}
	}
	return report
}

// shares takes bounds that are cuts.
func (d distribution) shares(bounds []float64) (shares []float64) {
	first, all := 0, d.all()
	for bin := range len(bounds) + 1 {
		end := all.end
		if bin < len(bounds) {
			end = slices.Index(d.cuts, bounds[bin]) + 1
		}
		shares = append(shares, math.Round(1e6*float64(d.units(cells{first, end}))/float64(d.units(all)))/1e6)
		first = end
	}
	return shares
}

// weightsByValue returns the units of each value of an attribute that has any.
func weightsByValue(table *invariant.Table, attribute int) []invariant.Weight {
	weights := make([]invariant.Weight, len(table.Attributes[attribute].Values))
	for i := range table.Patterns {
		weight := &weights[table.Patterns[i].Codes[attribute]]
		*weight = weight.Plus(table.Patterns[i].Weight)
	}
	return slices.DeleteFunc(weights, func(w invariant.Weight) bool { return w.Units() == 0 })
}

func sum(weights []invariant.Weight) (total invariant.Weight) {
	for _, weight := range weights {
		total = total.Plus(weight)
	}
	return total
}

// entropy is that of the label, in bits.
func entropy(w invariant.Weight) float64 {
	if w.Correct == 0 || w.Anomalous == 0 {
		return 0
	}
	p := float64(w.Correct) / float64(w.Units())
	return -p*math.Log2(p) - (1-p)*math.Log2(1-p)
}

func gain(weights []invariant.Weight) float64 {
	total := sum(weights)
	bits := entropy(total)
	for _, weight := range weights {
		bits -= entropy(weight) * float64(weight.Units()) / float64(total.Units())
	}
	return max(0, bits)
}

const (
	// An attribute restates the label if it tells this much of it, or the lesser share under a name such as exit_code.
	restatingShare, namedRestatingShare = 0.99, 0.8
	// chanceBits make a coincidence as unlikely as one in a thousand.
	chanceBits = 10
)

// restatesLabel says whether a guessed attribute is an outcome too, which would explain the label by itself.
func restatesLabel(schema *Schema, column *Column, weights []invariant.Weight) bool {
	total := sum(weights)
	bits := entropy(total)
	if !column.Guessed || len(column.Known) > 0 || bits == 0 {
		return false
	}
	if namesOutcome(column.Name) {
		return gain(weights) >= namedRestatingShare*bits
	}
	// Where correct units have many values, such as users, the attribute says more than the label.
	correctValues := 0
	for _, weight := range weights {
		if weight.Correct > weight.Anomalous {
			correctValues++
		}
	}
	return column.Category && gain(weights) >= restatingShare*bits && correctValues <= len(schema.Correct) &&
		bits*float64(total.Units()) >= float64(len(weights)+chanceBits)
}
