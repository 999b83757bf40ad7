package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// flagSet is a command's flags, in the groups that help shows.
type flagSet struct {
	groups []*pflag.FlagSet
	checks []func() error // run in order once the flags are parsed, and before anything is read
}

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

// merged returns the flags of all the groups.
func (f *flagSet) merged() *pflag.FlagSet {
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	for _, group := range f.groups {
		all.AddFlagSet(group)
	}
	return all
}

// parse returns the operands, which may stand before, between or after the flags.
func (f *flagSet) parse(args []string) ([]string, error) {
	all := f.merged()
	all.SetOutput(io.Discard)
	err := all.Parse(args)
	if err == nil {
		return all.Args(), nil
	}
	suggestion := ""
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		all.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		suggestion = message.Suggest("--"+unknown.GetSpecifiedName(), names)
	}
	return nil, usage.Errorf("%w%s", err, suggestion)
}

// given reports whether the user set a flag.
func (f *flagSet) given(name string) bool { return f.merged().Changed(name) }

// refuse hides a shared flag that has no meaning for a command. It stays a flag, so that its user can be told why.
func (f *flagSet) refuse(name, why string) {
	f.merged().Lookup(name).Hidden = true
	f.checks = append(f.checks, func() error {
		if f.given(name) {
			return usage.Errorf("%s", why)
		}
		return nil
	})
}

// A setter takes the value of a flag, each time that it is given.
type setter = func(value string) error

// addNames takes names between commas.
func addNames(list *[]string) setter {
	return func(value string) error {
		for name := range strings.SplitSeq(value, ",") {
			*list = append(*list, strings.TrimSpace(name))
		}
		if slices.Contains(*list, "") {
			return errors.New("a name is empty")
		}
		return nil
	}
}

// addToList is [addNames] for a list that is kept as one text, with commas.
func addToList(list *string) setter {
	var names []string
	return func(value string) error {
		err := addNames(&names)(value)
		*list = strings.Join(names, ",")
		return err
	}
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
		inKey := v.freeKey && last >= 0 && !strings.Contains(entries[last], "=")
		inValue := !v.freeKey && last >= 0 && !strings.Contains(piece, "=")
		if inKey || inValue {
			entries[last] += "," + piece
		} else {
			entries = append(entries, piece)
		}
	}
	return entries
}

// textVar declares a flag whose value is a name or a choice, which a library checks. It refuses an empty one,
// as from a variable that is not set, which the library would take for the default.
func textVar[T ~string](group *pflag.FlagSet, text *T, name, help string) {
	group.Func(name, help, func(value string) error {
		if value == "" {
			return errors.New("it is empty")
		}
		*text = T(value)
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

// setNonzero takes a number other than 0, which the libraries would take for the default. The rule says which.
func setNonzero(x *float64, rule string) setter {
	return func(value string) (err error) {
		*x, err = parseNumber(value)
		if err == nil && *x == 0 {
			return errors.New(rule)
		}
		return err
	}
}

// setAtLeastOne takes a weight of 1 or more.
func setAtLeastOne(x *float64) setter {
	return func(value string) (err error) {
		*x, err = parseNumber(value)
		if err == nil && *x < 1 {
			return errors.New("it must be at least 1")
		}
		return err
	}
}

// withWhole hands a whole number, which is at least least, to use.
func withWhole(least int64, use func(int64)) setter {
	return func(value string) error {
		n, err := strconv.ParseInt(strings.TrimSpace(value), 10, 64)
		if err != nil || n < least {
			return errors.New("it must be a whole number, at least " + message.Integer(least))
		}
		use(n)
		return nil
	}
}

// setSeed takes a seed as the libraries do, where 0 needs a value of its own.
func setSeed(seed *int64) setter {
	return withWhole(0, func(n int64) { *seed = cmp.Or(n, bootstrap.ZeroSeed) })
}

// toInt keeps a count from wrapping round where an int has 32 bits. The libraries refuse far smaller ones.
func toInt(n int64) int { return int(min(n, 1<<30)) }
