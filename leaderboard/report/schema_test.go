package report_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

func loadSchema(t *testing.T, kind string) *jsonschema.Schema {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "docs", "schema", kind+".json"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(kind+".json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(kind + ".json")
}

func validate(t *testing.T, kind, saved string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	return loadSchema(t, kind).Validate(document)
}

func TestSchemasAcceptOnlyTheirOwnKind(t *testing.T) {
	for kind, d := range documents("") {
		saved := write(t, d, report.FormatJSON, report.Options{})
		if kind == "history" {
			kind = "leaderboard"
		}
		for schema := range documents("") {
			if schema == "history" {
				continue
			}
			if err := validate(t, schema, saved); (err == nil) != (schema == kind) {
				t.Errorf("%s against the schema of %s: %v", kind, schema, err)
			}
		}
	}
}

func TestSchemasRefuseWrongValues(t *testing.T) {
	for _, test := range []struct{ kind, right, wrong string }{
		{"leaderboard", `"rating": 1000`, `"rating": null`},
		{"leaderboard", `"rank": 1`, `"rank": 0`},
		{"leaderboard", `"warnings": []`, `"warnings": null`},
		{"leaderboard", `"prior": "auto"`, `"prior": "none"`},
		{"winrate", `"win_rate": 0.625`, `"win_rate": 62.5`},
		{"agreement", `"kappa"`, `"cohen"`},
		{"comparison", `"kendall": -1`, `"kendall": -2`},
		{"pairs", `"p": 0.4`, `"p": "0.4"`},
	} {
		saved := write(t, documents("")[test.kind], report.FormatJSON, report.Options{})
		if validate(t, test.kind, strings.Replace(saved, test.right, test.wrong, 1)) == nil {
			t.Errorf("%s accepts %s", test.kind, test.wrong)
		}
	}
}

// The schemas allow unknown fields, for later versions. So validation alone would miss a field that they lack.
func TestSchemasNameEveryField(t *testing.T) {
	for kind, result := range map[string]reflect.Type{
		"leaderboard": reflect.TypeFor[leaderboard.Result](), "winrate": reflect.TypeFor[winrate.Result](),
		"agreement": reflect.TypeFor[agreement.Result](), "comparison": reflect.TypeFor[agreement.Comparison](),
		"pairs": reflect.TypeFor[pairing.Result](), "audit": reflect.TypeFor[audit.Result](),
		"decision": reflect.TypeFor[decide.Result](),
	} {
		compareFields(t, kind, result, loadSchema(t, kind))
	}
}

func compareFields(t *testing.T, path string, goType reflect.Type, schema *jsonschema.Schema) {
	switch {
	case schema.Ref != nil:
		compareFields(t, path, goType, schema.Ref)
	case len(schema.AnyOf) > 0:
		compareFields(t, path, goType, schema.AnyOf[0])
	case goType.Kind() == reflect.Pointer:
		compareFields(t, path, goType.Elem(), schema)
	case goType.Kind() == reflect.Slice:
		compareFields(t, path, goType.Elem(), schema.Items2020)
	case goType.Kind() == reflect.Struct:
		fields, described := map[string]bool{}, map[string]bool{} // whether each is required
		for _, field := range reflect.VisibleFields(goType) {
			if name, _, optional := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
				optional = optional || path+"."+name == "audit.lead.settled" // older audits lack it
				if fields[name] = !optional; schema.Properties[name] != nil {
					compareFields(t, path+"."+name, field.Type, schema.Properties[name])
				}
			}
		}
		for name := range maps.Keys(schema.Properties) {
			described[name] = slices.Contains(schema.Required, name)
		}
		if diff := cmp.Diff(fields, described); diff != "" {
			t.Errorf("docs/schema: %s (-Go +schema, true if required):\n%s", path, diff)
		}
	}
}
