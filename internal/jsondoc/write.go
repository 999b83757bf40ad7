package jsondoc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
)

const (
	indentStep = "  "
	// runLength is how many items of a list are encoded at once.
	runLength = 512
)

// Write writes one indented document, as [json.Encoder] would, but without ever holding a long list's text whole.
// The document is a struct. Neither it nor a struct that holds a long list may have its own MarshalJSON.
func Write[T any](w io.Writer, document *T) error {
	if document != nil {
		document = new(*document)
		replaceSeed(document, zeroSeed, 0)
	}
	s := &stream{out: bufio.NewWriterSize(w, 64<<10)}
	if err := s.value(reflect.ValueOf(document), ""); err != nil {
		return err
	}
	s.write("\n")
	return s.out.Flush()
}

// stream writes the parts of a document. Its writer keeps its first error, and repeats it.
type stream struct {
	out     *bufio.Writer
	encoded bytes.Buffer
}

func (s *stream) write(text string) { _, _ = s.out.WriteString(text) }

// size counts the items of the lists in a value, and stops soon after it passes runLength.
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
		for i := 0; i < v.Len() && items <= runLength; i++ {
			items += size(v.Index(i))
		}
	}
	return items
}

// encode returns a value as it is written on lines that have the given indent. It is valid until the next call.
func (s *stream) encode(v reflect.Value, indent string) ([]byte, error) {
	s.encoded.Reset()
	encoder := json.NewEncoder(&s.encoded)
	encoder.SetIndent(indent, indentStep)
	err := encoder.Encode(v.Interface())
	return bytes.TrimSuffix(s.encoded.Bytes(), []byte("\n")), err
}

func (s *stream) value(v reflect.Value, indent string) error {
	if size(v) > runLength {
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

// list writes a list in runs of items, and takes apart an item that is long itself.
func (s *stream) list(list reflect.Value, indent string) error {
	separator := "["
	for start := 0; start < list.Len(); {
		s.write(separator + "\n" + indent + indentStep)
		separator = ","
		end := runEnd(list, start)
		var err error
		if end == start+1 {
			err = s.value(list.Index(start).Addr(), indent+indentStep)
		} else {
			err = s.run(list.Slice(start, end), indent)
		}
		if err != nil {
			return err
		}
		start = end
	}
	s.write("\n" + indent + "]")
	return nil
}

// runEnd returns the end of the run that begins at start. A run has one item at least.
func runEnd(list reflect.Value, start int) int {
	items := 0
	for end := start; end < list.Len(); end++ {
		items += 1 + size(list.Index(end))
		if items > runLength {
			return max(end, start+1)
		}
	}
	return list.Len()
}

// run writes the items of a short list, without its brackets.
func (s *stream) run(items reflect.Value, indent string) error {
	text, err := s.encode(items, indent)
	if err == nil {
		_, err = s.out.Write(bytes.TrimSpace(text[1 : len(text)-1]))
	}
	return err
}

// object writes a struct. Package json says which members it has, from an outline in which each long list
// is cut to one empty item.
func (s *stream) object(object reflect.Value, indent string) error {
	outline, lists := reflect.New(object.Type()), map[string]reflect.Value{}
	outline.Elem().Set(object)
	for i := range object.NumField() {
		name, _, _ := strings.Cut(object.Type().Field(i).Tag.Get("json"), ",")
		if field := object.Field(i); name != "" && field.Kind() == reflect.Slice && size(field) > runLength {
			lists[name] = field
			outline.Elem().Field(i).Set(reflect.MakeSlice(field.Type(), 1, 1))
		}
	}
	text, err := s.encode(outline, indent)
	if err != nil {
		return err
	}

	whole := string(text)
	if len(lists) == 0 {
		s.write(whole)
		return nil
	}
	members := json.NewDecoder(strings.NewReader(whole))
	_, _ = members.Token() // the brace; nothing that package json wrote can fail to decode
	written := int64(0)
	for members.More() {
		name, _ := members.Token()
		var member json.RawMessage
		_ = members.Decode(&member)
		if list, ok := lists[fmt.Sprint(name)]; ok {
			end := members.InputOffset()
			s.write(whole[written : end-int64(len(member))])
			written = end
			if err := s.list(list, indent+indentStep); err != nil {
				return err
			}
		}
	}
	s.write(whole[written:])
	return nil
}
