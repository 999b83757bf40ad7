package bootstrap

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap/internal/alias"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

const (
	// Up to this many observations, drawing them one by one is quicker than building tables.
	fewObservations = 512
	// A Poisson pass aims this many standard deviations under its target, and so overshoots 7% of the time.
	headroom = 1.5
)

// Sampler redraws counts from the multinomial distribution, exactly. It is safe for concurrent use.
//
// Independent Poisson counts, given their sum, are multinomial. So a draw gives each category a Poisson
// count at a rate just under its own, starts again if they overshoot the total, and tops them up
// with single observations. That costs a few nanoseconds for each category, where a chain of binomial
// draws costs hundreds.
type Sampler struct {
	ends  []int64 // running totals of the counts
	total int64

	guide      []int32 // the first category of each equal share of the total
	guideShift uint

	poisson *poissonCategories // nil for few observations
}

// NewSampler returns a sampler of counts, which may be zero but not negative.
func NewSampler(counts []int64) (*Sampler, error) {
	s := &Sampler{ends: make([]int64, len(counts))}
	for i, count := range counts {
		if count < 0 {
			return nil, fmt.Errorf("count %d is %d; a count cannot be negative", i, count)
		}
		if count > limit.Votes-s.total {
			return nil, limit.Errorf("the counts add up to more than %s", message.Integer(int64(limit.Votes)))
		}
		s.total += count
		s.ends[i] = s.total
	}
	if s.total > 0 {
		s.buildGuide()
	}
	if s.total > fewObservations {
		s.poisson = newPoissonCategories(counts, s.rate(s.total))
	}
	return s, nil
}

// Draw returns a resample: new counts with the same total. It reuses the storage of into, which may be nil.
// If rng is nil, it takes its randomness from the top-level functions of math/rand/v2.
func (s *Sampler) Draw(rng *rand.Rand, into []int64) []int64 {
	if s == nil {
		return into[:0]
	}
	into = slices.Grow(into[:0], len(s.ends))[:len(s.ends)]
	seed := rand.Uint64
	if rng != nil {
		seed = rng.Uint64
	}
	random := alias.Stream(seed())

	missing := s.total
	if s.poisson == nil {
		clear(into)
	} else {
		for missing = -1; missing < 0; {
			missing = s.total - s.poisson.draw(&random, into)
		}
	}
	for missing > fewObservations+16*int64(len(into)) {
		missing -= s.addPoisson(&random, into, missing)
	}
	for range missing {
		into[s.category(random.Next())]++
	}
	return into
}

// rate returns the factor on each count that makes Poisson draws add up to just under target.
func (s *Sampler) rate(target int64) float64 {
	return (float64(target) - headroom*math.Sqrt(float64(target))) / float64(s.total)
}

// addPoisson adds at most target observations in one pass, and returns their number.
// Only huge counts leave so many to top up.
func (s *Sampler) addPoisson(random *alias.Stream, into []int64, target int64) int64 {
	rate, extra := s.rate(target), make([]int64, len(into))
	var sum, start int64
	for i, end := range s.ends {
		extra[i] = poisson(random, rate*float64(end-start))
		sum, start = sum+extra[i], end
	}
	if sum > target {
		return 0
	}
	for i, n := range extra {
		into[i] += n
	}
	return sum
}

// observation scales 64 random bits to the number of an observation.
func (s *Sampler) observation(random uint64) int64 {
	scaled, _ := bits.Mul64(random, uint64(s.total))
	return int64(scaled)
}

// category returns the category of a random observation, by inversion with a guide table (the cutpoint method).
func (s *Sampler) category(random uint64) int32 {
	observation, category := s.observation(random), s.guide[random>>s.guideShift]
	for s.ends[category] <= observation {
		category++
	}
	return category
}

func (s *Sampler) buildGuide() {
	// The finer the guide, the more often its first guess is right; a small one can afford to be very fine.
	// A large one need not be, as a draw asks it about only the square root of the total.
	shares := min(int64(len(s.ends)), 64*int64(math.Sqrt(float64(s.total))))
	width := uint(bits.Len(uint(max(int(shares), min(32*len(s.ends), 4000)))))
	s.guide, s.guideShift = make([]int32, 1<<width), 64-width
	var category int32
	for share := range s.guide {
		for first := s.observation(uint64(share) << s.guideShift); s.ends[category] <= first; {
			category++
		}
		s.guide[share] = category
	}
}
