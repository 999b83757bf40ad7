// Package usage marks errors that lie in the options rather than in the data.
// The command exits with status 2 on them.
package usage

import (
	"errors"

	"github.com/btrank/btrank/internal/message/option"
)

// Err matches, through [errors.Is], every error made by [Errorf].
var Err = errors.New("invalid options")

type optionError struct{ error }

func (e optionError) Is(target error) bool { return target == Err }
func (e optionError) Unwrap() error        { return e.error }

// Errorf is [option.Errorf] for a fault in the options.
func Errorf(format string, args ...any) error {
	return optionError{option.Errorf(format, args...)}
}
