package jsondoc

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
)

const (
	indentStep = "  "
	// maxItems is how many items of lists a value may have, and still be encoded at once.
	maxItems = 512
)

// Write writes one indented document, as [json.Encoder] would, but without ever holding a long list's text whole.
// The document is a struct. Neither it nor a struct that holds a long list may have its own MarshalJSON.
func Write[T any](w io.Writer, document *T) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	if document != nil {
		document = new(*document)
		replaceSeed(document, zeroSeed, 0)
	}
	s := &stream{out: bufio.NewWriterSize(w, 64<<10)}
	s.encoder = json.NewEncoder(&s.encoded)
	if err := s.value(reflect.ValueOf(document), ""); err != nil {
		return err
	}
	s.write("\n")
	return s.out.Flush()
}

// stream writes the parts of a document. Its writer keeps its first error, and repeats it.
type stream struct {
	out     *bufio.Writer
	encoder *json.Encoder // into encoded
	encoded bytes.Buffer
}

func (s *stream) write(text string) { _, _ = s.out.WriteString(text) }

// size counts the items of the lists in a value, and stops soon after it passes maxItems.
func size(v reflect.Value) (items int) {
	switch v.Kind() {
	case reflect.Pointer:
		return size(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			items += size(v.Field(i))
		}
	case reflect.Slice:
		items = v.Len()
		for i := 0; i < v.Len() && items <= maxItems; i++ {
			items += size(v.Index(i))
		}
	}
	return items
}

// encode returns a value as it is written on lines that have the given indent. It is valid until the next call.
func (s *stream) encode(v reflect.Value, indent string) ([]byte, error) {
	s.encoded.Reset()
	s.encoder.SetIndent(indent, indentStep)
	err := s.encoder.Encode(v.Interface())
	return bytes.TrimSuffix(s.encoded.Bytes(), []byte("\n")), err
}

func (s *stream) value(v reflect.Value, indent string) error {
	if size(v) > maxItems {
		v = reflect.Indirect(v)
		if v.Kind() == reflect.Slice {
			return s.list(v, indent)
		}
		return s.object(v, indent)
	}
	text, err := s.encode(v, indent)
	if err == nil {
		_, err = s.out.Write(text)
	}
	return err
}

// list writes a list item by item.
func (s *stream) list(list reflect.Value, indent string) error {
	separator, inner := "[", indent+indentStep
	for i := range list.Len() {
		s.write(separator + "\n" + inner)
		separator = ","
		if err := s.value(list.Index(i).Addr(), inner); err != nil {
			return err
		}
	}
	s.write("\n" + indent + "]")
	return nil
}

// object writes a struct. Package json writes an outline of it, in which each long list is cut to one empty item,
// and the whole lists then take the place of those.
func (s *stream) object(object reflect.Value, indent string) error {
	outline := reflect.New(object.Type())
	outline.Elem().Set(object)
	var long []reflect.StructField
	for field, value := range outline.Elem().Fields() {
		if value.CanSet() && value.Kind() == reflect.Slice && size(value) > maxItems {
			long = append(long, field)
			value.Set(reflect.MakeSlice(field.Type, 1, 1))
		}
	}
	encoded, err := s.encode(outline, indent)
	if err != nil {
		return err
	}

	// No JSON string holds a line break, so the indent tells a member from all that is nested in one.
	rest, inner := string(encoded), indent+indentStep
	for _, field := range long {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		key := "\n" + inner + `"` + cmp.Or(name, field.Name) + `": `
		if before, after, found := strings.Cut(rest, key); found {
			s.write(before + key)
			if err := s.list(object.FieldByIndex(field.Index), inner); err != nil {
				return err
			}
			_, rest, _ = strings.Cut(after, "\n"+inner+"]")
		}
	}
	s.write(rest)
	return nil
}
