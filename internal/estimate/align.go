package estimate

// Alignment returns the points to add to the ratings of one group, to put them on the scale of a reference
// that has all of its models. It is the mean difference, with each model weighed as it is in the centre.
// The ratings are the sample's, and the reference is asked by a model's number in the sample.
func (s *Sample) Alignment(group Group, ratings []Estimate, reference func(model int32) float64) float64 {
	var sum, total float64
	for model := group.FirstModel; model < group.EndModel; model++ {
		weight := s.centreVotes(model)
		sum += weight * (reference(model) - ratings[model].Value)
		total += weight
	}
	return sum / total
}
