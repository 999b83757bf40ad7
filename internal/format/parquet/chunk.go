package parquet

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/rows"
)

var errRowCount = errors.New("it does not have as many rows as its row group")

// chunk reads one leaf of one row group after another into a column. It gives every entry a code,
// which is that of the empty text where the entry is a null or an empty list.
type chunk struct {
	*leaf
	index  int    // among the file's leaves
	path   string // for messages
	column *rows.Column

	// The levels of the entries that were read by the last call of readRows.
	definitions, repetitions []uint32

	pages      pageReader
	unread     int64 // entries in the pages to come
	dictionary *rows.Batch
	recoder    nested.Recoder

	// The current page.
	left                           int
	definitionRuns, repetitionRuns runs
	indexes                        runs
	values                         valueReader // nil if the page holds indexes
	scratch                        []uint32
}

// open starts on a row group.
func (c *chunk) open(f *parquetFile, group int) error {
	stored := f.footer.RowGroups[group].Columns[c.index]
	switch {
	case stored.IsSetCryptoMetadata():
		return errEncrypted
	case stored.GetFilePath() != "":
		return nested.Refusal("its values are kept in other files; read those instead")
	case stored.MetaData == nil || parquet.Type(stored.MetaData.Type) != c.physical:
		return errors.New("its type is not that of the schema")
	}
	meta := stored.MetaData
	start := chunkStart(meta.DataPageOffset, meta.GetDictionaryPageOffset())
	c.pages.file, c.pages.offset, c.pages.end = f, start, start+meta.TotalCompressedSize
	c.pages.codec, c.pages.chunkBytes = compress.Compression(meta.Codec), meta.TotalUncompressedSize
	c.unread, c.left = meta.NumValues, 0
	if c.repeated == 0 && c.unread != f.footer.RowGroups[group].NumRows {
		return errRowCount
	}
	dictionary := c.newDictionary()
	if c.physical == parquet.Types.Boolean { // a bit is read as an index
		dictionary.Append([]byte("false"))
		dictionary.Append([]byte("true"))
	}
	c.recoder.Reset(dictionary.Size())
	return nil
}

// newDictionary empties the dictionary. The code of each text that is added to it is its index.
func (c *chunk) newDictionary() *rows.Column {
	c.dictionary.Reset(0)
	return &c.dictionary.Columns[0]
}

func (c *chunk) entry(index int) []byte { return c.dictionary.Columns[0].Text(uint32(index)) }

// finish checks that the row group's last row was the chunk's too.
func (c *chunk) finish() error {
	if c.left > 0 || c.unread != 0 {
		return errRowCount
	}
	return nil
}

