package alias

// Stream is the SplitMix64 generator. Unlike those of math/rand/v2 it is inlined and its state stays
// in a register, which matters in a loop that spends two nanoseconds on each category.
type Stream uint64

// golden is the step between states.
const golden = 0x9e3779b97f4a7c15

// Next returns 64 random bits.
func (s *Stream) Next() uint64 {
	*s += golden
	return scramble(*s)
}

func scramble(state Stream) uint64 {
	z := uint64(state)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Uniform returns a number strictly between 0 and 1.
func (s *Stream) Uniform() float64 { return (float64(int64(s.Next()>>12)) + 0.5) / (1 << 52) }
