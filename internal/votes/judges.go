package votes

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// isFailure reports whether a verdict says that the judge gave none, as MT-Bench writes it.
func isFailure(verdict string) bool { return cell.Fold(verdict) == "error" }

// BigCodeReward's script saves a judge's verdict beside a copy of the human's vote, flat or nested.
const humanVote = "human_vote"

var feedbackPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^feedback\..+\..+\.judgment$`) })

// JudgesBeside returns the columns of judges' verdicts, if a column is a human's vote.
func JudgesBeside(table *rows.Table, column string) []string {
	if cell.Fold(column) != cell.Fold(humanVote) {
		return nil
	}
	flat := slices.Concat(rows.Matches(table.Columns, "judgment"), rows.Matches(table.Columns, "judgement"))
	if len(flat) > 0 {
		return flat
	}
	var paths []string
	if table.Fields != nil && table.Has("feedback") {
		paths = []string{"feedback"}
		for range 3 {
			paths = fieldsOf(table, paths)
		}
	}
	return slices.DeleteFunc(append(paths, table.Columns...), func(path string) bool {
		return !feedbackPath().MatchString(path)
	})
}

// fieldsOf returns the paths one step below the first few of some paths.
func fieldsOf(table *rows.Table, paths []string) []string {
	const maxPaths = 20 // each costs a pass over the first records
	var below []string
	for _, path := range paths[:min(len(paths), maxPaths)] {
		for _, field := range table.Fields(path) {
			below = append(below, path+"."+field)
		}
	}
	return below
}

// refuseJudgeBesideHuman asks whose votes are meant, unless the user has said.
func (l *Layout) refuseJudgeBesideHuman() {
	human := l.Header(l.outcome)
	if judges := JudgesBeside(l.Table, human); len(judges) > 0 && l.Roles.Column("winner") == "" {
		l.fail(option.Errorf("%s has both people's votes in %s and a judge's in %s; choose with {Columns winner=NAME}",
			l.tableName, message.Quote(human), listColumns(judges)))
	}
}

// Judge returns the column of automatic judges, in raw judgments and AlpacaEval's annotations, or [Absent].
func (l *Layout) Judge() Column { return l.judge }

// panels records which automatic judges each model has faced. Judges differ in how often they prefer the
// baseline, so models that faced different ones cannot share a board.
type panels struct {
	mu      sync.Mutex
	column  string
	byModel map[[2]string]map[string]bool // by baseline and model
}

func (p *Part) watchPanels() {
	if p.judge == Absent || p.unused(p.judge) {
		return
	}
	w := &p.reader.panels
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byModel == nil {
		w.column, w.byModel = p.Header(p.judge), map[[2]string]map[string]bool{}
	}
	judges := p.Texts(p.judge)
	for row, code := range p.Columns[p.judge].Codes {
		if p.Dropped[row] || judges[code] == "" {
			continue
		}
		pair := p.Names(row)
		if p.turnsSwapped() && p.swaps[row] {
			pair = [2]string{pair[1], pair[0]}
		}
		if w.byModel[pair] == nil {
			w.byModel[pair] = map[string]bool{}
		}
		w.byModel[pair][p.reader.Naming.Renamed(judges[code])] = true
	}
}

// check refuses two models that faced different judges against one baseline. It names no model, which may be hidden.
func (w *panels) check() error {
	first := map[string][]string{} // by baseline
	for _, pair := range slices.SortedFunc(maps.Keys(w.byModel), func(a, b [2]string) int {
		return slices.Compare(a[:], b[:])
	}) {
		judges := slices.Sorted(maps.Keys(w.byModel[pair]))
		if first[pair[0]] == nil {
			first[pair[0]] = judges
		}
		if !slices.Equal(first[pair[0]], judges) {
			return option.Errorf("the models did not face the same judges: one had %s, and another %s; "+
				"keep one judge with {Where %s=NAME}, or pool them all the same with {Columns judge=}",
				message.List(first[pair[0]]), message.List(judges), message.Printable(w.column))
		}
	}
	return nil
}
