package votefile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// entry is one file or stream to read.
type entry struct {
	name   string // for messages
	path   string
	info   fs.FileInfo
	stream io.Reader // instead of path and info
	sheet  string
	notes  []string
	found  bool // in a folder or by a glob

	partitions map[string]string // the columns that its folders name
}

func (e entry) isRegular() bool { return e.info != nil && e.info.Mode().IsRegular() }

// lister turns paths into entries.
type lister struct {
	ctx     context.Context
	check   func(path string, info fs.FileInfo) error // see [Options.Check]
	entries []entry
	passed  []string // the files that the path in hand has and that are not data
	seen    map[likeness][]entry
	checked map[string]bool // the folders that are known to lie in no table that is refused
}

// likeness is equal for two names of one file, which spares comparing every pair.
type likeness struct {
	size, modified int64
	inode          uint64 // files from one archive often have the same size and time
}

func (o Options) expand(ctx context.Context, paths []string) ([]entry, error) {
	if len(paths) == 0 {
		return nil, usage.Errorf("no file was given")
	}
	l := lister{ctx: ctx, check: o.Check, seen: map[likeness][]entry{}, checked: map[string]bool{}}
	for i, path := range paths {
		var err error
		switch {
		case path == "-" && slices.Index(paths, "-") < i:
			err = usage.Errorf("standard input (-) is given twice")
		case path == "-":
			err = l.addStdin(cmp.Or[io.Reader](o.Stdin, os.Stdin))
		case filepath.Base(path) == "_SUCCESS" && len(paths) > 1: // the shell expanded Spark's folder
		default:
			err = l.addArgument(path)
		}
		if err != nil {
			return nil, err
		}
	}
	addTellingPartitions(l.entries)
	noteCopies(l.entries)
	return l.entries, nil
}

func (l *lister) addStdin(stdin io.Reader) error {
	l.entries = append(l.entries, entry{name: "standard input", stream: stdin})
	if file, ok := stdin.(*os.File); ok && l.check != nil {
		if info, err := file.Stat(); err == nil { // reading it will report any fault
			return l.check("-", info)
		}
	}
	return nil
}

// addArgument adds the entries of one path that was given, and notes what was met on the way to them.
func (l *lister) addArgument(path string) error {
	first := len(l.entries)
	l.passed = nil
	if err := l.addPath(path); err != nil {
		return err
	}
	added := l.entries[first:]
	for i, e := range added {
		if e.sheet == "" {
			added[i].partitions = partitions(path, e.path)
		}
	}
	shown, passed := message.Printable(path), message.List(l.passed)
	switch {
	case len(added) == 0 && len(l.passed) == 0:
		return fmt.Errorf("%s has no votes: it holds no data file", shown)
	case len(added) == 0:
		return fmt.Errorf("%s has no votes: it holds no data file, only %s", shown, passed)
	case len(l.passed) > 0:
		added[0].notes = append(added[0].notes, "in "+shown+", passed over what is empty or not data: "+passed)
	}
	return nil
}

// addPath tries path as a file or folder, then as a sheet of a workbook, and then as a glob.
func (l *lister) addPath(path string) error {
	info, err := os.Stat(path)
	if err == nil {
		return l.add(entry{name: path, path: path, info: info})
	}
	for i := range len(path) - 1 {
		if path[i] == '#' {
			if info, err := os.Stat(path[:i]); err == nil && info.Mode().IsRegular() {
				return l.add(entry{name: path, path: path[:i], info: info, sheet: path[i+1:]})
			}
		}
	}
	if !strings.ContainsAny(path, "*?[") || strings.Contains(path, "://") {
		return cannotOpen(path, err)
	}
	if strings.Contains(path, "**") {
		return usage.Errorf("%s: ** is not supported; give the folder, which is read with all its subfolders",
			message.Printable(path))
	}
	matches, _ := filepath.Glob(path) // a malformed pattern matches nothing
	if len(matches) == 0 {
		return fmt.Errorf("no file matches %s: %w", message.Printable(path), fs.ErrNotExist)
	}
	for _, match := range matches {
		typed := filepath.Ext(path) != "" && filepath.Ext(path) == filepath.Ext(match)
		if !isHiddenFrom(path, match) {
			if err := l.addFound(match, typed); err != nil {
				return err
			}
		}
	}
	return nil
}

// isHiddenFrom reports whether a wildcard matched a leading dot, which it would not in a shell.
func isHiddenFrom(pattern, match string) bool {
	pattern, match = filepath.Clean(pattern), filepath.Clean(match)
	for ; match != filepath.Dir(match); pattern, match = filepath.Dir(pattern), filepath.Dir(match) {
		if strings.HasPrefix(filepath.Base(match), ".") && !strings.HasPrefix(filepath.Base(pattern), ".") {
			return true
		}
	}
	return false
}

