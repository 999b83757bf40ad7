package votefile

import (
	"context"
	"encoding/hex"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/btrank/btrank/internal/rows"
)

// measured counts the bytes of a content as they pass, and hashes them if it has a hasher.
type measured struct {
	content io.Reader
	size    int64
	hasher  *xxh3.Hasher
}

func (m *measured) Read(p []byte) (int, error) {
	n, err := m.content.Read(p)
	m.size += int64(n)
	if m.hasher != nil {
		_, _ = m.hasher.Write(p[:n]) // it never fails
	}
	return n, err
}

// digest reads what is left, which is everything if the format took its bytes by random access.
func (m *measured) digest() (string, error) {
	_, err := io.CopyBuffer(struct{ io.Writer }{io.Discard}, m, make([]byte, 128<<10))
	sum := m.hasher.Sum128().Bytes()
	return hex.EncodeToString(sum[:]), err
}

// readIdentified is [reading.read] that also gives the table its [rows.Content].
//
// To hash every file would slow every run, and most of all one that needs a few columns of a large Parquet file.
// So a file is hashed only if its digest is asked for, by reading it again. A stream has no second chance.
func (r *reading) readIdentified(ctx context.Context, head []byte, content io.Reader) error {
	m := &measured{content: content}
	switch {
	case r.hint.Digests, !r.isRegular() && !r.alone:
		m.hasher = xxh3.New()
	case !r.isRegular():
		return r.read(ctx, head, content)
	}
	r.content = &rows.Content{Digest: r.digest}
	if err := r.read(ctx, head, m); err != nil {
		return err
	}
	if m.hasher != nil {
		digest, err := m.digest()
		if err != nil {
			return err
		}
		r.content.Digest = func(context.Context) (string, error) { return digest, nil }
	} else if r.file != nil {
		m.size = r.info.Size()
	}
	r.content.Sketch = xxh3.HashSeed(head, uint64(m.size))
	return nil
}

// digest reads a file for nothing but its digest.
func (e entry) digest(ctx context.Context) (string, error) {
	r := reading{entry: e, progress: new(progress)}
	defer r.close()
	_, content, err := r.unpack(ctx)
	if err != nil {
		return "", err
	}
	return (&measured{content: content, hasher: xxh3.New()}).digest()
}
