package view

// Guide is what the page needs, beyond tables, to lead a reader through a whole [Document].
type Guide struct {
	// Profiles is set if the sections score the same names, so that each name gets a view of its own,
	// and any two can be compared.
	Profiles bool `json:"profiles,omitempty"`
	// PairNote says how to read the comparison of two names.
	PairNote string `json:"pairNote,omitempty"`
	// StandoutNote says what a standout is. It is empty if none were looked for.
	StandoutNote string `json:"standoutNote,omitempty"`
	// Terms explains words that warnings use.
	Terms []Fact `json:"terms,omitempty"`
}

// SectionGuide is the same for one [Section].
type SectionGuide struct {
	Size  int64  `json:"size,omitempty"`  // how many units the scores rest on
	Unit  string `json:"unit,omitempty"`  // such as "vote"
	About string `json:"about,omitempty"` // what kind of slice this is, where a reader would not know

	Badges   map[string]Badge `json:"badges,omitempty"`   // by name
	Unlisted []string         `json:"unlisted,omitempty"` // the names that have too few units to get a row
	// NoVerdict says why some pair of names that compare has no verdict, and how to get one.
	NoVerdict string `json:"noVerdict,omitempty"`
}

// Badge is a word that stands beside a name.
type Badge string

// The badges. A standout is stronger or weaker on a slice than it is overall.
const (
	Baseline Badge = "baseline"
	Stronger Badge = "stronger here"
	Weaker   Badge = "weaker here"
)
