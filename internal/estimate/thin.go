package estimate

// The rules for thin data, which every command shares.
const (
	// FewOutcomes is how many wins, and how many losses, a record needs to go without a prior.
	FewOutcomes = 10
	// AutoWeight is the prior for a thinner record: so many virtual wins, and as many virtual losses.
	AutoWeight = 0.5
	// ProvisionalVotes is how many votes a model needs on a board for its rating not to be provisional.
	ProvisionalVotes = 30

	// FewClusters is how many clusters an interval needs. With fewer it tends to be too narrow.
	FewClusters = 30
	// FewClustersForModel is how many clusters a model's votes must span. With fewer, the fit leaves little
	// difference between them to measure, and a sandwich interval shrinks towards nothing.
	FewClustersForModel = 5
)
