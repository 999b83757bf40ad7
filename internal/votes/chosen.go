package votes

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

const (
	answersAdvice option.Text = "in most preference sets these columns do not say which models met; " +
		"name the columns that do, even if they are these, with {Columns winner=NAME,loser=NAME}"
	maxLikelyName = 150 // bytes
	minSentence   = 4   // words
	// minRowsToJudge is how many rows it takes to tell that names do not come again.
	minRowsToJudge = 10
)

var notAName = badTable("not a name", "it looks like a whole answer or its score; "+answersAdvice)

// chosenTexts is what has stood in the columns that were detected as chosen and rejected.
type chosenTexts struct {
	mu     sync.Mutex
	rows   int64
	hashes map[uint64]bool
}

var itemHeader = regexp.MustCompile(`^(chosen|winner)?(candidate|item|model|option|player|system|team)(id)?(chosen)?$`)

// namesItems reports whether the header of the winners says that they are things to rank, which may be numbered.
func namesItems(header string) bool { return itemHeader.MatchString(cell.Fold(header)) }

func looksLikeAnswer(text string, mayBeNumbered bool) bool {
	if mayBeNumbered && strings.Trim(text, "0123456789") == "" { // not 29.0, which would be ranked apart from 29
		return false
	}
	_, notNumber := cell.Number([]byte(text), cell.DecimalPoint)
	isSentence := strings.TrimRight(text, ".!?") != text && len(strings.Fields(text)) >= minSentence
	return notNumber == nil || isSentence || len(text) > maxLikelyName || strings.Contains(text, "\n") ||
		slices.ContainsFunc([]string{"[{", "[ ", `["`, "{"}, func(s string) bool { return strings.HasPrefix(text, s) })
}

// refuseAnswers rejects the rows whose sides are answers, where they should be the names of models.
func (p *Part) refuseAnswers() {
	if !p.mayHoldAnswers {
		return
	}
	seen := &p.reader.chosen
	seen.mu.Lock()
	defer seen.mu.Unlock()
	if seen.hashes == nil {
		seen.hashes = map[uint64]bool{}
	}
	for row := range p.Len {
		seen.rows += p.Times(row)
	}
	mayBeNumbered := namesItems(p.Header(p.A))
	for side, c := range []Column{p.A, p.B} {
		isAnswer := p.answers[side].Update(&p.Columns[c], func(text []byte) bool {
			seen.hashes[Hash(string(text))] = true
			return looksLikeAnswer(rows.CleanCell(text), mayBeNumbered)
		})
		for row, code := range p.Columns[c].Codes {
			if isAnswer[code] {
				p.Reject(row, c, notAName)
			}
		}
	}
}

// checkChosen refuses short answers, which are known by hardly ever coming again.
func (r *Reader) checkChosen() error {
	texts := int64(len(r.chosen.hashes))
	if r.chosen.rows < minRowsToJudge || 2*texts <= 3*r.chosen.rows {
		return nil
	}
	return option.Errorf("%s: the winners and losers of %s are %s, so they look like answers and not names; %s",
		message.Printable(r.report.LastTable), message.Count(r.chosen.rows, "row"),
		message.Count(texts, "different text"), answersAdvice)
}
