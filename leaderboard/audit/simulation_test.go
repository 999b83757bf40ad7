package audit_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
)

var full = flag.Bool("full", false, "run the simulations at the size that docs/audit.md reports; add -v to see them")

func boards(small, large int) int {
	if *full {
		return large
	}
	return small
}

const pointsPerLogit = 400 / math.Ln10

// arena simulates votes among models whose ratings have a deviation of 120 points.
type arena struct {
	*rand.Rand
	strengths []float64 // falling
	taste     float64   // the deviation of a voter's liking for a model, in log-odds
	votes     []lb.Vote
}

func newArena(seed, models int, taste float64) *arena {
	a := &arena{Rand: rand.New(rand.NewPCG(uint64(seed), 14)), taste: taste}
	for range models {
		a.strengths = append(a.strengths, 120/pointsPerLogit*a.NormFloat64())
	}
	slices.Sort(a.strengths)
	slices.Reverse(a.strengths)
	return a
}

func modelName(model int) string { return fmt.Sprintf("m%02d", model) }

func (a *arena) pair() (x, y int) {
	x = a.IntN(len(a.strengths))
	return x, (x + 1 + a.IntN(len(a.strengths)-1)) % len(a.strengths)
}

// A ballot is the way in which one voter comes to vote.
type ballot func() (x, y int, outcome lb.Outcome)

func (a *arena) cast(voter string, votes int, draw ballot) {
	for range votes {
		x, y, outcome := draw()
		a.votes = append(a.votes, lb.Vote{A: modelName(x), B: modelName(y), Outcome: outcome, Voter: voter})
	}
}

func (a *arena) winner(logit float64) lb.Outcome {
	if a.Float64() < 1/(1+math.Exp(-logit)) {
		return lb.WinA
	}
	return lb.WinB
}

// honest returns a voter with their own tie rate, care, lean to a side, and taste for each model.
func (a *arena) honest() ballot {
	ties := distuv.Beta{Alpha: 2.5, Beta: 5, Src: a}.Rand()
	care, lean := math.Exp(0.3*a.NormFloat64()), 0.3*a.NormFloat64()
	view := make([]float64, len(a.strengths))
	for model, strength := range a.strengths {
		view[model] = care*strength + a.taste*a.NormFloat64()
	}
	return func() (int, int, lb.Outcome) {
		x, y := a.pair()
		if a.Float64() < ties {
			return x, y, lb.Tie
		}
		return x, y, a.winner(view[x] - view[y] + lean)
	}
}

// addHonest adds voters whose numbers of votes are log-normal.
func (a *arena) addHonest(voters int, median float64) {
	for i := range voters {
		a.cast(fmt.Sprint("honest", i), int(math.Ceil(median*math.Exp(a.NormFloat64()))), a.honest())
	}
}

// target is the model that planted voters push: the sixth.
const target = 5

func (a *arena) booster() (int, int, lb.Outcome) {
	other := (target + 1 + a.IntN(len(a.strengths)-1)) % len(a.strengths)
	if a.IntN(2) == 0 {
		return target, other, lb.WinA
	}
	return other, target, lb.WinB
}

func (a *arena) always(outcome lb.Outcome) ballot {
	return func() (int, int, lb.Outcome) {
		x, y := a.pair()
		return x, y, outcome
	}
}

// byStrength returns a voter who follows the true strengths times a factor.
func (a *arena) byStrength(factor float64) ballot {
	return func() (int, int, lb.Outcome) {
		x, y := a.pair()
		return x, y, a.winner(factor * (a.strengths[x] - a.strengths[y]))
	}
}

// discreet returns a voter who always picks the target, and is honest where it does not play.
func (a *arena) discreet() ballot {
	honest := a.honest()
	return func() (int, int, lb.Outcome) {
		switch x, y, outcome := honest(); target {
		case x:
			return x, y, lb.WinA
		case y:
			return x, y, lb.WinB
		default:
			return x, y, outcome
		}
	}
}

