package rules

import "math"

// The settings and tolerances of C4.5 (Quinlan, 1993).
const (
	// minUnits is the fewest units of a rule. A split needs two branches of that size.
	minUnits = 2
	// confidence is the level of pessimistic pruning, and deviate its upper normal quantile.
	confidence = 0.25
	deviate    = 0.6744897501960817
	// pruneSlack is how many more errors a leaf may be expected to make than the split that it replaces.
	pruneSlack = 0.1
	// gainSlack is how far below the mean a gain may lie and still count as average.
	gainSlack = 1e-3
	// manyValues is the number of values per unit from which an attribute does not count towards the mean gain.
	manyValues = 0.3
	// negligible keeps rounding from deciding between equal scores.
	negligible = 1e-6
)

// smallXLogX has the counts that most branches have.
var smallXLogX = func() (table [1024]float64) {
	for count := 2; count < len(table); count++ {
		table[count] = largeXLogX(int64(count))
	}
	return table
}()

func largeXLogX(count int64) float64 { return float64(count) * math.Log2(float64(count)) }

func xLogX(count int64) float64 {
	if count < int64(len(smallXLogX)) {
		return smallXLogX[count]
	}
	return largeXLogX(count)
}

// information returns the bits that it takes to tell the labels of all the units.
func information(w weight) float64 {
	if w.Correct == 0 || w.Anomalous == 0 {
		return 0
	}
	return xLogX(w.Units()) - xLogX(w.Correct) - xLogX(w.Anomalous)
}

func entropy(w weight) float64 { return information(w) / float64(w.Units()) }

// split scores the division of some units by one attribute.
type split struct {
	attribute   int
	gain, ratio float64
	// allowed says that at least two branches have minUnits.
	allowed bool
}

func newSplit(attribute int, total weight, branches []branch) split {
	if len(branches) < 2 {
		return split{attribute: attribute}
	}
	gain, spread, large := information(total), xLogX(total.Units()), 0
	for _, b := range branches {
		gain -= information(b.weight)
		spread -= xLogX(b.Units())
		if b.Units() >= minUnits {
			large++
		}
	}
	return split{attribute, gain / float64(total.Units()), gain / spread, large >= 2}
}

// leafErrors returns how many errors a leaf is expected to make at worst: the
// upper confidence limit of its error rate, times its units.
func leafErrors(w weight) float64 {
	units, wrong := float64(w.Units()), float64(min(w.Correct, w.Anomalous))
	if wrong == 0 {
		return -units * math.Expm1(math.Log(confidence)/units)
	}
	// Wilson's limit, with a correction for continuity.
	const square = deviate * deviate
	wrong += 0.5
	return units * (wrong + square/2 + deviate*math.Sqrt(wrong*(1-wrong/units)+square/4)) / (units + square)
}

// mostlyCorrect is what a leaf predicts. A tie is not normal.
func mostlyCorrect(w weight) bool { return w.Correct > w.Anomalous }

// prunes says whether a leaf should replace a split that is expected to make so many errors.
func prunes(w weight, splitErrors float64) bool { return leafErrors(w) <= splitErrors+pruneSlack }
