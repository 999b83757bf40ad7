package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// ballots is the bucket that maps each id to its ballot as JSON.
var ballots = []byte("ballots")

// store keeps ballots on disk.
type store struct{ db *bolt.DB }

func openStore(path string) (*store, error) {
	db, err := bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%s is in use by another service; stop that one, or give another file with -db", path)
	} else if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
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

func (s *store) close() error { return s.db.Close() }

// put returns only once the ballot is synced to disk.
func (s *store) put(b ballot) error {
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

func (s *store) each(visit func(ballot) error) error {
	return s.db.View(func(tx *bolt.Tx) error {
		return tx.Bucket(ballots).ForEach(func(id, data []byte) error {
			var b ballot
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
