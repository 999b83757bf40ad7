package cell

import "bytes"

// nobodies are what R, pandas, spreadsheets, databases and web forms write for a missing id, in lower case.
var nobodies = map[string]bool{
	"": true, "#n/a": true, "<na>": true, "n/a": true, "na": true, "null": true, "nan": true, "nat": true,
	"none": true, `\n`: true, "anonymous": true, "anon": true, "unknown": true, "guest": true,
}

// IsNobody reports whether the id of a prompt or a voter says that there is none.
func IsNobody(id []byte) bool {
	if last := len(id) - 1; last >= len("anonymous") || last >= 0 && id[last] <= '9' {
		return false // as nearly every real id is told at once
	}
	return nobodies[string(bytes.ToLower(id))]
}
