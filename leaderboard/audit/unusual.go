package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/parallel"
)

const (
	// MinVotes is how many votes a voter needs to be tested alone.
	MinVotes = 10
	// falseDiscoveries is the share of the flagged that may be honest voters, on average.
	falseDiscoveries = 0.05
)

// screening is the testing of one crowd. Voters are indices into it.
type screening struct {
	*crowd
	boards    heldOut
	tieShare  float64
	testSides bool
	flagged   []bool // by voter: unusual, or in a ring
}

// finding is the evidence against one voter.
type finding struct {
	voter   int
	logMean float64
	testResults
}

// findUnusual tests each voter with enough votes. It returns the unusual, the strongest evidence first.
func (s *screening) findUnusual(ctx context.Context, workers int) (unusual []finding, tested int, err error) {
	var findings []finding
	for i, v := range s.voters {
		if v.size >= MinVotes && v.name != "" {
			findings = append(findings, finding{voter: i})
		}
	}
	err = parallel.PerWorker(ctx, len(findings), workers, func() func(int) error {
		records := newVoterRecords(s.models)
		return func(i int) error {
			s.test(&findings[i], records)
			return nil
		}
	})
	if err != nil {
		return nil, 0, err
	}
	unusual = discoveries(findings)
	for _, f := range unusual {
		s.flagged[f.voter] = true
	}
	return unusual, len(findings), nil
}

func (s *screening) test(f *finding, records *voterRecords) {
	f.testResults = records.test(&s.voters[f.voter], s.boards.of(f.voter), s.tieShare)
	if !s.testSides {
		f.logs[sideTest] = math.Inf(-1)
	}
	f.logMean = f.testResults.logMean()
}

// discoveries applies the e-BH rule (Benjamini–Hochberg for e-values): of V findings it keeps the k strongest,
// for the largest k at which the weakest of them is at least V / (falseDiscoveries × k).
func discoveries(findings []finding) []finding {
	tested := float64(len(findings))
	strong := slices.DeleteFunc(findings, func(f finding) bool { return f.logMean < -math.Log(falseDiscoveries) })
	slices.SortStableFunc(strong, func(x, y finding) int { return cmp.Compare(y.logMean, x.logMean) })
	k := len(strong)
	for k > 0 && strong[k-1].logMean < math.Log(tested/(falseDiscoveries*float64(k))) {
		k--
	}
	return strong[:k]
}

// sidesAreEven reports whether the average voter leans to a side no more than an honest one may.
// They do lean more where a table puts the winner first, and a test of sides would then flag them all.
func (c *crowd) sidesAreEven() bool {
	var lean, voters float64
	for _, v := range c.voters {
		var sides choices
		for _, vote := range v.votes {
			sides.addVote(vote.result, vote.count)
		}
		if sides.of > 0 {
			lean += float64(sides.times)/float64(sides.of) - 0.5
			voters++
		}
	}
	return math.Abs(lean) <= voters*(estimate.Logistic(maxLean)-0.5)
}
