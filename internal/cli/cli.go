// Package cli is the leaderboard command, as a function of its arguments and streams.
//
// Each command lives in its own file. It declares its flags, in groups that commands share, and then makes
// a few library calls: the statistics, and all that a Go caller might want too, belong in the libraries.
//
// A session is one run of the program. Operands are the arguments that are not flags, which are mostly files.
// An input holds the flags that say how rows become votes, and an output those that say where a result goes.
// Each such place is a destination. Inputs are opened through files.go, which keeps a destination from replacing them.
// A note is a remark on standard error that --quiet drops; a warning is part of the result, and has a code.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// The exit statuses.
const (
	statusDone        = 0
	statusFailed      = 1 // bad data, or a failed read or write
	statusUsage       = 2
	statusUndecided   = 3
	statusGateFailed  = 4
	statusInterrupted = 130
)

// command is one job of the program.
type command struct {
	name     string
	operands string // as help shows them
	summary  string
	examples []example
	common   string // the flags that -h shows, besides those of commonFlags
	// declare adds the command's flags, and returns what to run once they are parsed.
	declare func(s *session, flags *flagSet) action
}

type action func(ctx context.Context, operands []string) error

// example is a command line, without the program's name, and what it is for.
type example struct{ args, purpose string }

// commands returns every command. The first is the default.
func commands() []command {
	return []command{
		rankCommand, historyCommand, winrateCommand, agreeCommand, compareCommand, pairsCommand, decideCommand,
		auditCommand, countCommand, sqlCommand, renderCommand, sampleCommand,
	}
}

func commandNames() []string { return lists.Map(commands(), func(c command) string { return c.name }) }

// session is one run of the program.
type session struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	quiet    bool
	force    bool
	workers  int
	encoding string
	urls     map[string]string // by the stand-in that hideURLs gave each
	flagOf   map[string]string // by the Go name of its option

	destinations []*destination
	renewed      []string // the inputs that a destination may replace, since the result takes their place

	// mu is held over each step that an interruption must not leave half done.
	mu       sync.Mutex
	stopped  bool
	progress progress
	cleanups []func() // run at the end, even after an interruption
}

// Run runs the program and returns its exit status. If ctx ends first it returns at once, even from a
// read that is blocked, and nothing more is written.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := &session{stdin: stdin, stdout: stdout, stderr: stderr, flagOf: flagsOfOptions()}
	c, args := pickCommand(s.hideURLs(args))
	done := make(chan error, 1)
	go func() { done <- s.run(ctx, c, args) }()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		err = ctx.Err()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.stopped = true
	s.progress.clear()
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	switch {
	case err == nil:
		return statusDone
	case errors.Is(err, errUndecided):
		return statusUndecided
	case errors.Is(err, errGateFailed):
		return statusGateFailed
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "leaderboard: interrupted")
		return statusInterrupted
	}
	fmt.Fprintf(stderr, "leaderboard: %s\n", s.inFlags(err))
	if errors.Is(err, usage.Err) {
		fmt.Fprintf(stderr, "See 'leaderboard %s --help'.\n", c.name)
		return statusUsage
	}
	return statusFailed
}

func pickCommand(args []string) (command, []string) {
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	if len(args) == 0 {
		return command{name: rankCommand.name, declare: declareDemo}, nil
	}
	for _, c := range commands() {
		if c.name == args[0] {
			return c, args[1:]
		}
	}
	return rankCommand, args
}

func (s *session) run(ctx context.Context, c command, args []string) error {
	flags := new(flagSet)
	act := c.declare(s, flags)
	declareHelp(flags)
	operands, err := flags.parse(args)
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return s.print(shortHelp(c, flags))
	case errors.Is(err, errFullHelp):
		return s.print(fullHelp(c, flags))
	case errors.Is(err, errVersion):
		build, _ := debug.ReadBuildInfo()
		return s.print(version(build))
	case err != nil:
		return err
	case s.workers < 0 || s.workers == 0 && flags.given("workers"):
		return usage.Errorf("--workers is %d; it must be at least 1", s.workers)
	}
	for _, operand := range operands {
		if err := refuseURL(operand); err != nil && s.urls[operand] == "" {
			return err
		}
	}
	if c.name == rankCommand.name && len(operands) > 0 {
		if err := checkNotACommand(operands[0]); err != nil {
			return err
		}
	}
	for _, check := range flags.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return act(ctx, operands)
}

// checkNotACommand catches a command that is misspelled, or stands after a flag, and so was taken for a file.
func checkNotACommand(operand string) error {
	if exists(operand) || strings.ContainsAny(operand, `./\*?[-:`) {
		return nil
	}
	if slices.Contains(commandNames(), operand) {
		return usage.Errorf("the command %s must come before the flags", operand)
	}
	if suggestion := message.Suggest(operand, commandNames()); suggestion != "" {
		return usage.Errorf("%s is neither a file nor a command%s", message.Quote(operand), suggestion)
	}
	return nil
}

// note tells the user something on standard error, unless they asked for quiet.
func (s *session) note(words string) {
	if !s.quiet {
		s.say(words)
	}
}

// say tells the user something on standard error, even under --quiet.
func (s *session) say(words string) {
	_ = s.unlessStopped(func() error { // there is nowhere left to report a failure
		_, err := fmt.Fprintln(s.stderr, message.Printable(words))
		return err
	})
}

// print writes a short text to standard output.
func (s *session) print(text string) error {
	if _, err := io.WriteString(standardStream{s, s.stdout}, text); err != nil {
		return fmt.Errorf("writing the result: %w", err)
	}
	return nil
}

// unlessStopped takes one short step, clear of the progress bar, unless [Run] has returned. Run waits for the step.
func (s *session) unlessStopped(step func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return context.Canceled
	}
	s.progress.clear()
	return step()
}
