package votefile

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
)

// nullPartition is how Hive and Spark name the folder of rows that have no value.
const nullPartition = "__HIVE_DEFAULT_PARTITION__"

const separator = string(filepath.Separator)

// partitions returns the columns that folders named COLUMN=VALUE give a file, as Spark's partitionBy and
// pyarrow's datasets write them. Only the folders below the given one count, or those that a glob matched:
// the rest of a path says where the votes are kept, not what they are.
func partitions(given, file string) map[string]string {
	above := filepath.Clean(given)
	for above != filepath.Dir(above) && !strings.HasPrefix(filepath.Clean(file)+separator, above+separator) {
		above = filepath.Dir(above)
	}
	below, err := filepath.Rel(above, file)
	if err != nil {
		return nil
	}
	return folderColumns(below)
}

// addTellingPartitions also counts a folder that was given, if every file has one of that name and their values
// differ. A shell turns out/* into such paths.
func addTellingPartitions(entries []entry) {
	if len(entries) < 2 {
		return
	}
	for name := range folderColumns(entries[0].path) {
		var values []string
		for _, e := range entries {
			if value, ok := folderColumns(e.path)[name]; ok && e.partitions != nil {
				values = append(values, value)
			}
		}
		if len(values) == len(entries) && slices.Min(values) != slices.Max(values) {
			for i, value := range values {
				entries[i].partitions[name] = value
			}
		}
	}
}

func folderColumns(file string) map[string]string {
	columns := map[string]string{}
	for folder := range strings.SplitSeq(filepath.Dir(file), separator) {
		if name, value, ok := strings.Cut(folder, "="); ok && name != "" {
			columns[unescape(name)] = strings.TrimSuffix(unescape(value), nullPartition)
		}
	}
	return columns
}

func unescape(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}
