// Package postgres reads a table of votes from PostgreSQL by URL, and keeps the password out of every error.
package postgres

import (
	"cmp"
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
	urlAdvice      = "write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with @ / ? & % in a name " +
		"or password as %40 %2F %3F %26 %25, or give the password in PGPASSWORD"
)

// The SQLSTATEs by which a server refuses a setting.
const (
	unknownSetting = "42704"
	badValue       = "22023"
	fixedSetting   = "55P02"
	badOption      = "42601"
)

// setUp undoes what a server may be set to: dates with the day first, rounded numbers, and text in its own
// encoding. A database in SQL_ASCII has none to convert from, and its bytes are read as those of a file are.
const setUp = `SET DateStyle = ISO; SET extra_float_digits = 3;
SELECT set_config('client_encoding', 'UTF8', false) WHERE current_setting('server_encoding') <> 'SQL_ASCII'`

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
			return connectError(err, config, address)
		}
		defer connection.Close() //nolint:errcheck // only read
		if _, err := connection.ExecContext(ctx, setUp); err != nil {
			return connectError(err, config, address)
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
	origin := blameForParsing(err, address)
	switch file, unopened := errors.AsType[*fs.PathError](err); {
	case unopened && origin != "":
		return nil, fmt.Errorf("cannot connect to PostgreSQL: %w; check %s", file, origin)
	case unopened:
		return nil, fmt.Errorf("cannot connect to PostgreSQL: %w", file)
	case origin != "":
		return nil, usage.Errorf("cannot connect to PostgreSQL with the value of %s; correct or remove it", origin)
	case err != nil:
		return nil, malformed
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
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
func connectError(err error, config *pgx.ConnConfig, address string) error {
	if errors.Is(err, context.Canceled) {
		return context.Canceled
	}
	attempts := slices.Compact(strings.Split(err.Error(), "\n")) // those with and without TLS often fail alike
	words := strings.Join(strings.Fields(strings.Join(attempts, " ")), " ")
	errorf := fmt.Errorf
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		words = refusal.Message
		origin := blameForRefusal(refusal, config.RuntimeParams, address)
		if refusal.Code == unknownSetting {
			errorf = usage.Errorf
		}
		switch {
		case origin != "" && slices.Contains([]string{unknownSetting, badValue, fixedSetting, badOption}, refusal.Code):
			words += "; correct or remove " + origin
		case refusal.Code == unknownSetting: // it may be the rest of a password after an &
			return usage.Errorf("PostgreSQL does not know one of the URL's parameters; %s", urlAdvice)
		}
	}
	if config.Password != "" {
		words = strings.ReplaceAll(words, config.Password, "***")
	}
	return errorf("cannot connect to PostgreSQL: %s", message.Printable(words))
}
