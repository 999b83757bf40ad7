package audit

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
)

// The edge of honest voting, against which each test bets.
const (
	leastSkill = 0.75 // the share of the crowd's discernment that an honest voter has at least
	mostTaste  = 0.5  // how far they may favour a model, in log-odds: 87 points
	mostLean   = 1.0  // and a side: 174 points
	leastTies  = 0.75 // they may call at least this share of ties, whatever the others do
	sure       = 0.98 // how often a voter with a bad habit follows it
)

// The tests, as indices into [evidence.logs].
const (
	randomTest = iota
	contrarianTest
	sideTest
	tieTest
	modelTest
	tests
)

var reasons = [tests]Reason{ReasonRandom, ReasonContrarian, ReasonSide, ReasonTie, ReasonModel}

// evidence is what the tests found against one voter, in natural logarithms.
type evidence struct {
	logs [tests]float64

	sides     push  // up is side A
	model     int16 // the one that adds most to the model test
	direction Direction
}

// logMean returns the logarithm of the tests' mean, which is an e-value as each of them is.
func (e *evidence) logMean() float64 { return floats.LogSumExp(e.logs[:]) - math.Log(tests) }

// push is the log evidence that someone nearly always picks a thing, and that they nearly always pick
// its opponent.
type push struct{ up, down float64 }

// votePush returns the push of one outright vote on side A, whose lead on the held-out board is gap.
// An honest voter may favour either side by slack.
func votePush(result int8, gap, slack float64) push {
	honest := func(gap float64) float64 { return estimate.Logistic(max(gap, leastSkill*gap) + slack) }
	return push{logHabit(result == won, honest(gap)), logHabit(result == lost, honest(-gap))}
}

// logHabit returns the log ratio of the chances that a habit, and honesty, give to what a voter did.
func logHabit(followed bool, honest float64) float64 {
	honest = min(honest, sure)
	if followed {
		return math.Log(sure / honest)
	}
	return math.Log((1 - sure) / (1 - honest))
}

func (p *push) add(other push, times float64) {
	p.up += times * other.up
	p.down += times * other.down
}

func (p push) reversed() push { return push{p.down, p.up} }

func (p push) logMean() float64 { return logAdd(p.up, p.down) - math.Ln2 }

func (p push) direction() Direction {
	if p.up >= p.down {
		return Up
	}
	return Down
}

func logAdd(x, y float64) float64 { return max(x, y) + math.Log1p(math.Exp(-math.Abs(x-y))) }

// logChance returns ln σ(gap).
func logChance(gap float64) float64 { return -logAdd(0, -gap) }

// addPushes sums the loaded voter's push on each model.
func (d *dealings) addPushes(v *voter, strengths []float64) {
	for _, vote := range v.votes {
		if vote.result != tied {
			p := votePush(vote.result, strengths[vote.a]-strengths[vote.b], mostTaste)
			d.with[vote.a].push.add(p, float64(vote.count))
			d.with[vote.b].push.add(p.reversed(), float64(vote.count))
		}
	}
}

// weigh runs the tests on one voter, against held-out strengths and the board's share of ties.
func (d *dealings) weigh(v *voter, strengths []float64, tieShare float64) evidence {
	var e evidence
	var ties float64
	for _, vote := range v.votes {
		count := float64(vote.count)
		if vote.result == tied {
			ties += count
			continue
		}
		gap := strengths[vote.a] - strengths[vote.b]
		chosen := float64(vote.result) * gap
		honest := logChance(leastSkill * chosen)
		e.logs[randomTest] += count * (-math.Ln2 - honest)
		e.logs[contrarianTest] += count * (logChance(-chosen) - honest)
		e.sides.add(votePush(vote.result, gap, mostLean), count)
	}
	e.logs[sideTest] = e.sides.logMean()
	honestTies := max(leastTies, (1+tieShare)/2)
	e.logs[tieTest] = ties*logHabit(true, honestTies) + (float64(v.size)-ties)*logHabit(false, honestTies)

	d.load(v)
	d.addPushes(v, strengths)
	d.weighModels(&e, v.size)
	if d.hasOwnTastes() {
		e.logs[randomTest] = math.Inf(-1)
	}
	return e
}

// weighModels averages the pushes on the models, each by its share of the voter's votes.
func (d *dealings) weighModels(e *evidence, votes int64) {
	total, largest := math.Inf(-1), math.Inf(-1)
	for _, model := range d.met {
		with := &d.with[model]
		term := with.push.logMean() + math.Log(float64(with.votes)/float64(2*votes))
		total = logAdd(total, term)
		// In votes on one pair, pushing one model up is pushing the other down.
		if term > largest || term == largest && with.push.direction() == Up {
			largest, e.model, e.direction = term, model, with.push.direction()
		}
	}
	e.logs[modelTest] = total
}

// hasOwnTastes reports whether the loaded voter tells models apart, though perhaps not as the others do.
// For a coin the sum is about χ², with a degree of freedom for each model.
func (d *dealings) hasOwnTastes() bool {
	var sum, models float64
	for _, model := range d.met {
		if wins, losses := float64(d.with[model].wins), float64(d.with[model].losses); wins+losses > 0 {
			sum += (wins - losses) * (wins - losses) / (wins + losses)
			models++
		}
	}
	return sum > models+3*math.Sqrt(2*models)
}
