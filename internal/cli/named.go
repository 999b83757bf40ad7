package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// named is an operand of the form [NAME=]FILE.
type named struct{ name, path string }

// nameOperands gives each operand a name of its own, which is its file's base name unless it has one.
// A result holds no path, so files of one name are told apart by a number.
func (s *session) nameOperands(operands []string) ([]named, error) {
	all, taken := make([]named, len(operands)), map[string]bool{}
	for i, operand := range operands {
		all[i].path = operand
		if name, path, ok := strings.Cut(operand, "="); ok && !strings.ContainsAny(name, `#\`) && !isPath(operand) {
			name = cell.Clean(name)
			if name == "" || path == "" || taken[name] {
				return nil, usage.Errorf("%s: write NAME=FILE, with another name for each file", message.Quote(operand))
			}
			all[i], taken[name] = named{name, path}, true
		}
	}
	for i := range all {
		if all[i].name != "" {
			continue
		}
		base := baseName(all[i].path)
		all[i].name = base
		for n := 2; taken[all[i].name]; n++ {
			all[i].name = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[all[i].name] = true
		if all[i].name != base {
			s.note(all[i].path + " is called " + message.Quote(all[i].name) + "; write NAME=FILE to name it yourself")
		}
	}
	return all, nil
}

// isPath reports whether an operand names files as it stands, as day=1/votes.csv may.
func isPath(operand string) bool {
	file, _ := cutSlice(operand)
	matches, _ := filepath.Glob(file) // a bad pattern matches nothing
	return len(matches) > 0 || exists(file)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// cutSlice parts FILE#DIM=VALUE. The file's name may hold # too, as may the value: language=C#.
func cutSlice(operand string) (file, slice string) {
	if exists(operand) {
		return operand, ""
	}
	for i, r := range operand {
		if r != '#' || operand[:i] != "-" && !exists(operand[:i]) {
			continue
		}
		sheet, rest, _ := strings.Cut(operand[i+1:], "#")
		if strings.EqualFold(filepath.Ext(operand[:i]), ".xlsx") && !strings.Contains(sheet, "=") {
			return operand[:i+1] + sheet, rest
		}
		return operand[:i], operand[i+1:]
	}
	return operand, ""
}

// extensions matches a file's name, and captures what stands before its format and its compression.
var extensions = regexp.MustCompile(
	`(?is)^(.+?)(\.(csv|tsv|txt|json|jsonl|ndjson|parquet|arrow|feather|xlsx))?(\.(gz|zst))?$`)

// baseName returns the name of a file without its folders and extensions, but with its sheet or slice.
func baseName(operand string) string {
	file, slice := cutSlice(operand)
	name := filepath.Base(file)
	if file == "-" {
		name = "stdin"
	}
	name = extensions.ReplaceAllString(name, "$1")
	if slice != "" {
		name += "#" + slice
	}
	return cell.Clean(name)
}
