package votes

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/types"
)

// source is a file that votes came from, known by its content. Parquet counts remember theirs in this form,
// which holds no name or value, only hashes of them.
type source struct {
	Sketch string `json:"sketch"`
	Digest string `json:"digest"`
	// Keys hold what else makes the votes what they are: the sheet, the columns of the outcome, and the file's name
	// or folder where that is a column.
	Keys map[string]string `json:"keys,omitempty"`
	// Filters are those that left rows out, sorted.
	Filters []string `json:"filters,omitempty"`

	table   int           // the one that gave it, as an index into [sources.tables]
	content *rows.Content // nil if that table only remembers the source
}

// sources are all that one read has met.
type sources struct {
	tables  []string  // the names of those that gave a vote
	all     []*source // one for each table that gave it
	unknown bool      // some table has no content to know it by, as a database has none
}

func hashText(parts ...string) string {
	return fmt.Sprintf("%016x", xxh3.HashString(strings.Join(parts, "\x00")))
}

// addSources records where the votes of a table came from.
func (r *Reader) addSources(l *Layout, ledger rows.Ledger) error {
	table, s := l.Table, &r.sources
	if ledger.Used() == 0 || r.needs.Items {
		return nil
	}
	s.tables = append(s.tables, table.Name)
	var found []source
	switch {
	case table.Sources != "":
		if err := json.Unmarshal([]byte(table.Sources), &found); err != nil {
			return fmt.Errorf("%s: its list of sources is damaged: %w", message.Printable(table.Name), err)
		}
	case table.Content != nil:
		keys := map[string]string{"columns": hashText(l.voteHeaders()...)}
		found = []source{{Keys: keys, content: table.Content}}
	default:
		s.unknown = true
	}

	var filters []string
	if ledger.Filtered > 0 {
		filters = r.filterHashes()
	}
	if ledger.SkippedRows() > ledger.Skipped[causeSelfVote] && r.options.SkipBadRows {
		filters = append(filters, hashText("bad rows"))
	}
	for _, one := range found {
		keys := map[string]string{}
		for name, value := range table.Keys {
			keys[hashText(name)] = hashText(value)
		}
		maps.Copy(keys, one.Keys)
		one.table, one.Keys, one.Filters = len(s.tables)-1, keys, message.SortedSet(one.Filters, filters)
		s.all = append(s.all, &one)
	}
	return nil
}

// voteHeaders returns the columns that say who met and who won. One log may hold the verdicts of several judges.
func (l *Layout) voteHeaders() (headers []string) {
	for _, c := range []Column{l.A, l.B, l.outcome} {
		if c != Absent {
			headers = append(headers, l.Header(c))
		}
	}
	return headers
}

func (r *Reader) filterHashes() (hashes []string) {
	o := r.options
	for kind, filters := range map[string][]string{"where": o.Where, "match": o.Match, "exclude": o.Exclude} {
		for _, filter := range filters {
			hashes = append(hashes, hashText(kind, filter))
		}
	}
	if len(o.Ban) > 0 {
		hashes = append(hashes, hashText("ban", strings.Join(VoterIDs(o.Ban), "\n")))
	}
	return hashes
}

// checkCopies refuses two tables that hold the same votes, unless the options say what to do with repeats.
func (r *Reader) checkCopies(ctx context.Context) error {
	s := &r.sources
	bySketch := map[string][]*source{}
	for _, one := range s.all {
		if one.content != nil {
			one.Sketch = fmt.Sprintf("%016x", one.content.Sketch)
		}
		for _, earlier := range bySketch[one.Sketch] {
			if r.options.Unique != "" || earlier.table == one.table || !earlier.mayOverlap(one) {
				continue
			}
			if err := cmp.Or(earlier.findDigest(ctx), one.findDigest(ctx)); err != nil {
				return err
			}
			if earlier.Digest == one.Digest {
				return s.copyError(ctx, earlier.table, one.table)
			}
		}
		bySketch[one.Sketch] = append(bySketch[one.Sketch], one)
	}
	return nil
}

func (s *source) findDigest(ctx context.Context) (err error) {
	if s.Digest == "" && s.content != nil {
		s.Digest, err = s.content.Digest(ctx)
	}
	return err
}

// mayOverlap reports whether two readings of the same bytes would surely share votes: no key tells them apart,
// and one has all the filters of the other.
func (s *source) mayOverlap(other *source) bool {
	for name, value := range s.Keys {
		if theirs, ok := other.Keys[name]; ok && theirs != value {
			return false
		}
	}
	all := message.SortedSet(s.Filters, other.Filters)
	return len(all) == max(len(s.Filters), len(other.Filters))
}

// copyError describes two tables that share a source, and finds out whether one of them holds all that was read.
func (s *sources) copyError(ctx context.Context, first, second int) error {
	for _, one := range s.all {
		if err := one.findDigest(ctx); err != nil {
			return err
		}
	}
	if !s.holdsAll(first) && s.holdsAll(second) {
		first, second = second, first
	}
	return &types.CopyError{Original: s.tables[first], Copy: s.tables[second], Retry: s.holdsAll(first)}
}

// holdsAll reports whether a table is counts that remember every source of the other tables.
func (s *sources) holdsAll(table int) bool {
	held := map[string][]*source{}
	for _, one := range s.all {
		if one.table == table && one.content == nil {
			held[one.Digest] = append(held[one.Digest], one)
		}
	}
	for _, one := range s.all {
		isSame := func(other *source) bool { return one.mayOverlap(other) && slices.Equal(one.Filters, other.Filters) }
		if !slices.ContainsFunc(held[one.Digest], isSame) {
			return false
		}
	}
	return !s.unknown
}

// saved returns the sources as counts remember them: a sorted list in JSON, or "" if there are none.
func (s *sources) saved(ctx context.Context) (string, error) {
	var list []string
	for _, one := range s.all {
		if err := one.findDigest(ctx); err != nil {
			return "", err
		}
		text, err := json.Marshal(one)
		if err != nil {
			return "", err
		}
		list = append(list, string(text))
	}
	if len(list) == 0 {
		return "", nil
	}
	return "[" + strings.Join(message.SortedSet(list), ",") + "]", nil
}
