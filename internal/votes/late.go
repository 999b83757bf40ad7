package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// vacancy is a role for which the header has none of the usual names.
type vacancy struct {
	role    string
	headers []string
}

// checkLateColumns refuses a key of JSON that would have had a role, had the first records shown it.
func (l *Layout) checkLateColumns() error {
	if l.Table.LateColumns == nil {
		return nil
	}
	for _, key := range l.Table.LateColumns() {
		isKey := func(want rows.Want) bool { return isAmong(want.Name, []string{key}) }
		for _, v := range l.vacancies {
			if isAmong(key, v.headers) && !l.Roles.IsOff(v.role) && !slices.ContainsFunc(l.wants, isKey) {
				return option.Errorf("%[1]s: the key %[2]s is in none of the first records, so it was not detected; "+
					"read it with {Columns %[3]s=%[4]s}, or leave it unread with {Columns %[3]s=}",
					l.tableName, message.Quote(key), v.role, message.Printable(key))
			}
		}
	}
	return nil
}
