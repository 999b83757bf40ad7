package types

import (
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

// Warning is something that a reader of the result should know.
type Warning struct {
	Code WarningCode `json:"code"`
	// Message says what was found, in plain words that may change between versions. It names no option, and so
	// suits those who only read the result.
	Message string   `json:"message"`
	Models  []string `json:"models"` // those that it concerns; never nil
	// Advice, if not empty, tells whoever made the result which options would help.
	Advice Advice `json:"advice,omitempty"`
}

// WarningCode names a kind of warning. Later versions may add codes.
type WarningCode string

// NewWarning returns a warning whose message ends with the models, if there are any.
func NewWarning(code WarningCode, models []string, words string) Warning {
	if len(models) > 0 {
		words += ": " + message.List(models)
	}
	return Warning{Code: code, Message: words, Models: append([]string{}, models...)}
}

// WithAdvice returns the warning with advice, formatted as by [fmt.Sprintf]. Only the format can name options.
func (w Warning) WithAdvice(format string, args ...any) Warning {
	w.Advice = Advice(option.Textf(format, args...))
	return w
}

// String returns the message, and then any advice.
func (w Warning) String() string {
	if w.Advice == "" {
		return w.Message
	}
	return w.Message + "; " + w.Advice.String()
}

// Advice is a text in which each option stands in braces, by its Go name, as in "merge them with {Rename}".
// It is printed and saved as plain words.
type Advice string

// String words the advice with the Go names of its options.
func (a Advice) String() string { return option.Text(a).String() }

// Options returns the Go names of the options that the advice names.
func (a Advice) Options() []string { return option.Text(a).Options() }

// Renamed returns the advice for those who know the options by other names, such as a program's flags.
func (a Advice) Renamed(names map[string]string) Advice {
	return Advice(option.Plain(option.Text(a).In(names)))
}

// MarshalText returns what [Advice.String] does.
func (a Advice) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads plain words.
func (a *Advice) UnmarshalText(words []byte) error {
	*a = Advice(option.Plain(string(words)))
	return nil
}
