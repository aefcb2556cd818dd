package trace

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"tracegate.dev/tracegate/internal/format"
	"tracegate.dev/tracegate/internal/problem"
	"tracegate.dev/tracegate/internal/shard"
	"tracegate.dev/tracegate/internal/source"
	"tracegate.dev/tracegate/internal/timestamp"
)

// faultyRowError is what is wrong with a row, and where that is in the log.
type faultyRowError struct {
	error
	ordinal int64
}

// rowError takes a problem, or a clause that says what is wrong with a row and what to do.
func rowError(err error, rows *format.Batch, row int) error {
	if _, isExplained := errors.AsType[*problem.Error](err); !isExplained {
		err = errors.Join(&format.Error{Line: rows.Lines[row], Cause: err.Error()}, err)
	}
	return faultyRowError{err, rows.Ordinals[row]}
}

// ambiguousDateError is a problem that another look at the log may solve.
type ambiguousDateError struct{ error }

func (a ambiguousDateError) Unwrap() error { return a.error }

// explain turns a failure to read the file into a problem that names it.
func (f *openFile) explain(err error) error {
	if remote, ok := f.raw.(source.Fallible); ok {
		err = cmp.Or(remote.Fault(), err)
	}
	var malformed *format.Error
	var explained *problem.Error
	switch {
	case errors.As(err, &malformed):
		malformed.Binary = f.reader != nil && f.reader.IsBinary()
		name := f.name
		if !f.closed.IsZero() {
			name += " (unchanged since " + f.closed.UTC().Format(time.RFC3339) + ")"
		}
		explained = problem.New(problem.MalformedData, "%s, %s.", name, strings.TrimSuffix(malformed.Error(), "."))
		if malformed.TooLarge {
			explained.Reason = problem.LimitExceeded
		}
		if errors.Is(err, timestamp.ErrAmbiguous) {
			return ambiguousDateError{explained}
		}
		return explained
	case errors.As(err, &explained), errors.Is(err, format.ErrEmpty), errors.Is(err, context.Canceled), errors.Is(err, shard.ErrChanged):
		return err
	default:
		return problem.New(problem.SourceUnreadable,
			"Cannot read %s (%v); check that it is whole, and that the worker's user may read it.", f.name, err)
	}
}
