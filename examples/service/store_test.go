package main

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestADamagedDatabaseIsAnError(t *testing.T) {
	const votes = 60
	a := emptyArena(t)
	for i := range votes {
		expect(t, a, "/votes", voteBody(fmt.Sprintf("%0100d", i), "ash", "birch", "a"), http.StatusCreated, "")
	}
	whole, err := os.ReadFile(a.store.db.Path())
	if err != nil {
		t.Fatal(err)
	}

	page := a.store.db.Info().PageSize
	damaged := map[string][]byte{"cut in the header": whole[:100]}
	for at := 2 * page; at < len(whole); at += page {
		damaged[fmt.Sprint("cut at ", at)] = whole[:at]
		damaged[fmt.Sprint("wiped from ", at)] = slices.Concat(whole[:at], bytes.Repeat([]byte{0}, len(whole)-at))
	}
	refused := 0
	for name, data := range damaged {
		path := filepath.Join(t.TempDir(), "votes.db")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		switch got, err := storedVotes(t, path); {
		case err != nil && strings.Contains(err.Error(), path):
			refused++
		case err != nil || got != votes: // the end of the file is room to grow, and may go
			t.Errorf("%s: %d votes, %v", name, got, err)
		}
	}
	if refused < 5 {
		t.Errorf("only %d of %d files were refused", refused, len(damaged))
	}
}

func storedVotes(t *testing.T, path string) (int64, error) {
	store, err := openStore(path)
	if err != nil {
		return 0, err
	}
	defer store.close() //nolint:errcheck // no vote was written
	a, err := newService(t.Context(), store, nil)
	if err != nil {
		return 0, err
	}
	return a.arena.Votes(), nil
}
