package votefile

import (
	"net/url"
	"path/filepath"
	"strings"
)

// nullPartition is how Hive and Spark name the folder of rows that have no value.
const nullPartition = "__HIVE_DEFAULT_PARTITION__"

// partitions returns the columns that folders named COLUMN=VALUE give a file, as Spark's partitionBy and
// pyarrow's datasets write them. Only the folders below the given one count, or those that a glob matched:
// the rest of a path says where the votes are kept, not what they are.
func partitions(given, file string) map[string]string {
	above := filepath.Clean(given)
	for above != filepath.Dir(above) && !strings.HasPrefix(filepath.Clean(file)+string(filepath.Separator), above+string(filepath.Separator)) {
		above = filepath.Dir(above)
	}
	below, err := filepath.Rel(above, file)
	if err != nil {
		return nil
	}
	columns := map[string]string{}
	for folder := range strings.SplitSeq(filepath.Dir(below), string(filepath.Separator)) {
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
