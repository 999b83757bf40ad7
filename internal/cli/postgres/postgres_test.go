package postgres

import (
	"errors"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/message/usage"
)

// Tests against a server are in internal/check/integration. Nothing here connects.

func TestIsURL(t *testing.T) {
	for argument, want := range map[string]bool{
		"postgres://db": true, "postgresql:///arena": true, "POSTGRES://db": true, "postgresql+psycopg://db": true,
		"jdbc:postgresql://db": true, "postgres:/u:p@db": true,
		"postgres": false, "postgres.csv": false, "postgres/votes.csv": false, "c:/postgres": false,
	} {
		if IsURL(argument) != want {
			t.Errorf("IsURL(%q) is not %v", argument, want)
		}
	}
}

func TestPasswordIsFound(t *testing.T) {
	for address, want := range map[string]string{
		"postgres://u:s3%40c%2Fret@db.invalid/arena":                     "s3@c/ret",
		"postgresql+psycopg://u:s3:c#ret@db.invalid/arena":               "s3:c#ret",
		"postgres://db.invalid/arena?sslmode=disable&password=s3c%26ret": "s3c&ret",
	} {
		if config, err := parse(address); err != nil || config.Password != want || config.Host != "db.invalid" {
			t.Errorf("%s: error %v, or the wrong parts", address, err)
		}
	}
}

func TestSettingAtFaultIsNamed(t *testing.T) {
	for _, test := range []struct{ rest, variable, want string }{
		{"?sslmode=s3cret9", "", `parameter "sslmode"`},
		{"?sslmode=disable&connect_timeout=s3cret9", "PGSSLMODE", `parameter "connect_timeout"`},
		{"?sslrootcert=absent.pem", "", `parameter "sslrootcert"`},
		{"", "PGSSLMODE", "PGSSLMODE"},
		{"", "PGPORT", "PGPORT"},
		{"", "PGCONNECT_TIMEOUT", "PGCONNECT_TIMEOUT"},
		{"", "PGTARGETSESSIONATTRS", "PGTARGETSESSIONATTRS"},
		{"", "PGCHANNELBINDING", "PGCHANNELBINDING"},
		{"?servicefile=absent.conf", "PGSERVICE", `parameter "servicefile"`},
		{":99999/arena", "PGPORT", "the PostgreSQL URL is malformed"},
	} {
		t.Run(test.want, func(t *testing.T) {
			if test.variable != "" {
				t.Setenv(test.variable, "s3cret9")
			}
			_, err := parse("postgres://u:s3cret9@db.invalid" + test.rest)
			if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "s3c") {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestMalformedURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, address := range []string{
		"postgres://u:s3c@ret9@db.invalid/arena",
		"postgres://u:12/s3c@db.invalid/arena",
		"postgres://u:s3c?ret9@db.invalid/arena",
		"postgres://u:s3c%zzret9@db.invalid/arena",
		"postgres://u:s3cret9/arena",
		"postgres:/u:s3cret9@db.invalid/arena",
		"postgres://u:s3cret9@db.invalid:port/arena",
		"postgres://u:s3cret9@[::1/arena",
		"postgres://db.invalid?password=s3c@ret9",
		"postgres://db.invalid/arena?password=s3c&ret9",
		"postgres://db.invalid/arena?password=s3cret9&sslmode=perhaps",
		"postgres://db.invalid/arena&password=s3cret9",
		"postgres://db.invalid/arena?user=u;Password=s3cret9",
	} {
		_, err := parse(address)
		if !errors.Is(err, usage.Err) || strings.Contains(err.Error(), "s3c") || strings.Contains(err.Error(), "ret9") {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
