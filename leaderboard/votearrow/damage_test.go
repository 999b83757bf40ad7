package votearrow_test

import (
	"bytes"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
)

func TestFileCutAtAnyLengthIsAnError(t *testing.T) {
	for _, name := range []string{"votes-duckdb.parquet", "votes-polars-categorical.arrow", "votes-pyarrow-categorical.arrows"} {
		data := fixture(name)
		for length := range len(data) {
			_, err := scan(sourceOf(data[:length]), 1, wantsOf("winner"))
			if err == nil || !strings.HasPrefix(err.Error(), "votes.bin: ") {
				t.Fatalf("%s cut to %d of %d bytes: got error %v", name, length, len(data), err)
			}
		}
	}
}

func TestStreamMustEndAtItsEndMarker(t *testing.T) {
	data := fixture("votes-pyarrow-view.arrows")
	_, err := scan(sourceOf(data[:len(data)-8]), 1, wantsOf("winner"))
	checkError(t, err, "stops before its end marker")
	_, err = scan(sourceOf(bytes.Repeat(data, 2)), 1, wantsOf("winner"))
	checkError(t, err, "more follows the end marker")
}

func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Without a checksum a changed byte can change a cell. It must not change the number of rows.
func TestChangedByteNeverPanicsLosesRowsOrFillsMemory(t *testing.T) {
	eachFixture(t, func(t *testing.T, name string, header []string, cells [][]string) {
		data, random := fixture(name), rand.New(rand.NewPCG(1, 2))
		for range 80 {
			checkChanged(t, data, random.IntN(len(data)), byte(1+random.IntN(255)), header, len(cells))
		}
	})
}

// These bytes make Arrow's reader, left to itself, allocate from 128 MB to 5 GB.
func TestLengthsThatNoMessageListsAreNotBelieved(t *testing.T) {
	for name, flips := range map[string]map[int]byte{
		"votes-pyarrow-categorical.arrows": {6354: 5},
		"votes-polars-categorical.arrow":   {674: 45, 5771: 22},
	} {
		header, cells := expected(name)
		for at, flip := range flips {
			checkChanged(t, fixture(name), at, flip, header, len(cells))
		}
	}
}

func checkChanged(t *testing.T, data []byte, at int, flip byte, header []string, length int) {
	t.Helper()
	data = bytes.Clone(data)
	data[at] ^= flip
	before := allocatedBytes()
	got, err := scan(sourceOf(data), 2, wantsOf(header...))
	if err == nil && len(got) != length {
		t.Errorf("byte %d xor %d: %d of %d rows and no error", at, flip, len(got), length)
	}
	if used := allocatedBytes() - before; used > 100<<20 {
		t.Errorf("byte %d xor %d: allocated %d MB", at, flip, used>>20)
	}
}

func TestChecksumsCatchChangedValues(t *testing.T) {
	const name = "votes-pyarrow-checksums.parquet"
	header, cells := expected(name)
	data := fixture(name)
	for _, value := range []string{"gamma-7b", "vote-299"} {
		changed := bytes.Replace(data, []byte(value), bytes.ToUpper([]byte(value)), 1)
		_, err := scan(sourceOf(changed), 1, wantsOf(header...))
		checkError(t, err, "fails its checksum")
	}
	// Page headers have no checksum, so every byte of the first pages is tried.
	for at := 4; at < 500; at++ {
		data[at] ^= 2
		if got, err := scan(sourceOf(data), 1, wantsOf(header...)); err == nil && !reflect.DeepEqual(got, cells) {
			t.Errorf("byte %d: other cells and no error", at)
		}
		data[at] ^= 2
	}
}

func FuzzRead(f *testing.F) {
	for _, path := range must(filepath.Glob("testdata/*-*")) {
		header, _ := expected(filepath.Base(path))
		f.Add(fixture(filepath.Base(path)), strings.Join(header, ","))
	}
	f.Fuzz(func(t *testing.T, data []byte, columns string) {
		wants := wantsOf(strings.Split(columns, ",")...)
		cells, err := scan(sourceOf(data), 1, wants)
		if err != nil && !strings.Contains(err.Error(), "votes.bin") {
			t.Errorf("the error does not name the file: %v", err)
		}
		for i, row := range cells {
			if len(row) != len(wants) {
				t.Fatalf("row %d has %d of %d cells", i+1, len(row), len(wants))
			}
		}
	})
}

func TestFilesJoinedByCatAreRefused(t *testing.T) {
	eachFixture(t, func(t *testing.T, name string, header []string, _ [][]string) {
		if filepath.Ext(name) != ".parquet" {
			return
		}
		for _, first := range []string{name, "votes-duckdb.parquet"} {
			_, err := scan(sourceOf(slices.Concat(fixture(first), fixture(name))), 1, wantsOf(header[0]))
			checkError(t, err, "joined end to end")
		}
	})
}
