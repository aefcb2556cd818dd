package analysis

import (
	"encoding/json"
)

// fit returns the first of count entries, as many as take up at most so many bytes of JSON.
func fit[T any](count, bytes int, entry func(place int) T) []T {
	var entries []T
	for place := range count {
		next := entry(place)
		encoded, err := json.Marshal(next)
		if bytes -= len(encoded) + len(","); err != nil || bytes < 0 {
			break
		}
		entries = append(entries, next)
	}
	return entries
}
