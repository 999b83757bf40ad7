package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/message/option"
)

// allFlags returns the names of the flags of every command.
func allFlags() map[string]bool {
	names := map[string]bool{}
	for _, c := range commands() {
		flags := new(flagSet)
		c.declare(new(session), flags)
		for _, group := range flags.groups {
			group.VisitAll(func(flag *pflag.Flag) { names["--"+flag.Name] = true })
		}
	}
	return names
}

// inspectLibraries visits each node of the code that a Go caller links.
func inspectLibraries(t *testing.T, visit func(place string, node ast.Node, parents []ast.Node)) {
	t.Helper()
	t.Chdir("../..")
	files := token.NewFileSet()
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		path = filepath.ToSlash(path)
		if path == "internal/cli" || path == "internal/check" || path == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err == nil {
			ast.PreorderStack(file, nil, func(node ast.Node, parents []ast.Node) bool {
				visit(files.Position(node.Pos()).String(), node, parents)
				return true
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// calleeOf returns the package and name of the function that a call names, such as "fmt.Errorf".
func calleeOf(node ast.Node) string {
	if call, ok := node.(*ast.CallExpr); ok {
		return types.ExprString(call.Fun)
	}
	return ""
}

func TestLibrariesNameOptionsAsData(t *testing.T) {
	flags, flagLike := allFlags(), regexp.MustCompile(`--[a-z][a-z-]*`)
	flagOf, causeInside := flagsOfOptions(), regexp.MustCompile(`.%w.`)
	inspectLibraries(t, func(place string, node ast.Node, parents []ast.Node) {
		literal, ok := node.(*ast.BasicLit)
		if !ok || literal.Kind != token.STRING {
			return
		}
		text, _ := strconv.Unquote(literal.Value)
		for _, name := range flagLike.FindAllString(text, -1) {
			if flags[name] {
				t.Errorf("%s names the flag %s; write its option in braces", place, name)
			}
		}

		user := len(parents) - 1
		for _, isSum := parents[user].(*ast.BinaryExpr); isSum; _, isSum = parents[user].(*ast.BinaryExpr) {
			user--
		}
		callee := calleeOf(parents[user])
		if callee == "fmt.Errorf" && causeInside.MatchString(text) {
			t.Errorf("%s would lose the options of its cause; use option.Errorf", place)
		}
		if strings.HasPrefix(literal.Value, "`") && strings.Contains(text, `\`) {
			return // the braces are those of a regular expression, or of LaTeX
		}
		for _, name := range option.Text(text).Options() {
			if flagOf[name] == "" {
				t.Errorf("%s names the option %s, which has no flag", place, name)
			}
			if strings.HasPrefix(callee, "fmt.") || callee == "errors.New" || strings.HasSuffix(callee, "ewWarning") {
				t.Errorf("%s: %s would print the braces around %s", place, callee, name)
			}
		}
	})
}

func TestEachOptionHasARealFlag(t *testing.T) {
	flags := allFlags()
	for name, words := range flagsOfOptions() {
		if flag, _, _ := strings.Cut(words, " "); !flags[flag] {
			t.Errorf("no command has %s, the flag for %s", flag, name)
		}
	}
}

// An alias of an internal type has no fields in go doc. Sources and their formats are opaque, and have none to show.
func TestPublicTypesAreNoAliasesOfInternalOnes(t *testing.T) {
	inspectLibraries(t, func(place string, node ast.Node, parents []ast.Node) {
		spec, ok := node.(*ast.TypeSpec)
		if !ok || !spec.Assign.IsValid() || !spec.Name.IsExported() || strings.Contains(place, "internal") {
			return
		}
		target := types.ExprString(spec.Type)
		from, _, _ := strings.Cut(target, ".")
		for _, imported := range parents[0].(*ast.File).Imports {
			path := imported.Path.Value
			if strings.Contains(path, "/internal/") && strings.HasSuffix(path, "/"+from+`"`) &&
				target != "rows.Source" && target != "rows.Format" {
				t.Errorf("%s: %s is an alias of the internal %s", place, spec.Name, target)
			}
		}
	})
}

func TestAdviceHasFlagsButNotOnAPage(t *testing.T) {
	inFolder(t, map[string]string{
		"v.csv":       "a,b,winner / Ash,ash,a / ash,{Where},b",
		"{Level}.csv": "a,b,winner / ash,birch,{Seed}",
	})
	checkEndings(t, []ending{
		{"v.csv", statusDone, "--rename"},
		{"v.csv --format json", statusDone, `"advice": "--rename merges them"`},
		{"v.csv --fail-on similar_names", statusFailed, "; --rename merges them"},
		{"v.csv --hide {where}", statusFailed, `--hide "{where}" would leave "{Where}" on the board`},
		{"{Level}.csv", statusFailed, `{Level}.csv: line 2, column "winner", value "{Seed}"`},
		{"{Level}.csv", statusFailed, "--labels TEXT=a"},
		{"v.csv --resamples 5", statusUsage, "or for --resamples 0"},
		{"v.csv -o v.md -o v.svg -o v.tex -o v.html", statusDone, ""},
	})
	for _, path := range []string{"v.md", "v.svg", "v.tex", "v.html"} {
		// A page also holds the saved result, for download.
		shown := strings.ReplaceAll(readFile(t, path), `"--rename merges them"`, "")
		if !strings.Contains(shown, "letter case") || strings.Contains(shown, "merges them") {
			t.Errorf("%s should have the warning without its advice", path)
		}
	}
}

func TestAMistypedSliceIsAnErrorInJSONToo(t *testing.T) {
	inFolder(t, map[string]string{"v.jsonl": `{"model_a": "ash", "model_b": "base", "winner": "a", "topic": "T"}`})
	checkEndings(t, []ending{{"winrate v.jsonl --baseline base --by topci", statusFailed, "topic"}})
}
