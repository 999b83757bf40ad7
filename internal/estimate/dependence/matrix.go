package dependence

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxDenseModels is the most models for which whole matrices are kept. Their products cost the cube of that.
const MaxDenseModels = 500

// Matrix is a symmetric matrix over the parameters of a fit, or only its diagonal.
type Matrix struct {
	size int
	// An entry off the diagonal is the sum of its two places, so that adding to it needs no order of its indexes.
	data []float64
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(size int, diagonalOnly bool) Matrix {
	if diagonalOnly {
		return Matrix{size, make([]float64, size)}
	}
	return Matrix{size, make([]float64, size*size)}
}

// Element is one element of a sparse vector.
type Element struct {
	Index int32
	Value float64
}

// Add adds x to the entries (i, j) and (j, i).
func (m Matrix) Add(i, j int32, x float64) {
	switch {
	case !m.diagonalOnly():
		m.data[int(i)*m.size+int(j)] += x
	case i == j:
		m.data[i] += x
	}
}

// AddOuter adds scale·v·vᵀ. No index may come twice in v.
func (m Matrix) AddOuter(scale float64, v []Element) {
	if m.diagonalOnly() {
		for _, e := range v {
			m.data[e.Index] += scale * e.Value * e.Value
		}
		return
	}
	for i, e := range v {
		row, scaled := m.data[int(e.Index)*m.size:][:m.size], scale*e.Value
		for _, other := range v[i:] {
			row[other.Index] += scaled * other.Value
		}
	}
}

// At returns an entry of the diagonal.
func (m Matrix) At(i int) float64 {
	if m.diagonalOnly() {
		return m.data[i]
	}
	return m.data[i*m.size+i]
}

func (m Matrix) diagonalOnly() bool { return len(m.data) == m.size }

func (m Matrix) diagonal() []float64 {
	diagonal := make([]float64, m.size)
	for i := range diagonal {
		diagonal[i] = m.At(i)
	}
	return diagonal
}

// zero returns a matrix of zeros of the same form.
func (m Matrix) zero() Matrix { return NewMatrix(m.size, m.diagonalOnly()) }

func (m Matrix) minus(other Matrix) Matrix {
	return Matrix{m.size, floats.SubTo(make([]float64, len(m.data)), m.data, other.data)}
}

func (m Matrix) dense() *mat.Dense {
	data, n := slices.Clone(m.data), m.size
	for i := range n {
		for j := range i {
			data[i*n+j] += data[j*n+i]
			data[j*n+i] = data[i*n+j]
		}
	}
	return mat.NewDense(n, n, data)
}

// sandwich gives [X] for one matrix X.
type sandwich struct {
	responses *mat.Dense // U, from [Fit.responses]
	product   mat.Dense  // U·X
	variances []float64  // of each parameter
}

func newSandwich(responses *mat.Dense, middle Matrix) *sandwich {
	s := &sandwich{responses: responses, variances: make([]float64, middle.size)}
	s.product.Mul(responses, middle.dense())
	for i := range s.variances {
		s.variances[i] = s.covariance(i, i)
	}
	return s
}

func (s *sandwich) covariance(i, j int) float64 {
	return floats.Dot(s.product.RawRowView(i), s.responses.RawRowView(j))
}

func (s *sandwich) variance(t target) float64 {
	if !t.isGap() {
		return s.variances[t.first]
	}
	return s.variances[t.first] + s.variances[t.second] - 2*s.covariance(t.first, t.second)
}
