// Package cases runs the command on small invented files whose answers are known.
//
// To add a case, put its file in testdata/cases and a line in cases.json there; the type expectation lists the
// fields. A gap is a difference of estimates: a record of 3 to 1 is 190.85 points under --prior 0.
package cases

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/check/sharedtest"
	"github.com/btrank/btrank/internal/cli"
)

// expectation is a command line, and what must come of it.
type expectation struct {
	Name  string
	Args  []string
	Error []string // the words of a refusal

	Board             []string // its dimension and value; the overall board by default
	Votes             *float64
	Warning           string
	Gaps              []gap
	Rates             map[string]float64
	Estimate          map[string]float64
	StdError          map[string]float64 `json:"std_error"`
	Coefficients      map[string]float64
	CoefficientErrors map[string]float64 `json:"coefficient_errors"`

	Items, Invalid, Accuracy, Kappa, MCC float64 // these and the rest are for agree
	BalancedAccuracy                     float64 `json:"balanced_accuracy"`
	MacroF1                              float64 `json:"macro_f1"`
}

// gap is how far a leads b. It is written [a, b, points].
type gap struct {
	a, b   string
	points float64
}

func (g *gap) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&g.a, &g.b, &g.points})
}

// output is the part of the commands' JSON that cases speak of.
type output struct {
	Warnings []warning
	Boards   []board
	Results  []struct {
		Items, Invalid       float64
		Accuracy, Kappa, MCC figure
		BalancedAccuracy     figure `json:"balanced_accuracy"`
		MacroF1              figure `json:"macro_f1"`
	}
}

type warning struct{ Code string }

type board struct {
	Dimension, Value      string
	Votes                 float64
	Warnings              []warning
	Entries, Coefficients []figure
}

// figure is a model's entry, a coefficient or a score.
type figure struct {
	Model, Name string
	Estimate    float64
	StdError    float64 `json:"std_error"`
	WinRate     float64 `json:"win_rate"`
}

func TestCases(t *testing.T) {
	cases := load[[]expectation](t, "testdata/cases/cases.json")
	if len(cases) == 0 {
		t.Fatal("no case was found")
	}
	for _, want := range cases {
		t.Run(want.Name, func(t *testing.T) {
			if slices.ContainsFunc(want.Args, func(arg string) bool { return strings.HasPrefix(arg, "data/") }) {
				t.Chdir(sharedtest.Path(t, "."))
			} else {
				t.Chdir("testdata")
			}
			want.check(t)
		})
	}
}

// The references were computed by other programs, mostly from public votes.
func TestReferences(t *testing.T) {
	t.Chdir(sharedtest.Path(t, "."))
	paths, _ := filepath.Glob("expected/*.json")
	if len(paths) == 0 {
		t.Fatal("no reference was found")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want := load[expectation](t, path)
			if want.StdError == nil {
				want.Args = append(want.Args, "--resamples", "0") // no reference depends on them
			}
			want.check(t)
		})
	}
}

func load[T any](t *testing.T, path string) T {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // a misspelt field would check nothing
	var value T
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return value
}

func (want expectation) check(t *testing.T) {
	var stdout, stderr bytes.Buffer
	args := slices.Concat(want.Args, []string{"--format", "json"})
	status := cli.Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	if want.Error != nil {
		if status != 1 || stdout.Len() > 0 {
			t.Errorf("want a refusal, got status %d and %d bytes of output", status, stdout.Len())
		}
		want.checkMessage(t, stderr.String())
		return
	}
	var got output
	if err := json.Unmarshal(stdout.Bytes(), &got); status != 0 || err != nil {
		t.Fatalf("status %d, %v: %s", status, err, &stderr)
	}
	if want.Args[0] == "agree" {
		want.checkAgreement(t, got)
	} else {
		want.checkBoard(t, got)
	}
}

func (want expectation) checkMessage(t *testing.T, message string) {
	for _, words := range want.Error {
		// Line 6 is not line 16.
		if !regexp.MustCompile(`(?i)(^|\D)` + regexp.QuoteMeta(words) + `(\D|$)`).MatchString(message) {
			t.Errorf("the message lacks %q: %s", words, message)
		}
	}
}

func (want expectation) checkAgreement(t *testing.T, got output) {
	if len(got.Results) == 0 {
		t.Fatal("no result")
	}
	result := got.Results[0]
	near(t, "items", result.Items, want.Items, 0)
	near(t, "invalid", result.Invalid, want.Invalid, 0)
	near(t, "accuracy", result.Accuracy.Estimate, want.Accuracy, 1e-9)
	near(t, "balanced accuracy", result.BalancedAccuracy.Estimate, want.BalancedAccuracy, 1e-9)
	near(t, "macro F1", result.MacroF1.Estimate, want.MacroF1, 1e-9)
	near(t, "kappa", result.Kappa.Estimate, want.Kappa, 1e-9)
	near(t, "MCC", result.MCC.Estimate, want.MCC, 1e-9)
}

func (want expectation) checkBoard(t *testing.T, got output) {
	if want.Board == nil {
		want.Board = []string{"overall", "all"}
	}
	i := slices.IndexFunc(got.Boards, func(b board) bool {
		return slices.Equal([]string{b.Dimension, b.Value}, want.Board)
	})
	if i < 0 {
		t.Fatalf("no board %q", want.Board)
	}
	b := got.Boards[i]
	if want.Votes != nil {
		near(t, "votes", b.Votes, *want.Votes, 0)
	}
	if want.Warning != "" && !slices.Contains(slices.Concat(got.Warnings, b.Warnings), warning{want.Warning}) {
		t.Errorf("no warning %s", want.Warning)
	}
	for _, g := range want.Gaps {
		near(t, g.a+" - "+g.b, find(t, b.Entries, g.a).Estimate-find(t, b.Entries, g.b).Estimate, g.points, 0.01)
	}
	for name, value := range want.Rates {
		near(t, "win rate of "+name, find(t, b.Entries, name).WinRate, value, 1e-5)
	}
	for name, value := range want.Estimate {
		near(t, "estimate of "+name, find(t, b.Entries, name).Estimate, value, 0.01)
	}
	for name, value := range want.StdError {
		near(t, "standard error of "+name, find(t, b.Entries, name).StdError, value, value/1000)
	}
	for name, value := range want.Coefficients {
		near(t, name, find(t, b.Coefficients, name).Estimate, value, 1e-4)
	}
	for name, value := range want.CoefficientErrors {
		near(t, "standard error of "+name, find(t, b.Coefficients, name).StdError, value, value/1000)
	}
}

func find(t *testing.T, figures []figure, name string) figure {
	t.Helper()
	i := slices.IndexFunc(figures, func(f figure) bool { return f.Model == name || f.Name == name })
	if i < 0 {
		t.Fatalf("the board lacks %q", name)
	}
	return figures[i]
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
