package cli

import (
	"fmt"
	"regexp"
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
