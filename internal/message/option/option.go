// Package option lets a message name an option without saying how its reader sets it.
//
// A message is written with the option's Go name in braces, and worded last:
//
//	written                Go callers read             the command's users read
//	{Where}                Where                       --where
//	{Ties half}            Ties "half"                 --ties half
//	{Columns winner=NAME}  Columns{"winner": "NAME"}   --columns winner=NAME
//	{NoPrior}              NoPrior                     --prior 0
//
// A value that the two set differently goes by its Go constant, as in the last line.
// The command's words are one table, in internal/cli/options.go.
package option

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

// mapOptions are those whose value, written as KEY=VALUE,..., is a map in Go.
var mapOptions = []string{"Columns", "Labels", "Rename", "Weights"}

// Text is a message in which braces mark the options. Make one from a constant, or with [Textf] or [Plain]:
// they escape all other text, so that nothing of a user's is taken for an option. Texts can be joined with +.
type Text string

var (
	escaper = strings.NewReplacer(`\`, `\\`, `{`, `\{`, `}`, `\}`)
	escaped = regexp.MustCompile(`\\([\\{}])`)
	// token matches an escaped character, or an option with its name and value.
	token = regexp.MustCompile(`(?s)\\[\\{}]|\{([A-Z][\w.]*)(?: ((?:\\.|[^\\}])*))?\}`)
)

// Plain returns a text that names no option, whatever s holds.
func Plain(s string) Text { return Text(escaper.Replace(s)) }

// Textf is [fmt.Sprintf] for a constant format that may name options. Of the arguments, only a Text or an
// error can name more.
func Textf(format string, args ...any) Text {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check the callers
	}
	return sprintf(format, args)
}

func sprintf(format string, args []any) Text {
	safe := lists.Map(args, func(arg any) any { return argument{arg} })
	return Text(fmt.Sprintf(format, safe...))
}

// argument formats a value as part of a Text.
type argument struct{ value any }

func (a argument) Format(out fmt.State, verb rune) {
	switch value := a.value.(type) {
	case Text:
		fmt.Fprint(out, string(value))
	case error:
		fmt.Fprint(out, string(TextOf(value)))
	default:
		fmt.Fprint(out, string(Plain(fmt.Sprintf(fmt.FormatString(out, verb), value))))
	}
}

// String words the text for Go callers.
func (t Text) String() string { return t.In(nil) }

// In words the text with the given names for options. An option that has none keeps its Go name.
func (t Text) In(names map[string]string) string {
	return token.ReplaceAllStringFunc(string(t), func(found string) string {
		parts := token.FindStringSubmatch(found)
		name, value := parts[1], escaped.ReplaceAllString(parts[2], "$1")
		switch {
		case name == "":
			return found[1:]
		case names[name] == "":
			return inGo(name, value)
		case value == "":
			return names[name]
		}
		return names[name] + " " + value
	})
}

func inGo(name, value string) string {
	switch {
	case value == "":
		return name
	case slices.Contains(mapOptions, name):
		return name + `{"` + strings.NewReplacer("=", `": "`, ",", `", "`).Replace(value) + `"}`
	}
	return name + ` "` + value + `"`
}

// Options returns the Go names of the options that the text names, each once.
func (t Text) Options() []string {
	var names []string
	for _, parts := range token.FindAllStringSubmatch(string(t), -1) {
		if parts[1] != "" && !slices.Contains(names, parts[1]) {
			names = append(names, parts[1])
		}
	}
	return names
}
