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
	for _, e := range v {
		m.Add(e.Index, e.Index, scale*e.Value*e.Value)
	}
	m.addOffDiagonal(scale, v)
}

// addOffDiagonal is AddOuter without the diagonal. It takes two rows at a time, which share their loads.
func (m Matrix) addOffDiagonal(scale float64, v []Element) {
	if m.diagonalOnly() {
		return
	}
	for ; len(v) > 1; v = v[2:] {
		first, second := m.row(v[0].Index), m.row(v[1].Index)
		x, y := scale*v[0].Value, scale*v[1].Value
		first[v[1].Index] += x * v[1].Value
		for _, e := range v[2:] {
			first[e.Index] += x * e.Value
			second[e.Index] += y * e.Value
		}
	}
}

func (m Matrix) row(i int32) []float64 { return m.data[int(i)*m.size:][:m.size] }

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