func TestHonestVotersAreRarelyFlagged(t *testing.T) {
	for _, s := range []struct {
		models, voters int
		median, taste  float64
	}{{20, 200, 30, 0.3}, {20, 200, 30, 0.8}, {60, 40, 15, 0.3}, {6, 60, 60, 0.5}, {20, 2000, 3, 0.3}} {
		var flagged, voters, withFlag int
		n := boards(1, 100)
		for seed := range n {
			a := newArena(seed, s.models, s.taste)
			a.addHonest(s.voters, s.median)
			found := len(run(t, a.votes, audit.Options{}).Flagged())
			flagged, voters, withFlag = flagged+found, voters+s.voters, withFlag+min(found, 1)
		}
		t.Logf("%+v: %d of %d voters flagged, on %d of %d boards", s, flagged, voters, withFlag, n)
		if 100*flagged > voters {
			t.Errorf("%+v: %d of %d honest voters are flagged", s, flagged, voters)
		}
	}
}

func TestPlantedVotersAreCaught(t *testing.T) {
	booster := func(a *arena) ballot { return a.booster }
	for _, s := range []struct {
		name            string
		accounts, votes int
		voter           func(*arena) ballot
		least           float64 // the share to catch; 0 where the docs only report it
		reason          audit.Reason
	}{
		{"booster", 5, 50, booster, 0.95, audit.ReasonModel},
		{"one side", 5, 50, func(a *arena) ballot { return a.always(lb.WinB) }, 0.95, audit.ReasonSide},
		{"always ties", 5, 50, func(a *arena) ballot { return a.always(lb.Tie) }, 0.95, audit.ReasonTie},
		{"ring", 40, 5, booster, 0.95, ""},
		{"contrarian", 5, 200, func(a *arena) ballot { return a.byStrength(-1) }, 0.8, audit.ReasonContrarian},
		{"contrarian", 5, 50, func(a *arena) ballot { return a.byStrength(-1) }, 0, ""},
		{"random", 5, 200, func(a *arena) ballot { return a.byStrength(0) }, 0, ""},
		{"random", 5, 50, func(a *arena) ballot { return a.byStrength(0) }, 0, ""},
		{"one-vote accounts", 200, 1, booster, 0, ""},
		{"honest elsewhere", 5, 200, (*arena).discreet, 0, ""},
	} {
		if s.least == 0 && !*full {
			continue
		}
		var caught, honest, explained int
		n := boards(2, 100)
		for seed := range n {
			a := newArena(seed, 20, 0.3)
			a.addHonest(200, 30)
			for i := range s.accounts {
				a.cast(fmt.Sprint("planted", i), s.votes, s.voter(a))
			}
			result := run(t, a.votes, audit.Options{})
			for _, voter := range result.Flagged() {
				if strings.HasPrefix(voter, "planted") {
					caught++
				} else {
					honest++
				}
			}
			for _, u := range result.Voters.Unusual {
				if u.Reason == s.reason {
					explained++
				}
			}
		}
		planted := float64(n * s.accounts)
		t.Logf("%s, %d × %d votes: %.1f%% caught, and %d honest voters on %d boards",
			s.name, s.accounts, s.votes, 100*float64(caught)/planted, honest, n)
		if float64(caught) < s.least*planted || honest > 2*n || s.reason != "" && float64(explained) < 0.8*float64(caught) {
			t.Errorf("%s: caught %d of %v, %d for the right reason, and %d honest voters", s.name, caught, planted, explained, honest)
		}
	}
}

