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
)

// ballots is the bucket that maps each id to its ballot as JSON.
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

// put returns only once the ballot is synced to disk.
func (s *store) put(b stamped) error {
	data, err := json.Marshal(b)
	if err != nil {
		return err
	}
	return s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket(ballots).Put([]byte(b.ID), data) })
}

func (s *store) get(id string) (b ballot, found bool, err error) {
	err = s.db.View(func(tx *bolt.Tx) error {
		data := tx.Bucket(ballots).Get([]byte(id))
		found = data != nil
		if !found {
			return nil
		}
		return json.Unmarshal(data, &b)
	})
	return b, found, err
}

func (s *store) each(visit func(stamped) error) (err error) {
	defer explainDamage(s.db.Path(), &err, debug.SetPanicOnFault(true))
	return s.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(ballots).ForEach(func(id, data []byte) error {
			var b stamped
			err := json.Unmarshal(data, &b)
			if err == nil {
				err = visit(b)
			}
			if err != nil {
				return fmt.Errorf("%s, vote %q: %w", s.db.Path(), id, err)
			}
			return nil
		})
	})
}
