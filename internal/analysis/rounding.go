package analysis

import "math"

// Status has six decimals. A figure that a gate compares is rounded to the safe side.
const decimals = 1e6

func roundUp(share float64) float64 { return max(0, math.Ceil(share*decimals-1e-9)/decimals) }

func roundToNearest(share float64) float64 { return math.Round(share*decimals) / decimals }

// roundShare keeps four decimals, and more where a share would become 0 or 1 without being so.
func roundShare(share float64) float64 {
	for scale := 1e4; scale < 1e16; scale *= 10 {
		if rounded := math.Round(share*scale) / scale; rounded > 0 && rounded < 1 {
			return rounded
		}
	}
	return share
}

func ratio(part, whole int64) float64 { return roundShare(float64(part) / float64(max(1, whole))) }
