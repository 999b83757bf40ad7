package sieve

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// Slice is all the rows, or those with one value in one dimension.
type Slice struct {
	order            int // of the dimension, from 1; 0 is overall
	Dimension, Value string
}

// Compare orders slices as results list them: overall, then by dimension as given, then by value.
func (s Slice) Compare(other Slice) int {
	return cmp.Or(s.order-other.order, strings.Compare(s.Value, other.Value))
}

// Place stands for the set of slices that a row is in.
type Place int32

// Slicer sorts rows into slices.
type Slicer struct {
	Dimensions []string
	optional   bool // the user did not ask for the dimensions, so a table may lack them

	slices  tally.Interner[Slice]
	places  map[string]Place
	members [][]Slice // by place
	lacks   [][]int   // by place, the dimensions in which it has no value
	key     []byte
}

func newSlicer(by leaderboard.TallyOptions) (*Slicer, error) {
	s := &Slicer{Dimensions: by.By, optional: len(by.By) == 0, places: map[string]Place{}}
	if s.optional && !by.OverallOnly {
		s.Dimensions = tally.DefaultDimensions()
	}
	return s, leaderboard.Options{}.Check(by)
}

// Check returns an error if the table lacks a dimension that the user asked for.
func (s *Slicer) Check(roles votes.Roles, table *rows.Table) error {
	wants := Wants{Table: table}
	s.want(roles, &wants)
	return wants.Err
}

func (s *Slicer) want(roles votes.Roles, wants *Wants) [][][2]int {
	levels := make([][][2]int, len(s.Dimensions))
	for i, dimension := range s.Dimensions {
		for _, name := range tally.Crossed(dimension) {
			var sides [2]int
			if a, b, found, err := roles.Dimension(wants.Table, name); !found && s.optional {
				sides[0] = wants.Optional(name)
				sides[1] = sides[0]
			} else {
				wants.Err = cmp.Or(wants.Err, err)
				sides = [2]int{wants.Add(a), wants.Add(b)}
			}
			levels[i] = append(levels[i], sides)
		}
	}
	return levels
}

// Place returns the place of a row that has the given level in each dimension.
// The row is in a slice if both sides have its value.
func (s *Slicer) Place(levels []tally.Level) (Place, error) {
	const noValue, sidesDiffer = -1, -2
	s.key = s.key[:0]
	for i, level := range levels {
		var id int32
		switch {
		case !level.A.Complete() || !level.B.Complete():
			id = noValue
		case level.A != level.B:
			id = sidesDiffer
		case len(level.A) > limit.NameBytes:
			return 0, limit.Errorf("%s has a value of over %d bytes, %s; choose another column with --by, or --by none",
				message.Quote(s.Dimensions[i]), limit.NameBytes, message.Quote(level.A.String()))
		default:
			if id = s.slices.ID(Slice{i + 1, s.Dimensions[i], level.A.String()}); id >= limit.Boards {
				return 0, tally.ErrTooManyBoards(s.Dimensions[i])
			}
		}
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(id))
	}
	if place, ok := s.places[string(s.key)]; ok {
		return place, nil
	}

	members, lacks := []Slice{{0, leaderboard.DimensionOverall, "all"}}, []int{}
	for i := range levels {
		if id := int32(binary.LittleEndian.Uint32(s.key[4*i:])); id >= 0 {
			members = append(members, s.slices.Values[id])
		} else if id == noValue {
			lacks = append(lacks, i)
		}
	}
	place := Place(len(s.members))
	s.places[string(s.key)], s.members, s.lacks = place, append(s.members, members), append(s.lacks, lacks)
	return place, nil
}

// Slices returns the slices of a place, overall first.
func (s *Slicer) Slices(place Place) []Slice { return s.members[place] }

// Warnings reports what is in no slice, given how many of noun each place holds, and values that look alike.
func (s *Slicer) Warnings(counts map[Place]int64, noun string) []leaderboard.Warning {
	lacking, values := make([]int64, len(s.Dimensions)), make([][]string, len(s.Dimensions))
	for place, count := range counts {
		for _, i := range s.lacks[place] {
			lacking[i] += count
		}
	}
	for _, slice := range s.slices.Values {
		values[slice.order-1] = append(values[slice.order-1], slice.Value)
	}
	var warnings []leaderboard.Warning
	for i, dimension := range s.Dimensions {
		if lacking[i] > 0 && (len(values[i]) > 0 || !s.optional) {
			warnings = append(warnings, Warning(leaderboard.WarnMissingSliceValue, nil,
				"%s is empty in %s, counted overall but in no slice of it", message.Quote(dimension), message.Count(lacking[i], noun)))
		}
		for _, similar := range votes.SimilarNames(values[i]) {
			warnings = append(warnings, Warning(leaderboard.WarnSimilarNames, nil,
				"the values %s of %s differ only in letter case, and are separate slices", message.List(similar), message.Quote(dimension)))
		}
	}
	return warnings
}

// Warning returns a warning whose list of models is never nil.
func Warning(code leaderboard.WarningCode, models []string, format string, args ...any) leaderboard.Warning {
	return leaderboard.Warning{Code: code, Message: fmt.Sprintf(format, args...), Models: append([]string{}, models...)}
}

// Account returns a report as a result holds it, given the number of votes in the rows that were used.
func Account(report *votes.Report, used int64) (leaderboard.Input, []leaderboard.Warning) {
	warnings := []leaderboard.Warning{}
	for _, w := range report.Warnings(nil) {
		warnings = append(warnings, leaderboard.Warning{Code: leaderboard.WarningCode(w.Code), Message: w.Message, Models: w.Models})
	}
	return leaderboard.Input(report.Input(used)), warnings
}
