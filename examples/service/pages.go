package main

import (
	"bytes"
	"context"
	_ "embed" // for the empty page
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"strings"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
	"github.com/btrank/btrank/leaderboard/report"
)

//go:embed empty.html
var emptyHTML string

var emptyPage = template.Must(template.New("empty").Parse(emptyHTML))

// page is what sets one page apart. Host and Vote are filled in only for the empty one.
type page struct {
	Title, Lack string
	Link        report.Link
	Host, Vote  string
}

var (
	boardsPage = page{
		Title: "Arena", Lack: "There are no votes yet.", Link: report.Link{Text: "Ratings over time", URL: "history.html"},
	}
	historyPage = page{
		Title: "Arena over time", Lack: "There are no votes with a time yet.", Link: report.Link{Text: "Leaderboard", URL: "./"},
	}
)

// ranker returns a result to serve.
type ranker func(context.Context) (*leaderboard.Result, error)

func (s *service) boards(query live.Query) ranker {
	return func(ctx context.Context) (*leaderboard.Result, error) { return s.arena.Boards(ctx, query) }
}

// writer writes a result in one format.
type writer func(io.Writer, *http.Request, *leaderboard.Result) error

func serveJSON(rank ranker) http.HandlerFunc {
	return serve("application/json", rank, func(w io.Writer, _ *http.Request, result *leaderboard.Result) error {
		return result.WriteJSON(w)
	})
}

// servePage shows a result. If that has no votes, it says what is lacking, and offers a vote to post.
func (s *service) servePage(rank ranker, p page) http.HandlerFunc {
	return serve("text/html; charset=utf-8", rank, func(w io.Writer, r *http.Request, result *leaderboard.Result) error {
		if result.Input.Votes > 0 {
			return report.Leaderboard(result).WithLinks(p.Link).Write(w, report.FormatHTML, report.Options{Title: p.Title})
		}
		b, err := s.nextBallot(r.Context())
		if err != nil {
			return err
		}
		b.Outcome = leaderboard.WinA
		vote, err := json.Marshal(b)
		if err != nil {
			return err
		}
		empty := p
		empty.Host, empty.Vote = r.Host, strings.ReplaceAll(string(vote), "'", `\u0027`) // it stands in a shell's quotes
		return emptyPage.Execute(w, empty)
	})
}

func serve(contentType string, rank ranker, write writer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body bytes.Buffer
		result, err := rank(r.Context())
		if err == nil {
			err = write(&body, r, result)
		}
		if err != nil {
			fail(w, err)
			return
		}
		begin(w, http.StatusOK, contentType)
		_, _ = body.WriteTo(w) // it fails only if the client has gone
	}
}
