package option

import (
	"errors"
	"fmt"
	"strings"
)

// Errorf is [fmt.Errorf] for a constant format that may name options.
func Errorf(format string, args ...any) error {
	text := sprintf(strings.ReplaceAll(format, "%w", "%v"), args)
	return &textError{text, fmt.Errorf(format, args...)}
}

type textError struct {
	text   Text
	causes error // only wraps the operands of %w
}

func (e *textError) Error() string    { return e.text.String() }
func (e *textError) Template() string { return string(e.text) }
func (e *textError) Unwrap() error    { return e.causes }

// TextOf returns an error's message with its options still marked. An error marks them through a method
// Template, or by wrapping one that has it, with the cause at the start or the end of its own message.
// To put a cause in the middle, use [Errorf].
func TextOf(err error) Text {
	if marked, ok := err.(interface{ Template() string }); ok {
		return Text(marked.Template())
	}
	whole := err.Error()
	if cause := errors.Unwrap(err); cause != nil {
		if before, ok := strings.CutSuffix(whole, cause.Error()); ok {
			return Plain(before) + TextOf(cause)
		}
		if after, ok := strings.CutPrefix(whole, cause.Error()); ok {
			return TextOf(cause) + Plain(after)
		}
	}
	return Plain(whole)
}
