package rows

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/rand/v2"
	"slices"
)

// A dictionary starts afresh past these sizes, so that a column of ids or prompts
// does not make memory follow the rows.
const (
	dictionaryEntries = 1 << 17
	dictionaryBytes   = 8 << 20
)

// trialEntries is how many texts a dictionary on trial takes before it is judged.
const trialEntries = 1 << 13

// Column is one column of a batch: a code for each row, and the dictionary that gives each code's text.
// The dictionary outlives the batch. Two codes may have the same text. The zero Column is empty.
type Column struct {
	Codes []uint32

	arena    []byte   // the texts, end to end
	ends     []int    // where each code's text ends in arena
	keys     []key    // by code
	slots    []uint32 // open-addressed: code + 1, or 0 if free
	salt     key      // random, so that no file can be made to collide
	seed     maphash.Seed
	epoch    int
	distinct bool // there is no dictionary: each row has a code of its own
	onTrial  bool // it may become distinct
	rows     int  // in the earlier batches of this epoch
}

// Span is the place of a text in a buffer.
type Span struct{ Start, End uint32 }

// key is a text of up to keyBytes bytes, padded with zeros, or else the hash of a longer one.
// Names and labels are thus hashed and compared without a loop, or a branch on their length.
type key struct{ a, b, c, d, size uint64 }

const (
	keyBytes = 32
	hashMix  = 0x9e3779b97f4a7c15
)

// keyMasks[keyBytes-n:] starts with n bytes of ones.
var keyMasks = [2 * keyBytes]byte{
	255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
	255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255,
}

// Append adds a row. It copies text.
func (c *Column) Append(text []byte) { c.Codes = append(c.Codes, c.Intern(text)) }

// AppendSpans adds a row for each span of data. It is several times as fast as [Column.Append].
func (c *Column) AppendSpans(data []byte, spans []Span) {
	first := len(c.Codes)
	c.Codes = slices.Grow(c.Codes, len(spans))[:first+len(spans)]
	codes := c.Codes[first:]
	if c.distinct {
		for i, span := range spans {
			codes[i] = c.add(data[span.Start:span.End])
		}
		return
	}
	for i := 0; i < len(spans); i++ {
		if len(c.slots) > 0 {
			i += c.lookUp(data, spans[i:], codes[i:])
			if i == len(spans) {
				break
			}
		}
		codes[i] = c.Intern(data[spans[i].Start:spans[i].End])
	}
}

// lookUpPortable fills in codes until it meets a text that is new, long or near the end of data,
// and returns how many it has done. It makes no calls, so that its state stays in registers.
func (c *Column) lookUpPortable(data []byte, spans []Span, codes []uint32) int {
	le := binary.LittleEndian
	codes = codes[:len(spans)]
	for i, span := range spans {
		start, size := uint64(span.Start), uint64(span.End-span.Start)
		if size > keyBytes || start+keyBytes > uint64(len(data)) {
			return i
		}
		text, mask := (*[keyBytes]byte)(data[start:start+keyBytes]), (*[keyBytes]byte)(keyMasks[keyBytes-size:])
		w0, w1 := le.Uint64(text[0:])&le.Uint64(mask[0:]), le.Uint64(text[8:])&le.Uint64(mask[8:])
		w2, w3 := le.Uint64(text[16:])&le.Uint64(mask[16:]), le.Uint64(text[24:])&le.Uint64(mask[24:])
		for at := c.hash(w0, w1, w2, w3); ; at++ {
			slot := c.slots[at&uint64(len(c.slots)-1)]
			if slot == 0 {
				return i
			}
			if k := &c.keys[slot-1]; (k.a^w0)|(k.b^w1)|(k.c^w2)|(k.d^w3)|(k.size^size) == 0 {
				codes[i] = slot - 1
				break
			}
		}
	}
	return len(spans)
}

