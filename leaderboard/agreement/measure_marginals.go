package agreement

import (
	"math"
	"math/rand/v2"
)

// marginals is all that the scores need of a confusion matrix. The last class stands for invalid answers.
type marginals struct {
	reference, judge, agreed []float64 // by class
}

func newMarginals(classes int) marginals {
	return marginals{make([]float64, classes+1), make([]float64, classes+1), make([]float64, classes+1)}
}

func (m marginals) reset() {
	clear(m.reference)
	clear(m.judge)
	clear(m.agreed)
}

func (m marginals) add(c confusionCell, items float64) {
	m.reference[c.row] += items
	m.judge[c.column] += items
	if c.row == c.column {
		m.agreed[c.row] += items
	}
}

// addVirtual adds pseudo-counts of agreement and of disagreement. Each is exponential with a mean of size items,
// as a weight in the Bayesian bootstrap is, and is spread as the reference's labels are in observed.
// Without them, 20 right of 20 would have an interval of no width.
func (m marginals) addVirtual(rng *rand.Rand, observed marginals, size float64) {
	var items, used float64
	for c, n := range observed.reference {
		items += n
		if n+observed.judge[c] > 0 {
			used++
		}
	}
	right, wrong := size*rng.ExpFloat64()/items, size*rng.ExpFloat64()/items
	for c, n := range observed.reference {
		m.reference[c] += (right + wrong) * n
		m.agreed[c] += right * n
		m.judge[c] += right * n
		if used > 1 && n+observed.judge[c] > 0 {
			m.judge[c] += wrong * (items - n) / (used - 1) // an equal share of each other class's mistakes
		}
	}
	if used == 1 {
		m.judge[len(m.judge)-1] += wrong * items
	}
}

// The scores, in the order in which [marginals.scores] gives them.
const (
	accuracy = iota
	balancedAccuracy
	macroF1
	kappa
	mcc
	scoreCount
)

// scores returns every score, or NaN for one that does not exist. Of n items, the reference gives rₖ the class k,
// the judge jₖ, and both aₖ. The means are over the classes that the reference uses.
//
//	accuracy           Σaₖ / n
//	balanced accuracy  the mean recall, aₖ / rₖ
//	macro F1           the mean of 2aₖ / (rₖ + jₖ)
//	Cohen's kappa      (nΣaₖ − Σrₖjₖ) / (n² − Σrₖjₖ)
//	Matthews' MCC      (nΣaₖ − Σrₖjₖ) / √((n² − Σrₖ²)(n² − Σjₖ²))
func (m marginals) scores() [scoreCount]float64 {
	var items, agreed, classes, recalls, f1s float64
	for c, support := range m.reference {
		items, agreed = items+support, agreed+m.agreed[c]
		if support > 0 {
			classes++
			recalls += m.agreed[c] / support
			f1s += 2 * m.agreed[c] / (support + m.judge[c])
		}
	}
	// Each sum is of terms that are exactly 0 where a rater gives one label only.
	var surplus, unlike, spreadReference, spreadJudge float64
	for c, support := range m.reference {
		surplus += m.agreed[c]*items - support*m.judge[c]
		unlike += support * (items - m.judge[c])
		spreadReference += support * (items - support)
		spreadJudge += m.judge[c] * (items - m.judge[c])
	}
	return [scoreCount]float64{
		accuracy: agreed / items, balancedAccuracy: recalls / classes, macroF1: f1s / classes,
		kappa: surplus / unlike, mcc: surplus / math.Sqrt(spreadReference*spreadJudge),
	}
}
