package version

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsBtranksAndNotTheProgramsOwn(t *testing.T) {
	service := debug.Module{Path: "example.com/arena", Version: "v9.0.0"}
	clone := &debug.Module{Path: "../btrank"}
	for want, build := range map[string]debug.BuildInfo{
		"v1.2.3":  {Main: debug.Module{Path: module, Version: "v1.2.3"}},
		"v1.4.0":  {Main: service, Deps: []*debug.Module{{Path: "other", Version: "v2.0.0"}, {Path: module, Version: "v1.4.0"}}},
		"(devel)": {Main: service, Deps: []*debug.Module{{Path: module, Version: "v0.0.0", Replace: clone}}},
	} {
		if got := in(&build); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
