package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cli/outfile"
	"github.com/btrank/btrank/internal/format/jsonscan"
	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func (s *session) declareForce(flags *flagSet) {
	flags.group(writingFlags).BoolVar(&s.force, "force", false, "let -o replace a file of other votes or counts")
}

// spareVotes is the rule for the files that a run does not read: a draft replaces none that may hold votes or counts.
func (s *session) spareVotes(d *destination, draft *outfile.Draft) error {
	if s.force || d.addedTo || !mayHoldVotes(d.Path) || draft.ChangesNothing() {
		return nil
	}
	return usage.Errorf("-o %s would replace a file that may hold votes or counts; "+
		"choose another path, or replace it with --force", d.Path)
}

// mayHoldVotes reports whether a file holds data other than a result. It does not ask whether the data can be ranked
// as it stands, since votes may need options, another tool or a later version to be read.
func mayHoldVotes(path string) bool {
	head, err := readHead(path)
	switch {
	case err != nil:
		return !errors.Is(err, os.ErrNotExist)
	case len(bytes.TrimSpace(head)) == 0:
		return false
	case savedResult.Match(head):
		return savedTally.Match(head)
	}

	isDelimited := !bytes.ContainsRune(head, 0) && !jsonscan.Recognizes(head)
	isNamedAsData := slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
	holds := !isDelimited || isNamedAsData // this stands if the file cannot be opened
	ctx := context.Background()
	source := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}.Open(path)
	_ = rows.Each(ctx, source, rows.Hint{IsHeader: votes.Roles{}.IsHeader}, func(table *rows.Table) error {
		switch {
		case tidyResult.MatchString(strings.Join(table.Columns, ",")):
			holds = false
		case isDelimited && isNamedAsData:
			holds = bytes.ContainsAny(bytes.TrimSpace(head), "\r\n,;\t")
		case isDelimited:
			holds = isGrid(ctx, table)
		}
		return nil
	})
	return holds
}

var (
	savedResult = regexp.MustCompile(`^\s*\{\s*"schema"\s*:\s*"btrank\.`)
	savedTally  = regexp.MustCompile(`"btrank\.tally/`)

	// tidyResult matches the header of each kind of result as CSV or Parquet.
	// That of drawn pairs must match whole: with one more column they may have been judged.
	tidyResult = regexp.MustCompile(`^(dimension,value,(rank|baseline|reference),|left,right,shared,spearman,|` +
		`finding,model,opponent,|verdict,leader,model,|a,b,p$)`)
)

// readHead returns the first bytes of a file, without a byte-order mark.
func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	head, err := io.ReadAll(io.LimitReader(file, 4096))
	return jsondoc.Unmarked(head), err
}

// isGrid tells delimited data from prose and drawn tables, where a comma falls now and then.
func isGrid(ctx context.Context, table *rows.Table) bool {
	columns := table.Columns
	isMarkdown := len(columns) > 0 && columns[0] == "" && columns[len(columns)-1] == ""
	switch {
	case len(columns) < 2 || isMarkdown:
		return false
	case votes.Roles{}.IsHeader(columns):
		return true
	case len(table.Notes) > 0: // it has lines above the header
		return false
	}
	errEnough := errors.New("the first batch is enough")
	_, err := rows.Walk(ctx, table, []rows.Want{{Name: columns[0], ID: true}}, rows.Rules{},
		func(rows.Row) error { return errEnough })
	return errors.Is(err, errEnough)
}
