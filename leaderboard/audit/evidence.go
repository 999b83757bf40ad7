package audit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
)

// The edge of honest voting, against which each test bets.
const (
	minSkill    = 0.75 // the share of the crowd's discernment that an honest voter has at least
	maxTaste    = 0.5  // how far they may favour a model, in log-odds: 87 points
	maxLean     = 1.0  // and a side: 174 points
	honestTies  = 0.75 // they may call this share of ties, whatever the others do
	habitChance = 0.98 // how often a voter with a bad habit follows it
)

// The tests, as indices into [testResults.logs].
const (
	randomTest = iota
	contrarianTest
	sideTest
	tieTest
	modelTest
	tests
)

var reasons = [tests]Reason{ReasonRandom, ReasonContrarian, ReasonSide, ReasonTie, ReasonModel}

// testResults is what the tests found against one voter.
type testResults struct {
	logs [tests]float64 // of each likelihood ratio

	sides     logEvidence // up is side A
	model     int16       // the one that adds most to the model test
	direction Direction
}

// logMean returns the logarithm of the tests' mean, which is an e-value as each of them is.
func (r *testResults) logMean() float64 { return floats.LogSumExp(r.logs[:]) - math.Log(tests) }

// logEvidence holds two log likelihood ratios: that someone nearly always picks a thing, and its opponent.
type logEvidence struct{ up, down float64 }

// voteEvidence returns the evidence of one outright vote about side A, whose lead on the held-out board is gap.
// An honest voter picks a side with a chance of at most σ(max(gap, 0.75·gap) + slack).
func voteEvidence(result int8, gap, slack float64) logEvidence {
	honest := func(gap float64) float64 { return estimate.Logistic(max(gap, minSkill*gap) + slack) }
	return logEvidence{logHabit(result == won, honest(gap)), logHabit(result == lost, honest(-gap))}
}

// logHabit returns ln(0.98/q) if a voter followed a habit and ln(0.02/(1 − q)) if not, for the honest chance q.
func logHabit(followed bool, honest float64) float64 {
	honest = min(honest, habitChance)
	if followed {
		return math.Log(habitChance / honest)
	}
	return math.Log((1 - habitChance) / (1 - honest))
}

func (e *logEvidence) add(other logEvidence, times float64) {
	e.up += times * other.up
	e.down += times * other.down
}

func (e logEvidence) reversed() logEvidence { return logEvidence{e.down, e.up} }

func (e logEvidence) logMean() float64 { return logAddExp(e.up, e.down) - math.Ln2 }

func (e logEvidence) direction() Direction {
	if e.up >= e.down {
		return Up
	}
	return Down
}

func logAddExp(x, y float64) float64 { return max(x, y) + math.Log1p(math.Exp(-math.Abs(x-y))) }

// logLogistic returns ln σ(gap).
func logLogistic(gap float64) float64 { return -logAddExp(0, -gap) }

// addEvidence sums the evidence that the loaded voter pushes each model.
func (r *voterRecords) addEvidence(v *voter, strengths []float64) {
	for _, vote := range v.votes {
		if vote.result != tied {
			e := voteEvidence(vote.result, strengths[vote.a]-strengths[vote.b], maxTaste)
			r.byModel[vote.a].evidence.add(e, float64(vote.count))
			r.byModel[vote.b].evidence.add(e.reversed(), float64(vote.count))
		}
	}
}

// test runs the likelihood-ratio tests on one voter, against held-out strengths and the board's share of ties.
// With c the held-out lead of the model that was chosen, the products over the outright votes are
//
//	random = Π ½ / σ(0.75·c)        contrarian = Π σ(−c) / σ(0.75·c)
//
// Side and model are those of [voteEvidence]. Tie is that of [logHabit], with q = max(0.75, (1 + tieShare)/2).
func (r *voterRecords) test(v *voter, strengths []float64, tieShare float64) testResults {
	var found testResults
	var ties float64
	for _, vote := range v.votes {
		count := float64(vote.count)
		if vote.result == tied {
			ties += count
			continue
		}
		gap := strengths[vote.a] - strengths[vote.b]
		chosen := float64(vote.result) * gap
		honest := logLogistic(minSkill * chosen)
		found.logs[randomTest] += count * (-math.Ln2 - honest)
		found.logs[contrarianTest] += count * (logLogistic(-chosen) - honest)
		found.sides.add(voteEvidence(vote.result, gap, maxLean), count)
	}
	found.logs[sideTest] = found.sides.logMean()
	tieChance := max(honestTies, (1+tieShare)/2)
	found.logs[tieTest] = ties*logHabit(true, tieChance) + (float64(v.size)-ties)*logHabit(false, tieChance)

	r.load(v)
	r.addEvidence(v, strengths)
	r.testModels(&found, v.size)
	if r.hasOwnTastes() {
		found.logs[randomTest] = math.Inf(-1)
	}
	return found
}

// testModels averages the evidence about the models, each by its share of the voter's votes.
func (r *voterRecords) testModels(found *testResults, votes int64) {
	total, largest := math.Inf(-1), math.Inf(-1)
	for _, model := range r.met {
		record := &r.byModel[model]
		term := record.evidence.logMean() + math.Log(float64(record.votes)/float64(2*votes))
		total = logAddExp(total, term)
		// In votes on one pair, pushing one model up is pushing the other down.
		if term > largest || term == largest && record.evidence.direction() == Up {
			largest, found.model, found.direction = term, model, record.evidence.direction()
		}
	}
	found.logs[modelTest] = total
}

// hasOwnTastes reports whether the loaded voter tells models apart, though perhaps not as the others do.
// It is Pearson's χ² test over the M models: Σ (wins − losses)² / (wins + losses) > M + 3·√(2M).
func (r *voterRecords) hasOwnTastes() bool {
	var sum, models float64
	for _, model := range r.met {
		if wins, losses := float64(r.byModel[model].wins), float64(r.byModel[model].losses); wins+losses > 0 {
			sum += (wins - losses) * (wins - losses) / (wins + losses)
			models++
		}
	}
	return sum > models+3*math.Sqrt(2*models)
}
