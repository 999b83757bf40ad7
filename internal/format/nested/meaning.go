package nested

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// Meaning appends the text that a stored integer stands for.
type Meaning func(dst []byte, stored int64) []byte

// Extension is an Arrow extension type, which says what the values of a field stand for.
type Extension struct{ Name, Metadata string }

// FeaturesKey is the key of the file metadata in which Hugging Face describes the columns.
const FeaturesKey = "huggingface"

// Interpret gives a [Meaning] to each field of integers that stand for something else, by its extension type
// or by features, the value of [FeaturesKey]. One whose meaning is unknown becomes Unsupported.
func Interpret(root *Field, features string) error {
	root.interpretExtensions()
	if !strings.Contains(features, classLabel) {
		return nil
	}
	var described struct{ Info struct{ Features any } }
	if err := json.Unmarshal([]byte(features), &described); err != nil {
		return fmt.Errorf("the names of its class labels: %w", err)
	}
	root.interpretFeature(described.Info.Features)
	return nil
}

func (f *Field) interpretExtensions() {
	for _, child := range f.Children {
		child.interpretExtensions()
	}
	if !f.Integers || f.Extension.Name == "" {
		return
	}
	switch f.Extension.Name {
	case "arrow.bool8":
		f.Meaning = func(dst []byte, stored int64) []byte { return strconv.AppendBool(dst, stored != 0) }
	case "pandas.period":
		f.Meaning = periodMeaning(f.Extension.Metadata)
	}
	if f.Meaning == nil {
		f.Kind, f.Type = Unsupported, f.Extension.Name
	}
}

const classLabel = "ClassLabel"

// interpretFeature follows a feature of Hugging Face's down the field. A feature is a list of one feature,
// an object with a _type, or else an object with a feature for each field of a struct.
func (f *Field) interpretFeature(feature any) {
	object, _ := feature.(map[string]any)
	kind, _ := object["_type"].(string)
	if list, _ := feature.([]any); len(list) == 1 {
		kind, object = "List", map[string]any{"feature": list[0]}
	}
	switch {
	case kind == classLabel && f.Integers:
		if names, _ := object["names"].([]any); len(names) > 0 {
			f.Meaning = classNames(f.Name, lists.Map(names, func(name any) string { return fmt.Sprint(name) }))
		}
	case f.Kind == List:
		f.Children[0].interpretFeature(object["feature"])
	case f.Kind == Struct && kind == "":
		for _, child := range f.Children {
			child.interpretFeature(object[child.Name])
		}
	case f.Kind == Struct: // a Sequence of structs is stored as a struct of lists
		inner, _ := object["feature"].(map[string]any)
		for _, child := range f.Children {
			child.interpretFeature([]any{inner[child.Name]})
		}
	}
}

// classNames panics with a [Refusal], for [Guard] to report, on a number that has no name.
func classNames(field string, texts []string) Meaning {
	return func(dst []byte, stored int64) []byte {
		if stored == -1 { // unlabelled
			return dst
		}
		if stored < 0 || stored >= int64(len(texts)) {
			panic(Refusal(fmt.Sprintf("%s holds the class label %d, and the file names only %s; save it as text",
				message.Quote(field), stored, message.List(texts))))
		}
		return append(dst, texts[stored]...)
	}
}
