package cell

import "strings"

// nobodies are what pandas and web forms write for a missing id, beside the texts of [IsMissing].
var nobodies = map[string]bool{"<na>": true, "anonymous": true, "anon": true, "unknown": true, "guest": true}

// IsNobody reports whether the id of a prompt or a voter says that there is none.
func IsNobody(id []byte) bool {
	if last := len(id) - 1; last >= len("anonymous") || last >= 0 && id[last] <= '9' {
		return false // as nearly every real id is told at once
	}
	text := strings.ToLower(string(id))
	return IsMissing(text) || nobodies[text]
}
