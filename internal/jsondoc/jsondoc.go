// Package jsondoc writes and reads the JSON of every kind of result in one way.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

// Unmarked returns a document without the byte-order mark that editors and shells on Windows put before it.
func Unmarked(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// Schema returns the "schema" field of a document.
func Schema(data []byte) (string, error) {
	var head struct {
		Schema string `json:"schema"`
	}
	if err := json.Unmarshal(Unmarked(data), &head); err != nil {
		return "", option.Errorf("not a saved result: %w; save one as JSON", locate(data, err))
	}
	if head.Schema == "" {
		return "", errors.New(`not a saved result: it has no "schema"; save one as JSON`)
	}
	return head.Schema, nil
}

// Read reads one document, which must be of the given schema or of an older one that T also holds.
func Read[T any](r io.Reader, schema string, older ...string) (*T, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	found, err := Schema(data)
	if err != nil {
		return nil, err
	}
	if kind, _, _ := strings.Cut(schema, "/"); found != schema && !slices.Contains(older, found) {
		if strings.HasPrefix(found, kind+"/") {
			return nil, fmt.Errorf("the result is %s, and this version reads %s; upgrade btrank",
				message.Quote(found), schema)
		}
		return nil, fmt.Errorf("the result is %s, where %s is needed", message.Quote(found), schema)
	}
	document := new(T)
	if err := json.Unmarshal(Unmarked(data), document); err != nil {
		return nil, fmt.Errorf("the %s result is damaged: %w", found, locate(data, err))
	}
	replaceSeed(document, 0, zeroSeed)
	return document, nil
}

// ReadResult is [Read] for a result that is of no use without some part, which has looks for.
func ReadResult[T any](r io.Reader, schema, part string, has func(*T) bool) (*T, error) {
	result, err := Read[T](r, schema)
	if err == nil && !has(result) {
		return nil, fmt.Errorf("the %s result has no %s; save it again", schema, part)
	}
	return result, err
}

// locate puts the line in front of a decoding error.
func locate(data []byte, err error) error {
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	} else {
		return err
	}
	return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")), err)
}
