package leaderboard

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/jsondoc"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// The versions of a saved tally.
const (
	tallySchema1 = "btrank.tally/1"
	tallySchema2 = "btrank.tally/2" // adds periods, aspects, voters, ballots and the dimension @file
	tallySchema3 = "btrank.tally/3" // has the hashes of prompts and voters in place of clusters
)

// savedTally is the file form of a tally. It must open in every later version.
type savedTally struct {
	Schema string `json:"schema"`

	savedOptions
	PerSide []string `json:"per_side"`

	VoterColumn string          `json:"voter_column,omitempty"`
	IDColumns   [2]string       `json:"id_columns,omitzero"`
	Judges      bool            `json:"judges,omitempty"`
	Ban         votes.BanReport `json:"ban,omitzero"`

	Reading Reading     `json:"reading"`
	Input   savedInput  `json:"input"`
	Votes   tally.Saved `json:"votes"`

	Ballots *tally.SavedBallots `json:"ballots,omitempty"`
}

type savedOptions struct {
	By          []string `json:"by"`
	OverallOnly bool     `json:"overall_only"`
	Cluster     string   `json:"cluster"`
	Controls    []string `json:"controls"`
	KeepOrder   bool     `json:"keep_order"`
	KeepVoters  bool     `json:"keep_voters,omitempty"`
	Aspects     []string `json:"aspects,omitempty"`
	Every       Period   `json:"every,omitempty"`
}

type savedInput struct {
	votes.Account
	sentences
}

// sentences are the warnings as a tally held them until tally/2.
type sentences struct {
	Unread          []string `json:"unread,omitempty"`
	OneSidedFilters []string `json:"one_sided_filters,omitempty"`
	Shares          []string `json:"shares,omitempty"`
	RepeatedPrompts string   `json:"repeated_prompts,omitempty"` // the column
}

func (s sentences) warnings() (warnings []Warning) {
	add := func(code WarningCode, messages ...string) {
		for _, words := range messages {
			warnings = append(warnings, newWarning(code, nil, words))
		}
	}
	add(WarnUnreadColumn, s.Unread...)
	add(WarnFilterOneSide, s.OneSidedFilters...)
	add(WarnShareWithCount, s.Shares...)
	if s.RepeatedPrompts != "" {
		add(WarnUnreadColumn, "several votes share a value of "+message.Quote(s.RepeatedPrompts)+
			", which this tally was saved without, so its intervals are too narrow; count the votes again")
	}
	return warnings
}

// MarshalJSON returns what [Tally.WriteJSON] writes.
func (t *Tally) MarshalJSON() ([]byte, error) {
	var saved bytes.Buffer
	err := t.WriteJSON(&saved)
	return saved.Bytes(), err
}

// UnmarshalJSON replaces the tally, options and all, by a saved one. Nothing else may be using it.
func (t *Tally) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	read, err := ReadTally(bytes.NewReader(data))
	if err == nil {
		*t = Tally{options: read.options, contents: read.contents}
	}
	return err
}

// WriteJSON saves the tally, whole, in a form that [ReadTally] opens in this and every later version.
func (t *Tally) WriteJSON(w io.Writer) error {
	if err := cmp.Or(t.check(), checkWriter(w)); err != nil {
		return err
	}
	c := t.snapshot()
	r := &c.report
	return json.NewEncoder(w).Encode(savedTally{
		Schema: tallySchema3, savedOptions: savedOptions(t.options),
		PerSide: slices.Sorted(maps.Keys(r.PerSide)), Reading: c.reading,
		Votes: c.Save(), Ballots: c.ballots.SaveBallots(),
		VoterColumn: r.VoterColumn, IDColumns: r.IDColumns, Judges: r.Judges, Ban: r.Ban,
		Input: savedInput{Account: r.Account},
	})
}

// ReadTally opens a tally that [Tally.WriteJSON] saved. It ranks as the original did, and takes more votes.
func ReadTally(r io.Reader) (*Tally, error) {
	saved, err := jsondoc.Read[savedTally](r, tallySchema3, tallySchema2, tallySchema1)
	if err != nil {
		return nil, err
	}
	options := TallyOptions(saved.savedOptions)
	if err := options.check(); err != nil {
		return nil, err
	}
	if saved.Schema != tallySchema3 {
		if err := saved.migrate(options.idColumns()); err != nil {
			return nil, err
		}
	}
	shape := tally.Shape{
		Dimensions: options.needs().Dimensions(), Controls: len(options.Controls),
		AllRows: options.keepsAllRows(), Voters: options.KeepVoters,
		Every: options.Every,
	}
	restored, votesErr := tally.Restore(saved.Votes, shape)
	ballots, ballotsErr := tally.RestoreBallots(saved.Ballots, shape)
	if err := cmp.Or(votesErr, ballotsErr); err != nil {
		return nil, err
	}

	c := &contents{Store: restored, ballots: ballots, reading: saved.Reading}
	c.report.Add(&votes.Report{
		Account:     saved.Input.Account,
		VoterColumn: saved.VoterColumn, IDColumns: saved.IDColumns, Judges: saved.Judges, Ban: saved.Ban,
	})
	c.report.Warn(saved.Input.warnings()...)
	for _, name := range saved.PerSide {
		c.report.PerSide[name] = true
	}
	return &Tally{options: options, contents: c}, nil
}

// migrate brings an older tally to the form of tally/3.
func (s *savedTally) migrate(ids votes.IDColumns) error {
	column := tally.Prompts
	if ids.Named[tally.Prompts] == "" {
		column, s.IDColumns[tally.Voters] = tally.Voters, s.VoterColumn
		s.Judges = ids.Detect && votes.IsJudgeHeader(s.VoterColumn)
	}
	err := s.Votes.HashNames(column)
	if s.Ballots != nil {
		err = cmp.Or(err, s.Ballots.Links.HashNames(column))
	}
	return err
}
