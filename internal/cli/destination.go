package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/btrank/btrank/internal/cli/outfile"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/report"
)

// destination is one place that the result goes to, and its form there.
type destination struct {
	*outfile.Target
	format  report.Format
	options report.Options
	inInput bool // it lies in a folder that the run reads
	addedTo bool // it holds counts, and the result holds them too
}

func (d *destination) isStdout() bool { return d.Descriptor == "1" }

// findDestinations turns the paths of -o into s.destinations. Without any, the result goes to standard output.
func (s *session) findDestinations(paths []string) error {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		target := &outfile.Target{Path: "-", Descriptor: "1"}
		if path != "" && path != "-" {
			if urlStart.MatchString(path) {
				return usage.Errorf("-o takes a path, not a URL; write a file, and upload that")
			}
			var err error
			target, err = outfile.Find(path)
			if err != nil {
				return err
			}
		}
		at := slices.IndexFunc(s.destinations, func(d *destination) bool { return d.Same(target) })
		if at < 0 {
			s.destinations = append(s.destinations, &destination{Target: target})
		} else if other := s.destinations[at].Path; filepath.Ext(other) != filepath.Ext(path) {
			return usage.Errorf("-o %s and -o %s lead to the same file", other, path)
		}
	}
	return nil
}

// A renderer writes the result in the form that a destination takes.
type renderer func(w io.Writer, d *destination) error

// deliver writes the result to every destination. No file changes unless all has been written.
func (s *session) deliver(render renderer) error {
	var drafts []*outfile.Draft
	for _, d := range s.destinations {
		if !d.IsStream() {
			draft, err := s.writeDraft(d, render)
			if err != nil {
				return err
			}
			if err := s.spareVotes(d, draft); err != nil {
				return err
			}
			drafts = append(drafts, draft)
		}
	}
	if len(drafts) > 0 {
		// A closed pipe would otherwise end the process there and then, and leave the drafts lying about.
		closedPipe := make(chan os.Signal, 1)
		signal.Notify(closedPipe, syscall.SIGPIPE)
		defer signal.Stop(closedPipe)
	}
	// A stream cannot be taken back, so it waits for the drafts.
	for _, d := range s.destinations {
		if d.IsStream() {
			if err := s.writeStream(d, render); err != nil {
				return err
			}
		}
	}
	if err := s.unlessStopped(func() error { return outfile.Commit(drafts) }); err != nil {
		return err
	}
	for _, d := range s.destinations {
		if d.inInput && slices.Contains([]report.Format{report.FormatCSV, report.FormatJSON, formatParquet}, d.format) {
			s.say("warning: " + d.Path + " is in a folder that this run read, and reading that again " +
				"would take it for votes; keep it elsewhere")
		}
	}
	return nil
}

func (s *session) writeDraft(d *destination, render renderer) (draft *outfile.Draft, err error) {
	err = s.unlessStopped(func() error {
		draft, err = d.NewDraft()
		if err == nil {
			s.cleanups = append(s.cleanups, draft.Discard)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return draft, d.fill(draft, render)
}

func (s *session) writeStream(d *destination, render renderer) error {
	switch d.Descriptor {
	case "1":
		return d.fill(standardStream{s, s.stdout}, render)
	case "2":
		return d.fill(standardStream{s, s.stderr}, render)
	}
	file, err := d.Append()
	if err != nil {
		return d.Explain(err)
	}
	return d.fill(file, render)
}

// fill renders the result into w, and closes it.
func (d *destination) fill(w io.WriteCloser, render renderer) error {
	// The buffer also keeps a failure to write, which tells that from a failure to render.
	buffer := bufio.NewWriterSize(w, 64<<10)
	renderErr := render(buffer, d)
	switch err := cmp.Or(buffer.Flush(), w.Close()); {
	case err == nil:
		return renderErr
	case d.isStdout():
		return fmt.Errorf("writing the result: %w", err)
	default:
		return d.Explain(err)
	}
}

// standardStream is standard output or error. It takes nothing once the run has been interrupted.
type standardStream struct {
	session *session
	w       io.Writer
}

// Write does not hold the session's lock while it writes, as a full pipe could then block Ctrl-C.
func (o standardStream) Write(data []byte) (int, error) {
	if err := o.session.unlessStopped(func() error { return nil }); err != nil {
		return 0, err
	}
	return o.w.Write(data)
}

func (standardStream) Close() error { return nil }

// lockFiles makes the runs that write the same files take turns, until this one ends.
func (s *session) lockFiles(ctx context.Context) error {
	var files []*outfile.Target
	for _, d := range s.destinations {
		if !d.IsStream() {
			files = append(files, d.Target)
		}
	}
	unlock, err := outfile.Lock(ctx, files, func(t *outfile.Target) {
		s.note("waiting for another run that writes " + t.Path)
	})
	stopped := s.unlessStopped(func() error {
		s.cleanups = append(s.cleanups, unlock)
		return nil
	})
	if stopped != nil {
		unlock()
	}
	return cmp.Or(err, stopped)
}
