package cli

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// flagSet is a command's flags, in the groups that help shows.
type flagSet struct {
	groups []*pflag.FlagSet
	all    *pflag.FlagSet // once parsed
}

func newFlagSet() *flagSet { return &flagSet{} }

// group returns the group of flags under a heading, adding it if it is new.
func (f *flagSet) group(heading string) *pflag.FlagSet {
	for _, group := range f.groups {
		if group.Name() == heading {
			return group
		}
	}
	group := pflag.NewFlagSet(heading, pflag.ContinueOnError)
	group.SortFlags = false
	f.groups = append(f.groups, group)
	return group
}

// parse returns the operands, which may stand before, between or after the flags.
func (f *flagSet) parse(args []string) ([]string, error) {
	f.all = pflag.NewFlagSet("", pflag.ContinueOnError)
	f.all.SetOutput(io.Discard)
	f.all.Usage = func() {}
	for _, group := range f.groups {
		f.all.AddFlagSet(group)
	}
	err := f.all.Parse(args)
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return f.all.Args(), err
	}
	suggestion := ""
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		f.all.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		suggestion = message.Suggest("--"+unknown.GetSpecifiedName(), names)
	}
	return nil, usage.Errorf("%w%s", err, suggestion)
}

// given reports whether the user set a flag.
func (f *flagSet) given(name string) bool { return f.all.Changed(name) }

// listValue is a flag that takes names between commas, and may be repeated.
type listValue struct{ list *[]string }

func (v listValue) String() string { return "" }
func (v listValue) Type() string   { return "list" }

func (v listValue) Set(value string) error {
	for name := range strings.SplitSeq(value, ",") {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("a name is empty")
		}
		*v.list = append(*v.list, name)
	}
	return nil
}

// mapValue is a flag that takes KEY=VALUE, and may be repeated.
type mapValue struct {
	entries *map[string]string
	// several lets commas part several entries. A comma in what is left over belongs to the free side.
	several bool
	// freeKey says that the key is the user's text, and may hold = and commas. Otherwise the value is.
	freeKey bool
}

func (v mapValue) String() string { return "" }
func (v mapValue) Type() string   { return "map" }

func (v mapValue) Set(value string) error {
	if *v.entries == nil {
		*v.entries = map[string]string{}
	}
	for _, entry := range v.split(value) {
		at := strings.Index(entry, "=")
		if v.freeKey {
			at = strings.LastIndex(entry, "=")
		}
		if at < 0 {
			return errors.New("it needs an = sign")
		}
		key, value := strings.TrimSpace(entry[:at]), strings.TrimSpace(entry[at+1:])
		if earlier, ok := (*v.entries)[key]; ok && earlier != value {
			return errors.New(message.Quote(key) + " is given twice")
		}
		(*v.entries)[key] = value
	}
	return nil
}

func (v mapValue) split(value string) []string {
	if !v.several {
		return []string{value}
	}
	var entries []string
	for piece := range strings.SplitSeq(value, ",") {
		last := len(entries) - 1
		if last >= 0 && (v.freeKey && !strings.Contains(entries[last], "=") || !v.freeKey && !strings.Contains(piece, "=")) {
			entries[last] += "," + piece
		} else {
			entries = append(entries, piece)
		}
	}
	return entries
}

// choiceVar declares a flag whose value is one of a library's string constants, which the library checks.
func choiceVar[T ~string](group *pflag.FlagSet, choice *T, name, help string) {
	group.Func(name, help, func(value string) error {
		if *choice = T(value); value == "" {
			return errors.New("it is empty")
		}
		return nil
	})
}

// parseNumber is [strconv.ParseFloat] with an error fit to follow a flag's name.
func parseNumber(value string) (float64, error) {
	x, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
	if err != nil {
		return 0, errors.New(message.Quote(value) + " is not a number")
	}
	return x, nil
}

// parseWhole reads a decimal number that is at least least.
func parseWhole(value string, least int64) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
	if err != nil || n < least {
		return 0, errors.New("it must be a whole number, at least " + message.Integer(least))
	}
	return n, nil
}
