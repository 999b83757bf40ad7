package cli

import (
	"strings"
	"testing"
)

func TestFilesWithNoHeader(t *testing.T) {
	inFolder(t, map[string]string{
		"bare.csv":   "Our votes /  / ash;birch;a / ash;birch;a / birch;ash;tie",
		"hashes.csv": "#2,#1,#3 / ash,birch,a",
		"headed.csv": "winner,loser / ash,birch",
		"cells.csv":  "ash>birch / ash>birch",
		"twice.csv":  "ash,birch,a / ash,birch,a / ash,birch,b",
	})
	const positions = " --columns a=#1,b=#2,winner=#3"
	checkEndings(t, []ending{
		{"count bare.csv" + positions, statusDone, "ash,birch,model_a,2\nbirch,ash,tie,1"},
		{"count hashes.csv" + positions, statusDone, "birch,ash,model_a,1"},
		{"count cells.csv --columns ranking=#1", statusDone, "ash,birch,model_a,2"},
		{"count bare.csv --columns a=#1,b=#2,winner=#4", statusFailed, `no column "#4"`},
		{"count headed.csv --columns winner=#1,loser=#2", statusFailed, "starts with a header"},
		{"count twice.csv", statusFailed, "a=#N,b=#N"},
		{"count twice.csv --columns a=ash,b=birch,winner=a", statusFailed, "a=#N,b=#N"},
	})
}

func TestLayoutsInEveryCommand(t *testing.T) {
	inFolder(t, map[string]string{
		"ballots.csv": "q,m,place / 1,ash,1 / 1,elm,2 / 1,fir,3 / 2,elm,1 / 2,ash,2",
		"parts.csv":   "c1,l1,c2,l2,human,judge / x,1,x,2,a,x + 1 / x,1,x,2,b,b",
		"alpaca.json": `[{"generator_1": "elm", "generator_2": "ash", "preference": 1.75}]`,
		"late.jsonl":  strings.Repeat(`{"m1": "x", "m2": "y", "r1": 1, "r2": 2} / `, 30_000) + `{"m3": "z", "r3": 1}`,
		"plain.jsonl": `{"a": "elm", "b": "ash", "winner": "b"}`,
	})
	const roles = " ballots.csv --columns ballot=q,model=m,rank=place"
	checkEndings(t, []ending{
		{"winrate --baseline elm --format json" + roles, statusDone, `"cluster": "ballot"`},
		{"winrate --baseline fir" + roles, statusDone, "100.0%"},
		{"count" + roles, statusDone, "winner,ballot_hash,count"},
		{"rank --cluster ballot --format json" + roles, statusDone, `"cluster": "ballot"`},
		{"audit" + roles, statusDone, "2 ballots"},
		{"rank --method elo" + roles, statusFailed, "holds ballots"},
		{"agree parts.csv --label human,judge --columns a=c1+l1,b=c2+l2", statusDone, "100"},
		{"count late.jsonl --columns model=m*,rank=r*", statusFailed, "unexpected model"},
		{"winrate alpaca.json", statusDone, "75.0%"},
		{"winrate plain.jsonl --baseline elm --by topic", statusFailed, `no column "topic"`},
		{"sql --dialect sqlite --table v --columns rank_a=x,rank_b=y", statusDone, `AS "rank_b"`},
		{"sql --dialect sqlite --table v --columns second_winner=y", statusDone, `AS "g2_winner"`},
		{"sql --dialect sqlite --table v --columns ranking=r", statusUsage, "the role ranking"},
		{"sql --dialect sqlite --table v --columns model=m --by model", statusDone, `AS "model"`},
	})
}

func TestAFileForEachModel(t *testing.T) {
	inFolder(t, map[string]string{
		"runs/gpt-3.5.csv":  "Results / task,score / t1,1 / t2,1",
		"runs/elm.v2.jsonl": `{"task": "t1", "score": 0} / {"task": "t2", "score": 0}`,
		"oak-1.5":           "a,winner / elm,b",
		"counts.csv":        "model_a,model_b,winner,count / elm,oak-1.5,model_b,2",
	})
	checkEndings(t, []ending{
		{"count runs --columns model=@file --cluster none", statusDone, "elm.v2,gpt-3.5,model_b,2"},
		{"count runs", statusFailed, "model=NAME"},
		{"count oak-1.5 counts.csv --columns b=@file", statusDone, "elm,oak-1.5,model_b,3"},
		{"count counts.csv --by topic --columns topic=@file", statusDone, "model_b,counts,2"},
	})
}

func TestFormatsOfOtherFieldsAreNamed(t *testing.T) {
	inFolder(t, map[string]string{
		"games.pgn": `[Event "Open"] / [White "ash"] / [Black "elm"] / [Result "1-0"] /  / 1. e4 e5 1-0`,
		"new.soc":   "# FILE NAME: new.soc / # NUMBER ALTERNATIVES: 2 / # ALTERNATIVE NAME 1: ash / 3: 1,2 / 1: 2,1",
		"old.soc":   "2 / 1,ash / 2,elm / 4,4,2 / 3,1,2 / 1,2,1",
		"notes.csv": "# NUMBER OF VOTES: 1 / a,b,winner / ash,elm,a",
	})
	checkEndings(t, []ending{
		{"games.pgn", statusFailed, "PGN"},
		{"new.soc", statusFailed, "PrefLib"},
		{"old.soc", statusFailed, "PrefLib"},
		{"count notes.csv", statusDone, "ash,elm"},
	})
}
