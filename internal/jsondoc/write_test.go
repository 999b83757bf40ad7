package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"
)

type Inner struct {
	Notes []string `json:"notes"`
}

type leaf struct {
	Name  string   `json:"name"`
	Value *float64 `json:"value"`
}

type branch struct {
	Leaves []leaf `json:"leaves,omitzero"`
	Inner
	Grid [][]int `json:"grid,omitempty"`
	Last bool    `json:"last,omitempty"`
}

type tree struct {
	Schema   string   `json:"schema"`
	Branches []branch `json:"branches"`
	Hidden   []leaf   `json:"-"`
	Main     *branch  `json:"main"`
}

func leaves(n int) []leaf { return slices.Repeat([]leaf{{`<"leaves": [>`, new(0.1)}}, n) }

func TestWriteGivesTheBytesOfPackageJSON(t *testing.T) {
	documents := []*tree{nil, {}, {Hidden: leaves(2 * maxItems)}, {Branches: make([]branch, 3*maxItems)}}
	for _, n := range []int{0, 1, maxItems - 1, maxItems, maxItems + 1, 2*maxItems + 1} {
		long := branch{leaves(n), Inner{make([]string, n)}, [][]int{nil, make([]int, n), {}}, n%2 == 0}
		documents = append(documents, &tree{Branches: []branch{{}, long, long, {Leaves: leaves(2)}, {}}, Main: &long})
	}
	for i, document := range documents {
		want, err := json.MarshalIndent(document, "", "  ")
		var got bytes.Buffer
		if err := errors.Join(err, Write(&got, document)); err != nil {
			t.Fatal(err)
		}
		if got.String() != string(want)+"\n" {
			t.Errorf("document %d differs: %d bytes, want %d", i, got.Len(), len(want)+1)
		}
	}
}

// meter records the longest write, and fails once it is full.
type meter struct{ longest, room int }

var errFull = errors.New("full")

func (m *meter) Write(data []byte) (int, error) {
	m.longest, m.room = max(m.longest, len(data)), m.room-len(data)
	if m.room < 0 {
		return 0, errFull
	}
	return len(data), nil
}

func TestWriteStreamsAndReportsFailure(t *testing.T) {
	document := &tree{Branches: []branch{{Leaves: leaves(20_000)}}}
	out := &meter{room: math.MaxInt}
	if err := Write(out, document); err != nil || out.longest > 100_000 {
		t.Errorf("wrote %d bytes at once, with error %v", out.longest, err)
	}
	if err := Write(&meter{room: 200_000}, document); !errors.Is(err, errFull) {
		t.Errorf("on a full disk: %v", err)
	}
	document.Branches[0].Leaves[1000].Value = new(math.NaN())
	if Write(out, document) == nil {
		t.Error("NaN was written")
	}
}

func TestANilWriterIsRefused(t *testing.T) {
	if Write(nil, new(struct{})) == nil {
		t.Error("a nil writer gave no error")
	}
}
