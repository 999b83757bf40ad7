// Package postgres reads a table of votes from PostgreSQL by URL, and keeps the password out of every error.
package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votesql"
)

const (
	connectTimeout = 30 * time.Second
	// unknownSetting is the SQLSTATE of a URL parameter that the server does not know.
	unknownSetting = "42704"
	urlAdvice      = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with @ / ? & % in a name " +
		"or password as %40 %2F %3F %26 %25, or give the password in PGPASSWORD"
)

// IsURL reports whether an argument is meant as a PostgreSQL URL, even a malformed one.
func IsURL(argument string) bool {
	scheme, _, found := strings.Cut(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(argument)), "jdbc:"), ":/")
	scheme, _, _ = strings.Cut(scheme, "+") // SQLAlchemy adds its driver
	return found && (scheme == "postgres" || scheme == "postgresql")
}

// Source returns the rows of a table or view. Like psql, it takes what the URL leaves out from
// the PG environment variables and the password file.
func Source(address, table string) rows.Source {
	return rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		config, err := parse(address)
		if err != nil {
			return err
		}
		db := stdlib.OpenDB(*config)
		defer db.Close() //nolint:errcheck // only read
		connection, err := db.Conn(ctx)
		if err != nil {
			return connectError(err, config)
		}
		defer connection.Close() //nolint:errcheck // only read
		// A server may be set to write dates with the day first, and to round numbers.
		if _, err := connection.ExecContext(ctx, "SET DateStyle = ISO; SET extra_float_digits = 3"); err != nil {
			return connectError(err, config)
		}
		// Otherwise the server goes on counting for a client that has gone.
		// Older servers refuse this, which does no harm.
		_, _ = connection.ExecContext(ctx, "SET client_connection_check_interval = '500ms'")
		return rows.Each(ctx, votesql.Table{Name: table, Dialect: votesql.Postgres}.Source(connection), hint, visit)
	})
}

// parse quotes nothing of a bad URL, where there is no telling which part is the password.
func parse(address string) (*pgx.ConnConfig, error) {
	malformed := usage.Errorf("the PostgreSQL URL is malformed; %s", urlAdvice)
	_, rest, found := strings.Cut(address, "://")
	if !found || !passwordIsInPlace(rest) {
		return nil, malformed
	}
	config, err := pgx.ParseConfig("postgres://" + rest)
	if file := (*fs.PathError)(nil); errors.As(err, &file) {
		return nil, fmt.Errorf("cannot connect to PostgreSQL: %w", file)
	} else if err != nil {
		return nil, malformed
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeExec // a pooler cannot keep prepared statements
	return config, nil
}

// passwordIsInPlace reports whether no part of a password can be taken for a host, a database or
// an option, which would be sent out and shown. rest is the URL after its scheme.
func passwordIsInPlace(rest string) bool {
	if user, after, found := strings.Cut(rest, "@"); found {
		if strings.ContainsAny(user, "/?") || strings.Contains(after, "@") {
			return false
		}
		rest = after
	}
	place, query, _ := strings.Cut(rest, "?")
	holdsPassword := func(s string) bool {
		decoded, _ := url.PathUnescape(s)
		return strings.Contains(strings.ToLower(s+decoded), "password=")
	}
	for parameter := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(parameter, "=")
		if name != "password" && name != "sslpassword" && holdsPassword(parameter) {
			return false
		}
	}
	return !holdsPassword(place)
}

// connectError does not wrap the driver's error, which holds the whole configuration.
func connectError(err error, config *pgx.ConnConfig) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	attempts := slices.Compact(strings.Split(err.Error(), "\n")) // those with and without TLS often fail alike
	words := strings.Join(strings.Fields(strings.Join(attempts, " ")), " ")
	var refusal *pgconn.PgError
	if errors.As(err, &refusal) {
		if refusal.Code == unknownSetting { // it may be the rest of a password after an &
			return usage.Errorf("PostgreSQL does not know one of the URL's parameters; %s", urlAdvice)
		}
		words = refusal.Message
	}
	if config.Password != "" {
		words = strings.ReplaceAll(words, config.Password, "***")
	}
	return fmt.Errorf("cannot connect to PostgreSQL: %s", message.Printable(words))
}
