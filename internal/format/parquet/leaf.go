package parquet

import (
	"encoding/binary"
	"math/big"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/btrank/btrank/internal/format/nested"
)

// leaf is the type of a column that holds values, and says how they become text.
type leaf struct {
	levels
	physical    parquet.Type
	width       int // bytes of a value, or 0 if they vary
	unsupported string
	scaled      bool // its integers are decimals, dates or times

	integer nested.Meaning                 // for INT32 and INT64
	bytes   func(dst, value []byte) []byte // for byte arrays; nil if they are text already
}

// newLeaf reads a schema element's logical type, or else the converted type that older writers give.
func (f *parquetFile) newLeaf(index int, at levels) *leaf {
	element := f.footer.FileMetaData.Schema[index]
	l := &leaf{levels: at, physical: parquet.Type(element.GetType()), integer: nested.Digits}
	switch l.physical {
	case parquet.Types.Int32, parquet.Types.Float:
		l.width = 4
	case parquet.Types.Int64, parquet.Types.Double:
		l.width = 8
	case parquet.Types.Int96:
		l.width, l.bytes = 12, appendInt96
	case parquet.Types.FixedLenByteArray:
		l.width = int(element.GetTypeLength())
	}

	logical := element.LogicalType
	switch {
	case logical == nil || logical.CountSetFieldsLogicalType() == 0 && element.IsSetConvertedType():
		if element.IsSetConvertedType() {
			l.convert(schema.ConvertedType(element.GetConvertedType()), int(element.GetScale()))
		}
	case logical.IsSetDECIMAL():
		l.decimal(int(logical.DECIMAL.Scale))
	case logical.IsSetDATE():
		l.scaleBy(nested.Dates(nested.Day))
	case logical.IsSetTIME():
		l.scaleBy(nested.Clocks(timeUnit(logical.TIME.Unit)))
	case logical.IsSetTIMESTAMP():
		l.scaleBy(nested.Timestamps(timeUnit(logical.TIMESTAMP.Unit), logical.TIMESTAMP.IsAdjustedToUTC))
	case logical.IsSetINTEGER() && !logical.INTEGER.IsSigned:
		l.unsigned()
	case logical.IsSetUUID():
		l.bytes = nested.AppendUUID
	case logical.IsSetFLOAT16():
		l.bytes = func(dst, value []byte) []byte { return nested.AppendHalf(dst, binary.LittleEndian.Uint16(value)) }
	case logical.IsSetBSON():
		l.unsupported = "BSON"
	case logical.CountSetFieldsLogicalType() == 0:
		l.unsupported = "GEOMETRY or a newer one"
	}
	return l
}

func (l *leaf) convert(converted schema.ConvertedType, scale int) {
	switch types := schema.ConvertedTypes; converted {
	case types.Decimal:
		l.decimal(scale)
	case types.Date:
		l.scaleBy(nested.Dates(nested.Day))
	case types.TimeMillis:
		l.scaleBy(nested.Clocks(time.Millisecond))
	case types.TimeMicros:
		l.scaleBy(nested.Clocks(time.Microsecond))
	case types.TimestampMillis:
		l.scaleBy(nested.Timestamps(time.Millisecond, true))
	case types.TimestampMicros:
		l.scaleBy(nested.Timestamps(time.Microsecond, true))
	case types.Uint8, types.Uint16, types.Uint32, types.Uint64:
		l.unsigned()
	case types.BSON:
		l.unsupported = "BSON"
	case types.Interval:
		l.unsupported = "INTERVAL"
	}
}

// unitUnion is the TimeUnit of parquet.thrift, which Arrow does not let us name.
type unitUnion interface {
	IsSetMILLIS() bool
	IsSetMICROS() bool
}

func timeUnit(unit unitUnion) time.Duration {
	switch {
	case unit.IsSetMILLIS():
		return time.Millisecond
	case unit.IsSetMICROS():
		return time.Microsecond
	}
	return time.Nanosecond
}

func (l *leaf) holdsIntegers() bool {
	return !l.scaled && (l.physical == parquet.Types.Int32 || l.physical == parquet.Types.Int64)
}

func (l *leaf) scaleBy(meaning nested.Meaning) { l.scaled, l.integer = true, meaning }

func (l *leaf) unsigned() {
	mask := ^uint64(0)
	if l.physical == parquet.Types.Int32 {
		mask >>= 32
	}
	l.integer = func(dst []byte, value int64) []byte { return strconv.AppendUint(dst, uint64(value)&mask, 10) }
}

func (l *leaf) decimal(scale int) {
	l.scaled = true
	if scale < 0 || scale > nested.MaxScale {
		l.unsupported = "DECIMAL of scale " + strconv.Itoa(scale)
		return
	}
	l.integer = func(dst []byte, value int64) []byte { return nested.AppendDecimal(dst, big.NewInt(value), scale) }
	l.bytes = func(dst, value []byte) []byte {
		unscaled := new(big.Int).SetBytes(value) // big-endian, in two's complement
		if len(value) > 0 && value[0] >= 0x80 {
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(value))))
		}
		return nested.AppendDecimal(dst, unscaled, scale)
	}
}

// appendInt96 appends Spark's timestamp: the nanosecond of the day, then the Julian day.
func appendInt96(dst, value []byte) []byte {
	const julianDayOf1970 = 2_440_588
	days := int64(int32(binary.LittleEndian.Uint32(value[8:]))) - julianDayOf1970
	return nested.AppendTimestamp(dst, time.Unix(days*86400, int64(binary.LittleEndian.Uint64(value))), true)
}
