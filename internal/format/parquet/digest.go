package parquet

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"

	"github.com/apache/arrow/go/v17/parquet"

	"github.com/btrank/btrank/internal/format/nested"
)

// A file that btrank writes has a digest in its metadata: the SHA-256 of all its bytes, with [BlankDigest] in
// the digest's own place. It covers the footer as well as the rows, since a changed name can change a board.
//
// pyarrow carries metadata over to a filtered copy, but names itself as the writer. So a digest is checked,
// and the sources that counts remember are believed, only in a file that names btrank.
const (
	DigestKey   = "btrank.sha256"
	SourcesKey  = "btrank.sources"
	BlankDigest = "0000000000000000000000000000000000000000000000000000000000000000"
	Writer      = parquet.DefaultCreatedBy + ourBuild

	ourBuild = " (build btrank)"
)

const errChanged = nested.Refusal("it does not match the digest that btrank saved in it, so it is damaged or " +
	"was edited in place; restore it from a copy, or make it again from the votes")

// FillDigest puts the digest in the place of [BlankDigest] in the footer of a whole file.
func FillDigest(file []byte) {
	sum := sha256.Sum256(file)
	hex.Encode(file[bytes.LastIndex(file, []byte(BlankDigest)):], sum[:])
}

func (f *parquetFile) isOurs() bool { return strings.HasSuffix(f.footer.GetCreatedBy(), ourBuild) }

// checkDigest is given the encoded footer and its place in the file.
func (f *parquetFile) checkDigest(footer []byte, footerStart int64) error {
	saved := f.metadata(DigestKey)
	if saved == "" || !f.isOurs() {
		return nil
	}
	start := footerStart + int64(bytes.LastIndex(footer, []byte(saved)))
	end := start + int64(len(saved))
	blanked := io.MultiReader(
		io.NewSectionReader(f.data, 0, start),
		strings.NewReader(BlankDigest),
		io.NewSectionReader(f.data, end, f.data.Size()-end),
	)
	hash := sha256.New()
	if _, err := io.Copy(hash, blanked); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != saved {
		return errChanged
	}
	return nil
}