// fill moves on to a page that has entries left, unless the chunk is at its end.
func (c *chunk) fill() error {
	for c.left == 0 && c.unread > 0 {
		p, err := c.pages.next()
		switch {
		case err != nil:
		case p.kind == dictionaryPage:
			err = c.readDictionary(p)
		case (p.kind == dataPage || p.kind == dataPageV2) && p.entries > 0:
			err = c.startPage(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *chunk) readDictionary(p page) error {
	values, err := c.newValueReader(parquet.Encodings.Plain, p.data, p.entries)
	if err != nil {
		return err
	}
	if err := values(p.entries, c.newDictionary().Append); err != nil {
		return err
	}
	c.recoder.Reset(p.entries)
	return nil
}

func (c *chunk) startPage(p page) error {
	if int64(p.entries) > c.unread {
		return errRowCount
	}
	c.left, c.values = p.entries, nil
	c.unread -= int64(p.entries)
	var err error
	c.repetitionRuns, err = p.cutLevels(c.repeated, p.repetitionEncoding, p.repetitionBytes)
	if err != nil {
		return err
	}
	c.definitionRuns, err = p.cutLevels(c.defined, p.definitionEncoding, p.definitionBytes)
	if err != nil {
		return err
	}

	isBoolean := c.physical == parquet.Types.Boolean
	switch {
	case len(p.data) == 0: // nothing but nulls
		c.indexes = runs{}
	case p.encoding == parquet.Encodings.RLEDict || p.encoding == parquet.Encodings.PlainDict:
		c.indexes = runs{data: p.data[1:], width: int(p.data[0])}
	case isBoolean && p.encoding == parquet.Encodings.Plain:
		c.indexes = packedRun(p.data, 1)
	case isBoolean && p.encoding == parquet.Encodings.RLE:
		c.indexes, _, err = cutRuns(p.data, 1)
	default:
		var count int
		count, err = c.countValues()
		if err == nil && count > 0 {
			c.values, err = c.newValueReader(p.encoding, p.data, count)
		}
	}
	return err
}

// cutLevels takes levels of at most the given height from the front of the page's data.
func (p *page) cutLevels(highest uint32, encoding parquet.Encoding, size int) (levels runs, err error) {
	switch width := bits.Len32(highest); {
	case p.kind == dataPageV2:
		levels, p.data = runs{data: p.data[:size], width: width}, p.data[size:]
	case highest > 0 && encoding != parquet.Encodings.RLE:
		err = nested.Refusal("its levels are in an obsolete encoding; save the file again with a current program")
	case highest > 0:
		levels, p.data, err = cutRuns(p.data, width)
	}
	if highest == 0 {
		levels = runs{left: p.entries}
	}
	return levels, err
}

// countValues returns how many entries of a new page are not null.
func (c *chunk) countValues() (int, error) {
	ahead, count := c.definitionRuns, 0
	for left := c.left; left > 0; left -= len(c.scratch) {
		c.scratch = resize(c.scratch, min(left, valuesAtOnce))
		if err := ahead.read(c.scratch); err != nil {
			return 0, err
		}
		for _, level := range c.scratch {
			if level == c.defined {
				count++
			}
		}
	}
	return count, nil
}

// readRows reads the entries of the next count rows. Unless the leaf is repeated, the current page must hold them.
func (c *chunk) readRows(count int) error {
	c.definitions, c.repetitions = c.definitions[:0], c.repetitions[:0]
	if c.repeated == 0 {
		return c.readEntries(count)
	}
	for {
		if err := c.fill(); err != nil {
			return err
		}
		ahead := c.repetitionRuns
		c.scratch = resize(c.scratch, min(c.left, valuesAtOnce))
		if err := ahead.read(c.scratch); err != nil {
			return err
		}
		entries := 0
		for ; entries < len(c.scratch) && (count > 0 || c.scratch[entries] != 0); entries++ {
			if c.scratch[entries] == 0 {
				count--
			}
		}
		if entries == 0 {
			if count > 0 || c.repetitions[0] != 0 {
				return errRowCount
			}
			return nil
		}
		if err := c.repetitionRuns.read(extend(&c.repetitions, entries)); err != nil {
			return err
		}
		if err := c.readEntries(entries); err != nil {
			return err
		}
	}
}

func (c *chunk) readEntries(count int) error {
	c.left -= count
	definitions := extend(&c.definitions, count)
	present := count
	// A run that says "all there" is the usual case, and need not be counted.
	whole := c.definitionRuns.packed == nil && c.definitionRuns.left >= count && c.definitionRuns.value == c.defined
	if err := c.definitionRuns.read(definitions); err != nil {
		return err
	}
	if !whole {
		for _, level := range definitions {
			if level > c.defined {
				return errors.New("a level is out of range")
			} else if level < c.defined {
				present--
			}
		}
	}

	codes := extend(&c.column.Codes, count)
	if err := c.readValues(codes[:present]); err != nil || present == count {
		return err
	}
	empty := c.column.Intern(nil)
	for i := count - 1; i >= 0; i-- {
		if definitions[i] == c.defined {
			present--
			codes[i] = codes[present]
		} else {
			codes[i] = empty
		}
	}
	return nil
}

func (c *chunk) readValues(codes []uint32) error {
	if c.values != nil {
		next := 0
		return c.values(len(codes), func(text []byte) {
			codes[next] = c.column.Intern(text)
			next++
		})
	}
	if err := c.indexes.read(codes); err != nil {
		return err
	}
	return c.recoder.Recode(codes, c.column, c.entry)
}

// extend lengthens a slice by count, and returns the new part.
func extend(slice *[]uint32, count int) []uint32 {
	start := len(*slice)
	*slice = slices.Grow(*slice, count)[:start+count]
	return (*slice)[start:]
}
