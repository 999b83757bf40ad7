package audit

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/btrank/btrank/internal/format/charset"
	"github.com/btrank/btrank/internal/votes"
)

var (
	// An id may stand in braces too, but then no quote follows the brace.
	startsAsJSON = regexp.MustCompile(`^\s*\{\s*"`)
	// A JSON list, or the audit's own CSV, would be read as ids that nobody has.
	startsAsTable = regexp.MustCompile(`^\s*\[\s*("|-?\d+\s*,|-?\d+\s*\]\s*$)|^finding,`)

	errNotABan = errors.New("this is not a list of voters; give a text file with one id on each line, " +
		"or an audit that was saved as JSON")
)

// ReadBan reads a list of voters for [leaderboard.ReadOptions.Ban]. It is either text with one id on each
// line, or a saved audit, which lists those of [Result.Flagged].
func ReadBan(r io.Reader) ([]string, error) { return ReadBanIn(r, "") }

// ReadBanIn is [ReadBan] for text in an encoding, named as in votefile.Options.
func ReadBanIn(r io.Reader, encoding string) ([]string, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	if startsAsJSON.Match(data) {
		encoding = ""
	}
	text, err := charset.NewReader(data, bytes.NewReader(data), encoding)
	if err != nil {
		return nil, err
	}
	data, err = io.ReadAll(text)
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
	case err != nil:
		return nil, err
	case startsAsJSON.Match(data):
		result, err := ReadResult(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return result.Flagged(), nil
	case startsAsTable.Match(data), bytes.IndexByte(data, 0) >= 0:
		return nil, errNotABan
	}
	var voters []string
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if err := charset.Check(line); err != nil {
			return nil, err
		}
		voters = append(voters, unquoted(strings.TrimSpace(line)))
	}
	return votes.VoterIDs(voters), nil
}

// unquoted takes off the quotes that a spreadsheet, or R, puts round a cell.
func unquoted(line string) string {
	if len(line) < 2 || line[0] != '"' || line[len(line)-1] != '"' {
		return line
	}
	return strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
}