// Intern returns a code for text without adding a row.
func (c *Column) Intern(text []byte) uint32 {
	if c.distinct {
		return c.add(text)
	}
	if c.crowded() {
		c.grow()
	}
	k := c.keyOf(text)
	slot := c.find(&k, text)
	if *slot == 0 {
		c.keys = append(c.keys, k)
		*slot = c.add(text) + 1
	}
	return *slot - 1
}

// Text returns the text of a code, valid until the batch is reset.
func (c *Column) Text(code uint32) []byte { return c.arena[c.start(code):c.ends[code]] }

// start returns where a code's text starts in the arena.
func (c *Column) start(code uint32) int {
	if code == 0 {
		return 0
	}
	return c.ends[code-1]
}

// Size returns the number of codes in the dictionary.
func (c *Column) Size() int { return len(c.ends) }

// Epoch changes whenever the dictionary starts afresh.
func (c *Column) Epoch() int { return c.epoch }

func (c *Column) add(text []byte) uint32 {
	c.arena = append(c.arena, text...)
	c.ends = append(c.ends, len(c.arena))
	return uint32(len(c.ends) - 1)
}

func (c *Column) keyOf(text []byte) key {
	size := uint64(len(text))
	if size > keyBytes {
		return key{a: maphash.Bytes(c.seed, text), size: size}
	}
	var padded [keyBytes]byte
	copy(padded[:], text)
	le := binary.LittleEndian
	return key{le.Uint64(padded[0:]), le.Uint64(padded[8:]), le.Uint64(padded[16:]), le.Uint64(padded[24:]), size}
}

// hash sums the products of each salted word's halves, which one vector instruction computes.
func (c *Column) hash(w0, w1, w2, w3 uint64) uint64 {
	sum := halves(w0^c.salt.a) + halves(w1^c.salt.b) + halves(w2^c.salt.c) + halves(w3^c.salt.d)
	return (sum ^ sum>>32) * hashMix >> 32
}

func halves(x uint64) uint64 { return uint64(uint32(x)) * (x >> 32) }

func (c *Column) find(k *key, text []byte) *uint32 {
	for at := c.hash(k.a, k.b, k.c, k.d); ; at++ {
		slot := &c.slots[at&uint64(len(c.slots)-1)]
		if *slot == 0 || c.keys[*slot-1] == *k && (k.size <= keyBytes || bytes.Equal(c.Text(*slot-1), text)) {
			return slot
		}
	}
}

// crowded keeps a small table nearly empty, since a second probe costs a mispredicted branch.
func (c *Column) crowded() bool {
	if len(c.slots) < 1<<13 {
		return 32*len(c.keys) >= len(c.slots)
	}
	return 4*len(c.keys) >= len(c.slots)
}

func (c *Column) grow() {
	if c.slots == nil {
		c.seed = maphash.MakeSeed()
		c.salt = key{a: rand.Uint64(), b: rand.Uint64(), c: rand.Uint64(), d: rand.Uint64()}
	}
	c.slots = make([]uint32, max(512, 2*len(c.slots)))
	for code := range uint32(len(c.keys)) {
		*c.find(&c.keys[code], c.Text(code)) = code + 1
	}
}

func (c *Column) reset() {
	c.rows += len(c.Codes)
	c.Codes = c.Codes[:0]
	if c.onTrial && c.hardlyRepeats() {
		c.distinct, c.slots = true, nil
	}
	if c.distinct || len(c.ends) > dictionaryEntries || len(c.arena) > dictionaryBytes {
		c.arena, c.ends, c.keys = c.arena[:0], c.ends[:0], c.keys[:0]
		clear(c.slots)
		c.rows = 0
		c.epoch++
	}
}

// hardlyRepeats reports whether the dictionary saves less than it costs. A young one has had little chance to.
func (c *Column) hardlyRepeats() bool {
	entries := len(c.ends)
	repeats := c.rows - entries
	return entries > trialEntries && repeats < entries/8 || entries > dictionaryEntries && repeats < entries
}
