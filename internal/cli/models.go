package cli

import (
	"context"

	"github.com/btrank/btrank/leaderboard"
)

// models holds the flags that describe models, and choose those to list.
type models struct {
	session *session
	flags   *flagSet
	path    string
	only    []string
}

func declareModels(s *session, flags *flagSet) *models {
	m := &models{session: s, flags: flags}
	g := flags.group("Describing models")
	g.StringVar(&m.path, "models", "",
		"show the columns of `FILE`, a table with a model column, beside each model; a url column links its name")
	g.StringArrayVar(&m.only, "only", nil,
		"list only the models that have `COL=VALUE` in that table, with the operators of --where; "+
			"every vote still counts; repeatable")
	return m
}

// read returns the table, or nil if none is given.
func (m *models) read(ctx context.Context) (*leaderboard.ModelTable, error) {
	if !m.flags.given("models") {
		return nil, nil
	}
	return leaderboard.ReadModels(ctx, m.session.files().Open(m.path))
}
