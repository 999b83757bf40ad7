package votefile

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message/option"
)

var errBinary = option.Errorf("it is binary data of an unknown kind; save the votes as CSV, JSON Lines, Parquet or " +
	"xlsx, or if it is UTF-16 without a byte-order mark, say so with {Encoding}")

var (
	pgnTag = regexp.MustCompile(`^\s*\[[A-Z]\w* "[^\n]*"\]\s`)
	// The older files of PrefLib start with the number of alternatives, and then list them.
	prefLib = regexp.MustCompile(`(?m)^# NUMBER ALTERNATIVES: |` +
		`\A\d+\r?\n1,[^\n]+\n2,[^\n]+\n(\d+,[^\n]+\n)*\d+,\d+,\d+\r?\n`)
)

// foreignFormat says what a file is and what to do about it, or nothing if it may be text that holds a table.
func foreignFormat(head []byte) string {
	const needsArrow = ", which needs votearrow.Format() in votefile.Options.Formats"
	at := func(offset int, magic string) bool {
		return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(magic))
	}
	markup := strings.ToLower(string(bytes.TrimSpace(head[:min(len(head), 256)])))
	opens := func(tag string) bool { return strings.HasPrefix(markup, tag) }
	switch {
	case at(0, "PAR1\x15"), at(0, "PAR1") && isBinary(head):
		return "it is a Parquet file" + needsArrow
	case at(0, "ARROW1\x00"), at(0, "\xff\xff\xff\xff"):
		return "it is an Arrow file" + needsArrow
	case at(0, "\xd0\xcf\x11\xe0"):
		return "it is an old .xls workbook, or one with a password; save it as .xlsx without a password, or as CSV"
	case at(0, "PK\x05\x06"):
		return "it is an empty zip archive"
	case at(0, "BZh") && at(4, "1AY&SY"):
		return "it is compressed with bzip2; pipe it through bzip2 -dc, and give - as the file"
	case at(0, "\xfd7zXZ\x00"):
		return "it is compressed with xz; pipe it through xz -dc, and give - as the file"
	case at(0, "\x04\x22\x4d\x18"):
		return "it is compressed with lz4; pipe it through lz4 -dc, and give - as the file"
	case at(0, "7z\xbc\xaf"), at(0, "Rar!\x1a"):
		return "it is a 7-Zip or RAR archive; unpack it, and give the folder"
	case at(257, "ustar\x00"), at(257, "ustar  \x00"):
		return "it is a tar archive; unpack it, and give the folder"
	case len(head) > 1 && head[0] == 0x80 && head[1] >= 2 && head[1] <= 5:
		return "it is a Python pickle; load it in Python, and save it with to_parquet or to_csv"
	case at(0, "SQLite format 3\x00"):
		return `it is a SQLite database; export the table with sqlite3 -header -csv FILE "select * from TABLE"`
	case at(8, "DUCK") && isBinary(head):
		return "it is a DuckDB database; export the table with COPY TABLE TO 'votes.parquet'"
	case at(0, "Obj\x01"), at(0, "ORC") && isBinary(head):
		return "it is an Avro or ORC file; convert it to Parquet or CSV"
	case at(0, "%PDF-"):
		return "it is a PDF document; export the votes as CSV"
	case at(0, "version https://git-lfs.github.com/spec/"):
		return "it is a Git LFS pointer and not the data; fetch that with git lfs pull"
	case opens("<!doctype html"), opens("<html"), opens("<table"):
		return "it is an HTML page and not the data; download the raw file, or export the table as CSV"
	case opens("<?xml"):
		return "it is an XML document; export the votes as CSV or JSON"
	case pgnTag.Match(head):
		return "it holds chess games in PGN; export White, Black and the winner of each game as CSV"
	case prefLib.Match(head):
		return "it holds ballots in PrefLib's format; save them as CSV with a ranking, as ash>birch, and a count"
	case at(0, "\xff\xfe\x00\x00"), at(0, "\x00\x00\xfe\xff"):
		return "it is text in UTF-32; save it as UTF-8"
	}
	return ""
}

// isBinary allows a few control characters, which turn up in real text. Random bytes have one in ten.
func isBinary(head []byte) bool {
	isControl := func(b byte) bool { return b < ' ' && strings.IndexByte("\t\n\f\r\x1a\x1b", b) < 0 }
	controls := lists.Count(head, isControl)
	return controls > 2 && 20*controls > len(head)
}
