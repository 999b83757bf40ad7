package cli

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/btrank/btrank/internal/rows"
)

const (
	progressDelay  = time.Second // keeps the bar from flashing up during quick work
	redrawInterval = 100 * time.Millisecond
)

// progress is the bar on the terminal, if there is one now.
type progress struct {
	started time.Time // of the first stage
	stage   string
	bar     *progressbar.ProgressBar
}

// terminalWidth returns the columns of a terminal, or 0 if w is none.
func terminalWidth(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// track returns the function that a stage of work reports to, or nil if no one is watching.
// A total of 0 is one that is not known.
func (s *session) track(stage string) func(done, total int64) {
	if s.quiet || terminalWidth(s.stderr) == 0 {
		return nil
	}
	p := &s.progress
	if p.started.IsZero() {
		p.started = time.Now()
	}
	return func(done, total int64) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.stopped || time.Since(p.started) < progressDelay {
			return
		}
		if p.bar == nil || p.stage != stage {
			p.clear()
			p.stage, p.bar = stage, newBar(s.stderr, stage, total)
		}
		_ = p.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
	}
}

// spinning shows a spinner while a source that cannot say how far it has come is read.
func spinning(source rows.Source, report func(done, total int64)) rows.Source {
	if report == nil {
		return source
	}
	return rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		finished := make(chan struct{})
		var spinner sync.WaitGroup
		defer spinner.Wait()
		defer close(finished)
		spinner.Go(func() {
			for turn := int64(1); ; turn++ {
				select {
				case <-finished:
					return
				case <-time.After(redrawInterval):
					report(turn, 0)
				}
			}
		})
		return rows.Each(ctx, source, hint, visit)
	})
}

func newBar(w io.Writer, stage string, total int64) *progressbar.ProgressBar {
	if total == 0 {
		total = -1 // a spinner
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(stage), progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(redrawInterval), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false), progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true), // or else nothing shows until 1% is done
	)
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear() // as above
		p.bar = nil
	}
}
