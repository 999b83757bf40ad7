package leaderboard

// Change is a step in one model's rating that chance does not explain. A change in the prompts or the voters
// that the model met looks the same as a change in the model.
type Change struct {
	Model string  `json:"model"`
	Since string  `json:"since"` // the model's first period after the step, as a [Board.Value]
	Gap   float64 `json:"gap"`   // after less before, in points
	Z     float64 `json:"z"`     // in standard errors; above 0 for a rise
	P     float64 `json:"p"`     // adjusted for the number of models and periods tested; at most 0.05
}
