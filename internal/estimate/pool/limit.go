package pool

import (
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// CheckModels refuses a sample of all the votes that has too many models to pool.
func CheckModels(all *estimate.Sample) error {
	if models := int(all.Groups[0].EndModel); models > limit.PooledModels {
		return limit.Errorf("{Pool} takes at most %s, and the board has %s; leave it out, or keep fewer with {Where}",
			message.Count(limit.PooledModels, "model"), message.Integer(models))
	}
	return nil
}

// CheckWork refuses the slices of a dimension if they would take too long. Each has a matrix of its models.
func CheckWork(whole *estimate.Whole, dimension string, slices []*estimate.Sample) error {
	var work int64
	for _, slice := range slices {
		for _, group := range whole.Regroup(slice).Groups {
			models := int64(group.EndModel - group.FirstModel)
			work += models * models * models
		}
	}
	if work > limit.PooledWork {
		return limit.Errorf("{Pool} takes slices × models³ up to %s, and %s makes %s; "+
			"leave it out, or slice more coarsely with {By}",
			message.Integer(int64(limit.PooledWork)), message.Quote(dimension), message.Integer(work))
	}
	return nil
}
