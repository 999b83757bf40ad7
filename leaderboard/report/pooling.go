package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// maxStandouts is how many a finding names. The JSON has them all.
const maxStandouts = 6

// finding is what pooling found about one dimension, in sentences that can be quoted.
type finding struct{ dimension, verdict, standouts string }

func (f *finding) text() string { return sentences(f.verdict, f.standouts) }

func (r ranking) findings() []finding {
	if r.Method.Pool && len(r.Dimensions) == 0 {
		return []finding{{verdict: "No dimension has two slices, so nothing was pooled."}}
	}
	return lists.Map(r.Dimensions, func(d leaderboard.Dimension) finding {
		group := ""
		if overall := r.Overall(); overall != nil && overall.Groups > 1 {
			group = "That is judged on the largest group of models."
		}
		return finding{d.Name, sentences(verdictSentence(&d), group), standoutSentences(d.Standouts)}
	})
}

// appendFindings ends a text with the findings on the dimensions that a value of [Options.Slice] picks.
func appendFindings(d *view.Document, findings []finding, slice string) {
	section := view.Section{Heading: "Do the slices differ?"}
	dimension, _, _ := strings.Cut(slice, "=")
	for _, f := range findings {
		if slice == "" || slice == allSlices || dimension == f.dimension {
			section.Findings = append(section.Findings, f.text())
		}
	}
	if len(section.Findings) > 0 {
		d.Sections = append(d.Sections, section)
	}
}

// placeFindings opens the page's first board with all the findings, those without standouts in one paragraph,
// and each slice with that of its dimension.
func placeFindings(sections []view.Section, findings []finding) {
	first, plain := &sections[0], ""
	for _, f := range findings {
		if f.standouts == "" {
			plain = sentences(plain, f.verdict)
		} else {
			first.Findings = append(first.Findings, f.text())
		}
	}
	if plain != "" {
		first.Findings = append(first.Findings, plain)
	}
	for i := range sections {
		for _, f := range findings {
			if sections[i].Dimension == f.dimension {
				sections[i].Findings = []string{f.text()}
			}
		}
	}
}

func verdictSentence(d *leaderboard.Dimension) string {
	switch {
	case d.Matters == nil:
		return fmt.Sprintf("There is too little in each slice to tell whether %s matters.", d.Name)
	case *d.Matters:
		return fmt.Sprintf("%s matters: a model's rating varies by about %s from one %s to another.",
			capitalize(d.Name), message.Count(int(math.Round(d.Tau)), "point"), d.Name)
	}
	return fmt.Sprintf("By %s, no difference shown: the slices vary no more than chance would explain.", d.Name)
}

// standoutSentences names the most surprising standouts, with those of one model together.
func standoutSentences(standouts []leaderboard.Standout) string {
	if len(standouts) == 0 {
		return ""
	}
	named := standouts[:min(len(standouts), maxStandouts)]
	byModel := lists.GroupBy(named, func(s leaderboard.Standout) string { return s.Model })
	clauses := lists.Map(byModel, standoutClause)
	text := "Compared with its overall rating, " + strings.Join(clauses, "; ") + "."
	if more := len(standouts) - len(named); more > 0 {
		text += " The JSON lists " + message.Integer(more) + " more."
	}
	return text
}

// standoutClause words the standouts of one model.
func standoutClause(standouts []leaderboard.Standout) string {
	var stronger, weaker, halves []string
	for _, s := range standouts {
		if s.Z > 0 {
			stronger = append(stronger, s.Value)
		} else {
			weaker = append(weaker, s.Value)
		}
	}
	if stronger != nil {
		halves = append(halves, "stronger in "+message.List(stronger))
	}
	if weaker != nil {
		halves = append(halves, "weaker in "+message.List(weaker))
	}
	return message.Quote(standouts[0].Model) + " is " + strings.Join(halves, ", and ")
}
