package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cli/postgres"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

// hideURLs puts a stand-in for each PostgreSQL URL among the arguments. Wherever the user has put one,
// no message can then repeat its password.
func (s *session) hideURLs(args []string) []string {
	args = slices.Clone(args)
	s.urls = map[string]string{}
	for i, arg := range args {
		prefix, url := "", arg
		isFlagValue := i > 0 && slices.Contains([]string{"--where", "--labels", "--rename"}, args[i-1])
		if name, value, found := strings.Cut(arg, "="); found && !postgres.IsURL(arg) && !isFlagValue {
			prefix, url = name+"=", value // --join=URL, or JUDGE=URL
		}
		if !postgres.IsURL(url) {
			continue
		}
		standIn := "postgres://…"
		if len(s.urls) > 0 {
			standIn += fmt.Sprint(len(s.urls) + 1)
		}
		s.urls[standIn], args[i] = url, prefix+standIn
	}
	return args
}

// openAll returns the rows of files, and of the table in each database among the operands.
func (in *input) openAll(operands []string) (leaderboard.Source, error) {
	var paths, urls []string
	var sources []leaderboard.Source
	for _, operand := range operands {
		url, isURL := in.urls[operand]
		switch {
		case !isURL:
			paths = append(paths, operand)
		case in.table == "":
			return leaderboard.Source{}, usage.Errorf("name the table of votes in the database with --table")
		case slices.Contains(urls, url):
			return leaderboard.Source{}, usage.Errorf("a database is given twice, which would count its votes twice")
		default:
			urls, sources = append(urls, url), append(sources, spinning(postgres.Source(url, in.table), in.track("counting in the database")))
		}
	}
	if len(urls) == 0 && in.table != "" {
		return leaderboard.Source{}, usage.Errorf("--table needs a database: give a postgres:// URL in place of a file")
	}
	if len(paths) > 0 {
		sources = append(sources, in.open(paths...))
	}
	return leaderboard.Concat(sources...), nil
}
