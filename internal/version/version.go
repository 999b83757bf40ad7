// Package version says which version of btrank a program was built with.
package version

import (
	"cmp"
	"runtime/debug"
	"sync"
)

const (
	module = "github.com/btrank/btrank"
	// unknown is the Go tool's word for a build whose version it did not record, as under go run.
	unknown = "(devel)"
)

// Current returns the version that results record. Between releases it is a pseudo-version, which ends in the commit.
var Current = sync.OnceValue(func() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		return unknown
	}
	return in(build)
})

// in finds btrank among a program's modules. It is the main one in the command, and a dependency in a service.
func in(build *debug.BuildInfo) string {
	for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
		if m.Path == module {
			return cmp.Or(cmp.Or(m.Replace, m).Version, unknown)
		}
	}
	return unknown
}
