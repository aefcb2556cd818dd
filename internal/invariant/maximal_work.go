package invariant

import (
	"context"
	"fmt"
	"sync/atomic"
)

// budget is the work of all goroutines of a search. Its sum does not depend on how they take turns.
type budget struct{ steps, itemsets atomic.Int64 }

// work is what one goroutine has not yet added to the budget.
type work struct {
	budget          *budget
	steps, itemsets int64
}

// Which of the two is met first does depend on the turns, so the error names both.
var errSearchLimit = limitError{maxItemsets, fmt.Sprintf("itemsets or %d search steps", maxSearchSteps)}

func (w *work) spend(ctx context.Context, steps int) error {
	const stepsPerLook = 1 << 18
	if w.steps += int64(steps); w.steps < stepsPerLook {
		return nil
	}
	return w.settle(ctx)
}

// settle holds the work against the limits, and looks at the context.
func (w *work) settle(ctx context.Context) error {
	steps, itemsets := w.budget.steps.Add(w.steps), w.budget.itemsets.Add(w.itemsets)
	if w.steps, w.itemsets = 0, 0; steps > maxSearchSteps || itemsets > maxItemsets {
		return errSearchLimit
	}
	return ctx.Err()
}
