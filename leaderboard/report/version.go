package report

import "github.com/btrank/btrank/internal/view"

func (r ranking) version() string    { return r.Version }
func (r winRates) version() string   { return r.Version }
func (r judging) version() string    { return r.Version }
func (r comparison) version() string { return r.Version }
func (r audited) version() string    { return r.Version }
func (r nextPairs) version() string  { return r.Version }
func (r decision) version() string   { return r.Version }

// withVersion ends a method with the version that made the result, if it records one.
func withVersion(method []view.Fact, version string) []view.Fact {
	f := facts(method)
	f.add(version != "", "Software", "The numbers were computed with btrank %s.", version)
	return f
}
