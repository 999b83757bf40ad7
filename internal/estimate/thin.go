package estimate

// The rules for thin data, which every command shares.
const (
	// FewOutcomes is how many wins, and how many losses, a record needs to go without a prior.
	FewOutcomes = 10
	// AutoWeight is the prior for a thinner record: so many virtual wins, and as many virtual losses.
	AutoWeight = 0.5
	// ProvisionalVotes is how many votes a model needs on a board for its rating not to be provisional.
	ProvisionalVotes = 30

	// FewClusters is how many prompts it takes to resample them. With fewer an interval tends to be too narrow.
	FewClusters = 30
)
