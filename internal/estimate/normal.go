package estimate

import "math"

// SetNormal gives the estimate the interval of a normal distribution about its value.
func (e *Estimate) SetNormal(stdError, level float64) {
	z := math.Sqrt2 * math.Erfinv(level)
	e.Median, e.StdError, e.HasInterval = e.Value, stdError, true
	e.Lower, e.Upper = e.Value-z*stdError, e.Value+z*stdError
}
