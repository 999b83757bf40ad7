package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cli/postgres"
)

// urlStart matches a URL that is given for a file, alone or as NAME=URL, and captures its scheme.
var urlStart = regexp.MustCompile(`^(?:[^=#:]*=)?([A-Za-z][A-Za-z0-9+.:-]*)://`)

// refuseURL refuses a URL where a path belongs, before any message can repeat a password or a token in it.
func refuseURL(path string) error {
	if match := urlStart.FindStringSubmatch(path); match != nil && !exists(path) {
		return fmt.Errorf("cannot open %s://…: download it first, or pipe it in and give - as the file", match[1])
	}
	return nil
}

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
