package format

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	parquetformat "github.com/parquet-go/parquet-go/format"
	"github.com/x448/float16"
)

// speller appends a value as a CSV file would have it.
type speller func(text []byte, value parquet.Value) []byte

const (
	secondsADay     = 24 * 60 * 60
	julianDayOf1970 = 2440588
	maxScale        = 76
)

func logicalType(column *parquet.Column) parquetformat.LogicalTypeValue {
	if logical := column.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

func spellerOf(column *parquet.Column, stored *parquetformat.SchemaElement) speller {
	if _, isHalf := stored.LogicalType.Value.(*parquetformat.Float16Type); isHalf { // The library's column forgets this type.
		return spellHalf
	}
	switch logical := logicalType(column).(type) {
	case *parquetformat.StringType, *parquetformat.EnumType, *parquetformat.JsonType:
		return func(text []byte, value parquet.Value) []byte { return append(text, value.ByteArray()...) }
	case *parquetformat.TimestampType:
		if !logical.IsAdjustedToUTC {
			return timeSpeller(logical.Unit.Value.Duration(), "2006-01-02T15:04:05.999999999")
		}
		return timeSpeller(logical.Unit.Value.Duration(), time.RFC3339Nano)
	case *parquetformat.TimeType:
		return timeSpeller(logical.Unit.Value.Duration(), "15:04:05.999999999")
	case *parquetformat.DateType:
		return func(text []byte, value parquet.Value) []byte {
			return time.Unix(integerOf(value)*secondsADay, 0).UTC().AppendFormat(text, time.DateOnly)
		}
	case *parquetformat.DecimalType:
		return decimalSpeller(min(int(logical.Scale), maxScale))
	case *parquetformat.UUIDType:
		return func(text []byte, value parquet.Value) []byte {
			id := value.ByteArray()
			return fmt.Appendf(text, "%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
		}
	case *parquetformat.IntType:
		if !logical.IsSigned {
			return spellUnsigned
		}
	}
	return spellPlain
}

func integerOf(value parquet.Value) int64 {
	if value.Kind() == parquet.Int32 {
		return int64(value.Int32())
	}
	return value.Int64()
}

func timeSpeller(unit time.Duration, layout string) speller {
	perSecond := int64(time.Second / unit)
	return func(text []byte, value parquet.Value) []byte {
		units := integerOf(value)
		return time.Unix(units/perSecond, units%perSecond*int64(unit)).UTC().AppendFormat(text, layout)
	}
}

func decimalSpeller(scale int) speller {
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return func(text []byte, value parquet.Value) []byte {
		number := new(big.Int)
		if kind := value.Kind(); kind == parquet.Int32 || kind == parquet.Int64 {
			number.SetInt64(integerOf(value))
		} else if raw := value.ByteArray(); number.SetBytes(raw).BitLen() == 8*len(raw) && len(raw) > 0 {
			number.Sub(number, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw)))) // two's complement
		}
		return append(text, new(big.Rat).SetFrac(number, divisor).FloatString(scale)...)
	}
}

func spellUnsigned(text []byte, value parquet.Value) []byte {
	if value.Kind() == parquet.Int32 {
		return strconv.AppendUint(text, uint64(value.Uint32()), 10)
	}
	return strconv.AppendUint(text, value.Uint64(), 10)
}

func spellPlain(text []byte, value parquet.Value) []byte {
	switch value.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(text, value.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.AppendInt(text, integerOf(value), 10)
	case parquet.Int96: // how Spark and Hive write times: nanoseconds, then a Julian day
		parts := value.Int96()
		moment := time.Unix((int64(parts[2])-julianDayOf1970)*secondsADay, int64(parts[1])<<32|int64(parts[0]))
		return moment.UTC().AppendFormat(text, time.RFC3339Nano)
	case parquet.Float:
		return spellFloat(text, float64(value.Float()), 32)
	case parquet.Double:
		return spellFloat(text, value.Double(), 64)
	default:
		raw := value.ByteArray()
		if value.Kind() == parquet.ByteArray && utf8.Valid(raw) && !bytes.ContainsFunc(raw, func(r rune) bool { return r < ' ' }) {
			return append(text, raw...)
		}
		return hex.AppendEncode(text, raw)
	}
}

// spellHalf writes the fewest decimals that tell the number from its neighbours: 0.1, and not 0.099975586.
func spellHalf(text []byte, value parquet.Value) []byte {
	half := float16.Frombits(binary.LittleEndian.Uint16(value.ByteArray()))
	exact := float64(half.Float32())
	for scale := 1.0; ; scale *= 10 {
		if rounded := math.Round(exact*scale) / scale; half.IsNaN() || float16.Fromfloat32(float32(rounded)) == half {
			return spellFloat(text, rounded, 64)
		}
	}
}

// Data frames write a missing number as NaN.
func spellFloat(text []byte, number float64, bits int) []byte {
	if math.IsNaN(number) {
		return text
	}
	return strconv.AppendFloat(text, number, 'f', -1, bits)
}
