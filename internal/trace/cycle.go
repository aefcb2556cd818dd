package trace

// hasCycle says whether some id is its own ancestor. Where records share an id and name different
// parents, a tree keeps one way up, and so could hide a cycle along another.
func hasCycle(links []link) bool {
	parents, children := map[uint64][]uint64{}, map[uint64]int{}
	for _, l := range links {
		parents[l.span] = append(parents[l.span], l.parent)
		children[l.parent]++
	}
	var leaves []uint64
	for id := range parents {
		if children[id] == 0 {
			leaves = append(leaves, id)
		}
	}
	// Taking leaves off, one after another, leaves just the cycles and what is above them.
	for len(leaves) > 0 {
		leaf := leaves[len(leaves)-1]
		leaves = leaves[:len(leaves)-1]
		for _, parent := range parents[leaf] {
			if children[parent]--; children[parent] == 0 {
				leaves = append(leaves, parent)
			}
		}
		delete(parents, leaf)
	}
	return len(parents) > 0
}
