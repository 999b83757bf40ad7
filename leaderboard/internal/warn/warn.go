// Package warn makes the warnings of the packages that stand beside leaderboard.
package warn

import (
	"fmt"

	"github.com/btrank/btrank/leaderboard"
)

// List is a list of warnings.
type List []leaderboard.Warning

// Add adds a warning about some models, which may be nil.
func (l *List) Add(code leaderboard.WarningCode, models []string, format string, args ...any) {
	*l = append(*l, leaderboard.Warning{
		Code: code, Message: fmt.Sprintf(format, args...), Models: append([]string{}, models...),
	})
}

// Advise gives advice, which may name options, to the warning that was added last.
func (l *List) Advise(format string, args ...any) {
	last := &(*l)[len(*l)-1]
	*last = last.WithAdvice(format, args...)
}
