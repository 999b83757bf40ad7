package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
)

// leadFinding answers, in a paragraph, whether the line is settled.
func (r audited) leadFinding(gapHint string) string {
	lead := &r.Lead
	subject := "First place is"
	if lead.Places > 1 {
		subject = fmt.Sprintf("The first %d places are", lead.Places)
	}
	answer := subject + " not settled."
	switch enter, leave := r.crossers(); {
	case len(enter)+len(leave) > 0:
		answer = subject + " decided by unusual votes. With them,"
	case len(lead.Contenders) == 0: // an older audit has no Settled
		answer = subject + " settled."
	}
	contenders := ""
	if len(lead.Contenders) > 0 {
		contenders = "The votes leave " + someModels(lead.Contenders) + " in contention."
	}
	if lead.MoreVotes == nil || r.Method.Gap != 0 {
		gapHint = ""
	}
	return sentences(answer, gapSentence(lead), contenders, r.moreVotesSentence(), gapHint)
}

func gapSentence(lead *audit.Lead) string {
	above, below := message.Quote(lead.Above), message.Quote(lead.Below)
	gap := points.Format(lead.Gap) + " points, with a standard error of " + points.Format(lead.GapStdError)
	switch {
	case !slices.Contains(lead.Contenders, lead.Below):
		return fmt.Sprintf("%s is ahead of %s by %s.", above, below, gap)
	case lead.Gap == 0:
		return fmt.Sprintf("%s and %s are level.", above, below)
	}
	return fmt.Sprintf("%s leads %s by %s.", above, below, gap)
}

func (r audited) moreVotesSentence() string {
	lead, wanted := &r.Lead, r.Method.Gap
	switch {
	case lead.MoreVotes == nil:
		return ""
	case *lead.MoreVotes == 0:
		return "There are already enough votes to settle a true gap of " + pointsText(wanted) + ", four times in five."
	}
	more := fmt.Sprintf("%s between %s and %s%s", moreVotesText(float64(*lead.MoreVotes)),
		message.Quote(lead.Above), message.Quote(lead.Below), fromNewClusters(r.Clusters))
	if wanted != 0 {
		return more + " would settle a true gap of " + pointsText(wanted) + ", four times in five."
	}
	return more + " would probably settle their order, if that gap is the true one."
}

// shareWords keeps two figures of a share, however small it is.
func shareWords(share float64) string {
	return strconv.FormatFloat(twoFigures(100*share), 'f', -1, 64) + "%"
}

func fragilitySentence(lead *audit.Lead) string {
	f := lead.Fragility
	if f == nil {
		return "Votes whose removal would move a model across the line: none found."
	}
	words := fmt.Sprintf("Dropping %s (%s of the board's) is enough for %s to pass %s, as a refit shows.",
		message.Count(f.Votes, "chosen vote"), shareWords(f.Share), message.Quote(f.Below), message.Quote(f.Above))
	if f.Gap == 0 || f.GapStdError == 0 {
		return words
	}
	return fmt.Sprintf("%s Their gap is %s times its standard error, which says more about the lead "+
		"than that share does.", words, points.Format(f.Gap/f.GapStdError))
}

// voterFindings answers, in sentences, whether a few voters decide the board.
func (r audited) voterFindings() []string {
	v := r.Voters
	if v == nil {
		return []string{"No voter is examined: the votes do not say who cast them."}
	}
	share := fmt.Sprintf("The busiest of %s cast %s of the votes.",
		message.Count(v.Count, "voter"), shareWords(v.LargestShare))
	if v.Count == 1 {
		share = fmt.Sprintf("One voter cast %s of the votes.", shareWords(v.LargestShare))
	}
	if v.Count < audit.MinVoters {
		return []string{"There are too few voters to test. " + share}
	}
	isUntested := func(w leaderboard.Warning) bool { return w.Code == audit.WarnVotersUntested }
	if slices.ContainsFunc(r.Warnings, isUntested) {
		return []string{"The voters of ballots cannot be tested. " + share}
	}
	findings := []string{sentences(unusualSentence(v), ringSentence(v), share)}
	if len(v.Without) > 0 {
		findings = append(findings, sentences(r.lineSentence(), moveSentence(v.Without)),
			"Unusual does not mean dishonest, and nobody has been left out.")
	}
	return findings
}

func unusualSentence(v *audit.Voters) string {
	tested := "the " + message.Integer(v.Tested) + " with enough votes to test"
	switch {
	case v.Tested == 0:
		return "No voter could be tested alone."
	case len(v.Unusual) == 0:
		return "No voter is unusual, of " + tested + "."
	case len(v.Unusual) == 1:
		return "1 voter is unusual, of " + tested + "."
	}
	return message.Count(len(v.Unusual), "voter") + " are unusual, of " + tested + "."
}

func ringSentence(v *audit.Voters) string {
	switch len(v.Rings) {
	case 0:
		return "No ring of accounts was found."
	case 1:
		ring := v.Rings[0]
		return fmt.Sprintf("A ring of %s votes on little but %s, and pushes it %s.",
			message.Count(len(ring.Voters), "account"), message.Quote(ring.Model), ring.Direction)
	}
	return fmt.Sprintf("%s of accounts each vote on little but one model, and push it.",
		message.Count(len(v.Rings), "ring"))
}

// crossers returns the models that would rise above the line without the unusual votes, and those that would fall.
func (r audited) crossers() (enter, leave []string) {
	if r.Voters == nil {
		return nil, nil
	}
	lead := &r.Lead
	for _, m := range r.Voters.Without {
		was, is := m.Rank <= lead.Places, m.RankWithout != nil && *m.RankWithout <= lead.Places
		if is && !was {
			enter = append(enter, m.Model)
		} else if was && !is {
			leave = append(leave, m.Model)
		}
	}
	return enter, leave
}

func (r audited) lineSentence() string {
	enter, leave := r.crossers()
	places := "first place"
	if r.Lead.Places > 1 {
		places = fmt.Sprintf("the first %d places", r.Lead.Places)
	}
	const who = "Without the unusual votes, "
	switch {
	case len(enter) > 0 && len(leave) > 0:
		return fmt.Sprintf(who+"%s would replace %s in %s.", message.List(enter), message.List(leave), places)
	case len(enter) > 0:
		return fmt.Sprintf(who+"%s would share %s.", message.List(enter), places)
	case len(leave) > 0:
		return fmt.Sprintf(who+"%s would leave %s.", message.List(leave), places)
	}
	return fmt.Sprintf(who+"%s would stay in the same hands.", places)
}

func moveSentence(moves []audit.Move) string {
	m := byMove(moves)[0]
	if m.RatingChange == nil || m.RankWithout == nil {
		return message.Quote(m.Model) + " could not be ranked."
	}
	verb := "gain"
	if *m.RatingChange < 0 {
		verb = "lose"
	}
	ranks := fmt.Sprintf("go from rank %d to %d", m.Rank, *m.RankWithout)
	if m.Rank == *m.RankWithout {
		ranks = fmt.Sprintf("stay at rank %d", m.Rank)
	}
	return fmt.Sprintf("%s would move the most: it would %s %s points, and %s.",
		message.Quote(m.Model), verb, points.Format(math.Abs(*m.RatingChange)), ranks)
}
