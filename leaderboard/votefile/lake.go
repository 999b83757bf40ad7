package votefile

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// checkEnclosing refuses a file that is one part of a table which cannot be read by its files. The sign of
// that is in the table's top folder, which a partition or a glob does not reach.
func (l *lister) checkEnclosing(file string) error {
	name, folder := filepath.Base(file), filepath.Dir(file)
	isPart := filepath.Ext(name) == ".parquet" || strings.HasPrefix(name, "part-")
	if !isPart || l.checked[folder] {
		return nil
	}
	l.checked[folder] = true
	folder, err := filepath.Abs(folder)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if err != nil {
		return cannotOpen(file, err)
	}
	for ; folder != filepath.Dir(folder) && isInsideTable(filepath.Base(folder)); folder = filepath.Dir(folder) {
		if err := checkTable(folder); err != nil {
			return err
		}
	}
	return checkTable(folder)
}

// isInsideTable recognizes the folders that stand between a table's top and its files: partitions,
// Delta's changes and its random prefixes of two characters, and Iceberg's data.
func isInsideTable(name string) bool {
	return strings.Contains(name, "=") || name == "_change_data" || len(name) == 2 || name == "data"
}

// checkTable refuses the folder of a table whose files do not hold just its rows.
func checkTable(folder string) error {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	var kind string
	switch {
	case has("_delta_log"):
		kind = "a Delta"
	case has(".hoodie"), has(".hoodie_partition_metadata"):
		kind = "a Hudi"
	case hasIcebergMetadata(folder):
		kind = "an Iceberg"
	case has("_temporary"):
		return fmt.Errorf("%s: the job that writes this folder has not finished; wait for it, or run it again",
			message.Printable(filepath.Join(folder, "_temporary")))
	default:
		return nil
	}
	return fmt.Errorf("%s is %s table, whose files include rows that were deleted; export it as plain Parquet",
		message.Printable(folder), kind)
}

func hasIcebergMetadata(folder string) bool {
	files, _ := os.ReadDir(filepath.Join(folder, "metadata")) // most folders have none
	return slices.ContainsFunc(files, func(f os.DirEntry) bool { return strings.HasSuffix(f.Name(), ".metadata.json") })
}
