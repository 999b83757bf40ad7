package bootstrap

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"

	"github.com/btrank/btrank/bootstrap/internal/alias"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/parallel"
)

// Zero means the default in [Options], so these stand for a real zero.
const (
	NoResamples = -1 // as Resamples: none, and so no intervals
	ZeroSeed    = -1 // as Seed: the seed 0
)

const (
	defaultResamples = 100
	defaultLevel     = 0.95
	defaultSeed      = 1
)

// Options say how to resample. The zero value is 100 resamples for 95% intervals, on all cores.
type Options struct {
	// Resamples is how many to draw. 0 means 100, or 2/(1-Level) - 1 where that is more.
	// Fewer than that cannot reach the ends of the interval, and are an error.
	Resamples int
	// Level is the share of the time that an interval should hold the truth. 0 means 0.95.
	Level float64
	// Seed picks the resamples. 0 means 1.
	Seed int64
	// Workers is the most goroutines to run at once. 0 means one for each core.
	Workers int
}

// Plan is [Options] once checked, with every default filled in. Here zero means zero.
type Plan struct {
	Resamples int
	Level     float64
	Seed      int64
	Workers   int
}

// NewPlan checks options and fills in their defaults.
func NewPlan(options Options) (Plan, error) {
	plan := Plan{
		Resamples: max(options.Resamples, 0),
		Level:     cmp.Or(options.Level, defaultLevel),
		Seed:      max(cmp.Or(options.Seed, defaultSeed), 0),
		Workers:   cmp.Or(options.Workers, runtime.GOMAXPROCS(0)),
	}
	switch {
	case !(plan.Level > 0 && plan.Level < 1):
		return Plan{}, usage.Errorf("{Level} is %v; it must lie between 0 and 1, as 0.95 does", plan.Level)
	case options.Resamples < NoResamples:
		return Plan{}, usage.Errorf("{Resamples} is %d; it cannot be negative", options.Resamples)
	case options.Seed < ZeroSeed:
		return Plan{}, usage.Errorf("{Seed} is %d; it cannot be negative", options.Seed)
	case options.Workers < 0:
		return Plan{}, usage.Errorf("{Workers} is %d; it cannot be negative", options.Workers)
	case options.Resamples == NoResamples:
		return plan, nil
	}

	// The small margin keeps rounding from turning 19 into 20.
	needed := math.Ceil((2/(1-plan.Level) - 1) * (1 - 1e-9))
	if needed > limit.Resamples || plan.Resamples > limit.Resamples {
		err := limit.Errorf("at most %s resamples; lower {Resamples} or {Level}", message.Integer(limit.Resamples))
		return Plan{}, usage.Errorf("%w", err)
	}
	if options.Resamples == 0 {
		plan.Resamples = max(defaultResamples, int(needed))
	}
	if plan.Resamples < int(needed) {
		return Plan{}, usage.Errorf(
			"{Resamples} %d cannot give intervals at level %v; ask for at least %v, or for {NoResamples}",
			plan.Resamples, plan.Level, needed)
	}
	return plan, nil
}

// SeedOption returns the [Options.Seed] that gives the plan's seed. Results record it, so that they can be replayed.
func (p Plan) SeedOption() int64 { return cmp.Or(p.Seed, ZeroSeed) }

// Resampler computes one resample. It should store its result under the resample's number,
// and take all its randomness from rng.
type Resampler func(number int, rng *rand.Rand) error

// Run computes every resample. It calls newResampler on each of its goroutines, so a Resampler
// may keep scratch space. It stops at an error, and returns that of the lowest-numbered resample.
func (p Plan) Run(ctx context.Context, newResampler func() Resampler) error {
	return parallel.PerWorker(ctx, p.Resamples, p.Workers, func() func(int) error {
		var resample Resampler
		if newResampler != nil {
			resample = newResampler()
		}
		if resample == nil {
			return func(int) error { return errors.New("the resampler is nil") }
		}
		source := new(rand.PCG)
		rng := rand.New(source)
		return func(number int) error {
			source.Seed(p.seeds(number))
			return resample(number, rng)
		}
	})
}

// Generator returns the generator that [Plan.Run] gives a resample, for a caller that works on several at once.
func (p Plan) Generator(number int) *rand.Rand { return rand.New(rand.NewPCG(p.seeds(number))) }

// seeds scrambles neighbouring seeds and numbers, so that their streams are unrelated.
func (p Plan) seeds(number int) (uint64, uint64) {
	seed := alias.Stream(p.Seed)
	state := alias.Stream(seed.Next() ^ uint64(number))
	return state.Next(), state.Next()
}