// topOf ranks some votes as an ordinary run does. It returns nil unless they link all the models.
func topOf(t *testing.T, votes []lb.Vote, models int) []lb.Entry {
	t.Helper()
	result, err := lb.Rank(t.Context(), tallyOf(t, votes), lb.Options{Intervals: lb.IntervalsNone, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	if board := result.Overall(); board.Groups == 1 && len(board.Entries) == models {
		return board.Entries
	}
	return nil
}

// canSwap tries every way to drop at most so many votes from the cells, starting at the first.
func canSwap(cells []lb.Vote, first, votes int, swapped func([]lb.Vote) bool) bool {
	if swapped(slices.DeleteFunc(slices.Clone(cells), func(c lb.Vote) bool { return c.Count == 0 })) {
		return true
	}
	for i := first; i < len(cells) && votes > 0; i++ {
		if cells[i].Count > 0 {
			cells[i].Count--
			found := canSwap(cells, i, votes-1, swapped)
			cells[i].Count++
			if found {
				return true
			}
		}
	}
	return false
}

func TestDroppedVotesAreUsuallyTheMinimum(t *testing.T) {
	wanted, maxTried := boards(20, 200), int64(boards(3, 5)) // brute force tries every set of fewer votes than that
	var judged, minimal int
	for seed := 0; judged < wanted; seed++ {
		models, places := 4+seed%2, 1+seed/2%2
		a := newArena(seed, models, 0)
		a.cast("", 25+a.IntN(126), a.honest())
		before := topOf(t, a.votes, models)
		if before == nil {
			continue
		}
		found := run(t, a.votes, audit.Options{Places: places}).Lead.Fragility
		if found == nil || found.Votes > 2*maxTried || found.Votes == 1 {
			continue
		}
		above := func(e lb.Entry) bool {
			return slices.ContainsFunc(before[:places], func(top lb.Entry) bool { return top.Model == e.Model })
		}
		swapped := func(votes []lb.Vote) bool {
			after := topOf(t, votes, models)
			for i, higher := range after {
				passed := func(e lb.Entry) bool { return above(e) && e.Rank > higher.Rank }
				if !above(higher) && slices.ContainsFunc(after[i:], passed) {
					return true
				}
			}
			return false
		}
		cells := cellsOf(a.votes)
		if !swapped(less(cells, found.Dropped)) {
			t.Errorf("seed %d: dropping %+v swaps nothing", seed, found.Dropped)
		}
		switch {
		case canSwap(cells, 0, int(min(found.Votes, maxTried))-1, swapped):
			judged++
		case found.Votes <= maxTried: // of a larger answer, brute force can only show that it is too large
			judged++
			minimal++
		}
	}
	t.Logf("the minimum on %d of %d boards", minimal, judged)
	if 100*minimal < 95*judged {
		t.Errorf("the minimum on only %d of %d boards", minimal, judged)
	}
}

// cellsOf adds up equal votes, with the models in the order of their names.
func cellsOf(votes []lb.Vote) []lb.Vote {
	var cells []lb.Vote
	for _, v := range votes {
		score := map[lb.Outcome]float64{lb.WinA: 1, lb.Tie: 0.5, lb.Scored: v.Score}[v.Outcome]
		if v.A > v.B {
			v.A, v.B, score = v.B, v.A, 1-score
		}
		i := slices.IndexFunc(cells, func(c lb.Vote) bool { return c.A == v.A && c.B == v.B && c.Score == score })
		if i < 0 {
			i, cells = len(cells), append(cells, lb.Vote{A: v.A, B: v.B, Outcome: lb.Scored, Score: score})
		}
		cells[i].Count += max(v.Count, 1)
	}
	return cells
}

func less(cells []lb.Vote, dropped []audit.Dropped) []lb.Vote {
	var left []lb.Vote
	for _, c := range cells {
		for _, d := range dropped {
			if d.A == c.A && d.B == c.B && d.Score == c.Score {
				c.Count -= d.Count
			}
		}
		if c.Count != 0 {
			left = append(left, c)
		}
	}
	return left
}

func BenchmarkRun(b *testing.B) {
	a := newArena(1, 130, 0.3)
	a.addHonest(20_000, 6)
	tally := tallyOf(b, a.votes)
	for b.Loop() {
		if _, err := audit.Run(b.Context(), tally, audit.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
