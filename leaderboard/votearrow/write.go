package votearrow

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/metadata"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/btrank/btrank/internal/format/nested"
	ours "github.com/btrank/btrank/internal/format/parquet"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

const rowsPerGroup = 1 << 17

// WriteParquet writes table as a Parquet file, and does not close w. NaN becomes null, and the table's
// Schema goes in the file's metadata under the key "btrank.schema". A table with a Schema also gets a digest,
// under "btrank.sha256", by which [Format] notices damage. The same table gives the same bytes.
func WriteParquet(w io.Writer, table *leaderboard.Table) error {
	if usage.IsNil(w) {
		return usage.Errorf("the writer of the Parquet file is nil")
	}
	if table == nil || len(table.Columns) == 0 {
		return usage.Errorf("a Parquet file needs a table with at least one column")
	}
	length, err := table.Len()
	if err != nil {
		return err
	}
	// Arrow's writer panics on some failed writes and ignores others, so it gets a writer that cannot fail.
	var buffer bytes.Buffer
	if err := encode(&buffer, table, length); err != nil {
		return fmt.Errorf("cannot make a Parquet file: %w", err)
	}
	if table.Schema != "" {
		ours.FillDigest(buffer.Bytes())
	}
	_, err = buffer.WriteTo(w)
	return err
}

func encode(buffer *bytes.Buffer, table *leaderboard.Table, length int) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	root, err := schemaOf(table)
	if err != nil {
		return err
	}
	pairs := metadata.NewKeyValueMetadata()
	if table.Schema != "" {
		err := errors.Join(pairs.Append(nested.SchemaKey, table.Schema), pairs.Append(ours.DigestKey, ours.BlankDigest))
		if err != nil {
			return err
		}
	}
	if table.Sources != "" {
		if err := pairs.Append(ours.SourcesKey, table.Sources); err != nil {
			return err
		}
	}
	settings := []parquet.WriterProperty{
		parquet.WithCreatedBy(ours.Writer),
		parquet.WithCompression(compress.Codecs.Snappy),
		parquet.WithBatchSize(rowsPerGroup), // so that buffers are sized once
		parquet.WithAllocator(&recycler{}),
		// A column that outgrows its dictionary has two encodings, which Arrow lists in random order.
		parquet.WithDictionaryPageSizeLimit(math.MaxInt32),
	}
	for _, column := range table.Columns {
		if votes.IsHashColumn(column.Name) { // ids hardly repeat within a group
			settings = append(settings, parquet.WithDictionaryFor(column.Name, false))
		}
	}
	properties := parquet.NewWriterProperties(settings...)
	writer := file.NewParquetWriter(buffer, root, file.WithWriterProps(properties), file.WithWriteMetadata(pairs))
	ids := make([]int32, min(length, rowsPerGroup))
	for start := 0; start < length; start += rowsPerGroup {
		group := writer.AppendRowGroup()
		for i := range table.Columns {
			if err := writeChunk(group, &table.Columns[i], start, min(start+rowsPerGroup, length), ids); err != nil {
				return err
			}
		}
		if err := group.Close(); err != nil {
			return err
		}
	}
	return writer.FlushWithFooter() // Close would do the same, but drops the error
}

func schemaOf(table *leaderboard.Table) (*schema.GroupNode, error) {
	fields := make(schema.FieldList, len(table.Columns))
	for i, c := range table.Columns {
		empty := len(c.Texts)+len(c.Integers)+len(c.Numbers) == 0
		var err error
		switch {
		case len(c.Integers) > 0, empty && c.Integers != nil:
			fields[i] = schema.NewInt64Node(c.Name, parquet.Repetitions.Required, -1)
		case len(c.Numbers) > 0, empty && c.Numbers != nil:
			fields[i] = schema.NewFloat64Node(c.Name, parquet.Repetitions.Optional, -1)
		default:
			fields[i], err = schema.NewPrimitiveNodeLogical(c.Name, parquet.Repetitions.Required,
				schema.StringLogicalType{}, parquet.Types.ByteArray, -1, -1)
		}
		if err != nil {
			return nil, err
		}
	}
	return schema.NewGroupNode("schema", parquet.Repetitions.Required, fields, -1)
}

// writeChunk writes some rows of a column. ids is scratch space, with room for them.
func writeChunk(group file.SerialRowGroupWriter, column *leaderboard.Column, start, end int, ids []int32) error {
	chunk, err := group.NextColumn()
	if err != nil {
		return err
	}
	switch chunk := chunk.(type) {
	case *file.Int64ColumnChunkWriter:
		_, err = chunk.WriteBatch(column.Integers[start:end], nil, nil)
	case *file.Float64ColumnChunkWriter:
		values, present := make([]float64, 0, end-start), make([]int16, end-start)
		for i, x := range column.Numbers[start:end] {
			if !math.IsNaN(x) {
				values, present[i] = append(values, x), 1
			}
		}
		_, err = chunk.WriteBatch(values, present, nil)
	case *file.ByteArrayColumnChunkWriter:
		if votes.IsHashColumn(column.Name) {
			err = writePlainTexts(chunk, column.Texts[start:end])
		} else {
			err = writeTexts(chunk, column.Texts[start:end], ids[:end-start])
		}
	}
	if err != nil {
		return err
	}
	return chunk.Close()
}

// writeTexts gives a chunk its dictionary and then numbers, as Arrow's own look-up allocates for every row.
func writeTexts(chunk *file.ByteArrayColumnChunkWriter, texts []string, ids []int32) error {
	var distinct tally.Interner[string]
	for row, text := range texts {
		if row > 0 && text == texts[row-1] {
			ids[row] = ids[row-1]
		} else {
			ids[row] = distinct.ID(text)
		}
	}

	entries := array.NewStringBuilder(memory.DefaultAllocator)
	entries.AppendValues(distinct.Values, nil)
	encoder := chunk.CurrentEncoder().(interface{ PutDictionary(arrow.Array) error })
	if err := encoder.PutDictionary(entries.NewArray()); err != nil {
		return err
	}
	// The numbers of a group fit one page, whose least and greatest texts are thus those of the dictionary.
	statistics := chunk.PageStatistics().(*metadata.ByteArrayStatistics)
	for _, text := range distinct.Values {
		statistics.Update([]parquet.ByteArray{[]byte(text)}, 0)
	}
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.GetBytes(ids))}
	data := array.NewData(arrow.PrimitiveTypes.Int32, len(ids), buffers, nil, 0, 0)
	return chunk.WriteDictIndices(array.NewInt32Data(data), nil, nil)
}

func writePlainTexts(chunk *file.ByteArrayColumnChunkWriter, texts []string) error {
	values, joined := make([]parquet.ByteArray, len(texts)), []byte(strings.Join(texts, ""))
	for row, text := range texts {
		values[row], joined = joined[:len(text)], joined[len(text):]
	}
	_, err := chunk.WriteBatch(values, nil, nil)
	return err
}