// addFound adds what a folder or glob turned up, unless it is known not to be data.
// typed says that the glob asked for the file's extension.
func (l *lister) addFound(path string, typed bool) error {
	name := filepath.Base(path)
	if isBookkeeping(name) {
		return nil
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return cannotOpen(path, err)
	case name == "_delta_log", name == "_temporary":
		return checkTable(filepath.Dir(path))
	case info.IsDir():
	case !info.Mode().IsRegular(), info.Size() == 0, !typed && (isNotData(name) || isDatasetState(path)):
		l.passed = append(l.passed, name)
		return nil
	}
	return l.add(entry{name: path, path: path, info: info, found: true})
}

func (l *lister) add(e entry) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	key := likeness{e.info.Size(), e.info.ModTime().UnixNano(), inode(e.info)}
	for _, other := range l.seen[key] {
		otherSheet := e.sheet != "" && other.sheet != "" && !strings.EqualFold(e.sheet, other.sheet)
		if os.SameFile(e.info, other.info) && !otherSheet {
			also := ""
			if other.name != e.name {
				also = " (also as " + message.Printable(other.name) + ")"
			}
			return fmt.Errorf("%s is given twice%s; the same file must not be counted again",
				message.Printable(e.name), also)
		}
	}
	l.seen[key] = append(l.seen[key], e)
	if l.check != nil {
		if err := l.check(e.path, e.info); err != nil {
			return err
		}
	}
	if !e.info.IsDir() {
		l.entries = append(l.entries, e)
		return l.checkEnclosing(e.path)
	}

	children, err := os.ReadDir(e.path)
	if err != nil {
		return cannotOpen(e.path, err)
	}
	for _, child := range children {
		if !strings.HasPrefix(child.Name(), ".") {
			if err := l.addFound(filepath.Join(e.path, child.Name()), false); err != nil {
				return err
			}
		}
	}
	return nil
}

// isBookkeeping recognizes what Spark, Hadoop, Excel and desktops leave beside the data.
func isBookkeeping(name string) bool {
	names := []string{"_SUCCESS", "_metadata", "_common_metadata", "__MACOSX", "Thumbs.db", "desktop.ini"}
	return slices.Contains(names, name) || strings.HasSuffix(name, ".crc") || strings.HasPrefix(name, "~$") ||
		strings.HasPrefix(name, "_started_") || strings.HasPrefix(name, "_committed_")
}

// isDatasetState recognizes what Hugging Face's save_to_disk keeps beside the rows. A cache is a changed copy of them.
func isDatasetState(path string) bool {
	folder, name := filepath.Split(path)
	if name == "state.json" || strings.HasPrefix(name, "cache-") && filepath.Ext(name) == ".arrow" {
		_, err := os.Stat(filepath.Join(folder, "dataset_info.json"))
		return err == nil
	}
	return name == "dataset_info.json" || name == "dataset_infos.json" || name == "dataset_dict.json"
}

// noteCopies points out files that differ only in the extension of their format, as votes.csv and votes.parquet do.
func noteCopies(entries []entry) {
	formats := strings.Fields(".csv .tsv .json .jsonl .ndjson .xlsx .parquet .arrow .arrows .feather .gz .zst")
	byStem := map[string]string{}
	for i, e := range entries {
		stem := e.path
		for slices.Contains(formats, strings.ToLower(filepath.Ext(stem))) {
			stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		}
		if other, ok := byStem[stem]; ok && other != e.path {
			entries[i].notes = append(entries[i].notes, message.Quote(filepath.Base(other))+
				" is read too; if one is a copy of the other, its votes count twice")
			return
		}
		byStem[stem] = e.path
	}
}

// isNotData lists what to pass over and not what to read, so that a data file with an odd name,
// or in a format that cannot be read, is never left out.
func isNotData(name string) bool {
	const extensions = ".md .rst .pdf .doc .docx .tex .html .htm .png .jpg .jpeg .gif .svg .py .pyc .ipynb .r .go " +
		".sh .sql .yaml .yml .toml .ini .cfg .lock .md5 .sha256"
	const documents = "readme license licence notice copying changelog makefile"
	name = strings.ToLower(name)
	return slices.Contains(strings.Fields(extensions), filepath.Ext(name)) ||
		slices.Contains(strings.Fields(documents), strings.TrimSuffix(name, ".txt"))
}

func cannotOpen(path string, err error) error {
	if scheme, _, isURL := strings.Cut(path, "://"); isURL { // the rest may hold a password or a token
		return fmt.Errorf("cannot open %s://…: download it first, or pipe it in and give - as the file",
			message.Printable(scheme))
	}
	return fmt.Errorf("cannot open %s: %w", message.Printable(path), withoutPath(err))
}

// withoutPath strips an error of its path, which it would print unescaped.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
