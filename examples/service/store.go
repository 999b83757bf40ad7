package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/btrank/btrank/leaderboard/live"
)

// ballots is the bucket that maps each id to its entry as JSON.
var ballots = []byte("ballots")

// store keeps ballots on disk.
type store struct{ db *bolt.DB }

func openStore(path string) (s *store, err error) {
	defer explainDamage(path, &err, debug.SetPanicOnFault(true))
	if err := checkNotCut(path); err != nil {
		return nil, err
	}
	db, err := openDatabase(path, false)
	if err != nil {
		return nil, err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		_, err := tx.CreateBucketIfNotExists(ballots)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &store{db}, nil
}

func openDatabase(path string, readOnly bool) (*bolt.DB, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second, ReadOnly: readOnly})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s is in use by another service; stop that one, or give another file with -db", path)
	} else if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	return db, nil
}

// checkNotCut refuses a file that ends before its last page. Opened only to be read, bbolt looks at no more than
// the header; opened to be written, it would read past the end.
func checkNotCut(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return nil // it is new, or opening it will say what is wrong
	}
	db, err := openDatabase(path, true)
	if err != nil {
		return err
	}
	defer db.Close() //nolint:errcheck // it was only read
	return db.View(func(tx *bolt.Tx) error {
		if info.Size() < tx.Size() {
			return fmt.Errorf("%s is cut short, at %d of %d bytes; restore it from a copy",
				path, info.Size(), tx.Size())
		}
		return nil
	})
}

// explainDamage is deferred. It turns the panic with which bbolt meets a damaged page into an error.
func explainDamage(path string, err *error, panicOnFault bool) {
	debug.SetPanicOnFault(panicOnFault)
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s is damaged (%v); restore it from a copy", path, cause)
	}
}

func (s *store) close() error { return s.db.Close() }

// put stores all the entries or none, and returns only once they are synced to disk.
func (s *store) put(entries ...entry) error {
	return s.db.Update(func(tx *bolt.Tx) error {
		for _, e := range entries {
			data, err := json.Marshal(e)
			if err != nil {
				return err
			}
			if err := tx.Bucket(ballots).Put([]byte(e.ID), data); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *store) get(id string) (e entry, found bool, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		data := tx.Bucket(ballots).Get([]byte(id))
		found = data != nil
		if !found {
			return nil
		}
		return json.Unmarshal(data, &e)
	})
	return e, found, err
}

// votes yields the votes that are not withdrawn.
func (s *store) votes(yield func(live.Record, error) bool) {
	err := s.db.View(func(tx *bolt.Tx) (err error) {
		defer explainDamage(s.db.Path(), &err, debug.SetPanicOnFault(true))
		cursor := tx.Bucket(ballots).Cursor()
		for id, data := cursor.First(); id != nil; id, data = cursor.Next() {
			var e entry
			if err := json.Unmarshal(data, &e); err != nil {
				return fmt.Errorf("%s, vote %q: %w", s.db.Path(), id, err)
			}
			if !e.Withdrawn && !yield(live.Record{ID: e.ID, Vote: e.vote()}, nil) {
				break
			}
		}
		return nil
	})
	if err != nil {
		yield(live.Record{}, err)
	}
}
