package main

import (
	"bytes"
	_ "embed" // for the empty page
	"encoding/json"
	"errors"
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

// view is a result to serve: as a page if it has a title, and otherwise as JSON.
type view struct {
	History    bool
	Title      string
	Link       report.Link
	Host, Vote string // for the empty page
}

var (
	boardsPage  = view{Title: "Arena", Link: report.Link{Text: "Ratings over time", URL: "history.html"}}
	historyPage = view{History: true, Title: "Arena over time", Link: report.Link{Text: "Leaderboard", URL: "./"}}
)

func (s *service) serve(v view) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body bytes.Buffer
		contentType, err := s.write(&body, r, v)
		if err != nil {
			fail(w, err)
			return
		}
		begin(w, http.StatusOK, contentType)
		_, _ = body.WriteTo(w) // it fails only if the client has gone
	}
}

func (s *service) write(w io.Writer, r *http.Request, v view) (contentType string, err error) {
	const html = "text/html; charset=utf-8"
	rank := s.arena.Boards
	if v.History {
		rank = s.arena.History
	}
	result, err := rank(r.Context(), live.Query{HeadToHead: v.Title != ""})
	if errors.Is(err, leaderboard.ErrLimit) { // the page then says that no pair was tested
		result, err = rank(r.Context(), live.Query{})
	}
	switch {
	case err != nil:
		return "", err
	case v.Title == "":
		return "application/json", result.WriteJSON(w)
	case result.Input.Votes > 0:
		document := report.Leaderboard(result).WithLinks(v.Link)
		return html, document.Write(w, report.FormatHTML, report.Options{Title: v.Title})
	}

	b, err := s.nextBallot(r.Context())
	b.Outcome = leaderboard.WinA
	vote, _ := json.Marshal(b)                                               // it holds only texts and a valid outcome
	v.Host, v.Vote = r.Host, strings.ReplaceAll(string(vote), "'", `\u0027`) // it stands in a shell's quotes
	return html, errors.Join(err, emptyPage.Execute(w, v))
}
