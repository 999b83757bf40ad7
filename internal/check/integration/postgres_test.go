//go:build integration && unix

package integration

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const password = "s3c-ret9"

type postgres struct {
	programs string // the folder of initdb and psql
	address  string
}

func (p postgres) url(password string) string {
	return "postgres://arena:" + password + "@" + p.address + "/postgres"
}

func (p postgres) psql(t *testing.T, statements ...string) string {
	t.Helper()
	args := []string{"--no-psqlrc", "--quiet", "--csv", "--set", "ON_ERROR_STOP=1", p.url(password)}
	for _, statement := range statements {
		args = append(args, "--command", statement)
	}
	return run(t, exec.CommandContext(t.Context(), filepath.Join(p.programs, "psql"), args...))
}

func findPostgres(t *testing.T) string {
	initdb, err := exec.LookPath("initdb")
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); err != nil && len(debian) > 0 {
		initdb, err = debian[len(debian)-1], nil
	}
	if err == nil {
		initdb, err = filepath.EvalSymlinks(initdb)
	}
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Dir(initdb)
}

// unprivileged gives folder to a user that PostgreSQL agrees to run as, which root is not.
func unprivileged(t *testing.T, folder string) *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		t.Fatal(err)
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	if err := errors.Join(uidErr, gidErr, os.Chown(folder, uid, gid)); err != nil {
		t.Fatal(err)
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
}

func startPostgres(t *testing.T) postgres {
	folder, err := os.MkdirTemp("", "btrank-postgres-") // no other user can enter a t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(listener.Close(), os.WriteFile(filepath.Join(folder, "password"), []byte(password), 0o644)); err != nil {
		t.Fatal(err)
	}

	p, owner := postgres{findPostgres(t), listener.Addr().String()}, unprivileged(t, folder)
	asOwner := func(program string, args ...string) {
		command := exec.CommandContext(context.Background(), filepath.Join(p.programs, program), args...)
		command.Dir, command.SysProcAttr = folder, &syscall.SysProcAttr{Credential: owner}
		run(t, command)
	}
	asOwner("initdb", "--pgdata=data", "--username=arena", "--pwfile=password", "--auth=scram-sha-256",
		"--encoding=UTF8", "--no-locale", "--no-sync")
	settings := fmt.Sprintf("-h 127.0.0.1 -p %d -k '' -c fsync=off -c DateStyle=German", listener.Addr().(*net.TCPAddr).Port)
	asOwner("pg_ctl", "start", "--wait", "--pgdata=data", "--log=log", "--options", settings)
	t.Cleanup(func() { asOwner("pg_ctl", "stop", "--pgdata=data", "--mode=immediate") })
	return p
}

func TestPostgres(t *testing.T) {
	p, votes := startPostgres(t), writeVotes(t)
	p.psql(t,
		`CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)`,
		`CREATE TABLE votes (model_a text COLLATE caseless, model_b text, winner text, language text, topic char(9), n int,
			task int, account text COLLATE caseless)`,
		`\copy votes FROM '`+votes+`' CSV HEADER`,
		`ALTER TABLE votes ADD day date DEFAULT '2024-08-03', ADD conversation json DEFAULT '[]'`,
		`CREATE SCHEMA "Arena"`,
		`CREATE VIEW "Arena"."v""; DROP TABLE votes; --" AS SELECT model_a AS "Left", model_b AS "Right", winner, n AS count FROM votes`,
		`CREATE VIEW mislabelled AS SELECT * FROM votes UNION ALL SELECT 'alpha', '007', 'maybe', '', '', 1, 1, '', NULL, NULL FROM generate_series(1, 3)`,
		`CREATE VIEW with_ids AS SELECT model_a, model_b, winner, language, topic, task AS prompt_id, account AS user_id FROM votes`,
		`CREATE VIEW uncounted AS SELECT model_a, model_b, winner, nullif(n, 5) AS n FROM votes`,
	)
	const oddName = `Arena.v"; DROP TABLE votes; --`
	url, want := p.url(password), boards(t, votes)
	wantCounted := boards(t, votes, "--columns", "count=n", "--by", "none")

	t.Run("read directly", func(t *testing.T) {
		checkBoards(t, want, url, "--table", "votes")
		checkBoards(t, want, "postgresql://"+p.address+"/postgres?user=arena&password="+password, "--table", "public.votes")
		checkBoards(t, wantCounted, url, "--table", oddName)
		checkBoards(t, boards(t, votes, "--where", "n>1"), url, "--table", "votes", "--where", "n>1", "--where", "day=2024-08-03")
		checkBoards(t, want, url, "--table", "mislabelled", "--skip-bad-rows")
		counts := filepath.Join(t.TempDir(), "counts.parquet")
		leaderboard(t, "count", url, "--table", "votes", "-o", counts)
		checkBoards(t, want, counts)

		checkWidened(t, votes, url, "--table", "with_ids")
		hashed := filepath.Join(t.TempDir(), "hashed.parquet")
		leaderboard(t, "count", url, "--table", "with_ids", "-o", hashed)
		checkWidened(t, votes, hashed)
	})

	t.Run("printed query", func(t *testing.T) {
		count := func(args ...string) string {
			path := filepath.Join(t.TempDir(), "counts.csv")
			query := leaderboard(t, append([]string{"sql", "--dialect", "postgres"}, args...)...)
			if err := os.WriteFile(path, []byte(p.psql(t, query)), 0o644); err != nil {
				t.Fatal(err)
			}
			return path
		}
		checkBoards(t, want, count("--table", "votes", "--by", "language,topic"))
		checkWidened(t, votes, count("--table", "votes", "--by", "language,topic", "--cluster", "task,account"))
		checkBoards(t, wantCounted, count("--table", oddName, "--columns", "a=Left,b=Right,count=count"))
		checkFails(t, 1, `"maybe"`, count("--table", "mislabelled"))
		checkFails(t, 1, `column "count"`, count("--table", "uncounted", "--columns", "count=n"))
	})

	t.Run("periods", func(t *testing.T) {
		p.psql(t, `CREATE TABLE raw (model_a text, model_b text, winner text, zoned text, plain text,
			seconds float8, millis bigint, nanos numeric)`, insertTimedVotes(),
			`CREATE VIEW timed AS
			SELECT *, zoned::timestamptz instant, plain::timestamp naive, plain::date AS day FROM raw`)
		t.Setenv("PGTZ", sessionZone)
		client := func(statements string) string { return p.psql(t, statements) }
		checkPeriodQueries(t, "postgres", client)
		checkOddTimes(t, "postgres", client)
		for i, column := range timeColumns {
			checkPeriods(t, periods[i%len(periods)], url, "--table", "timed", "--time", column)
		}

		// The database groups by day, yet a filter still sees the hour.
		const noon = "<2024-02-29T12:00:00Z"
		want := periodBoards(t, "month", save(t, timedVotes()), "--time", "zoned", "--where", "zoned"+noon)
		got := periodBoards(t, "month", url, "--table", "timed", "--time", "instant", "--where", "instant"+noon)
		if !reflect.DeepEqual(want, got) {
			t.Error("a cut-off within a day gives other boards than in a file")
		}
	})

	t.Run("another encoding", func(t *testing.T) {
		const table = `CREATE TABLE votes AS SELECT 'Łódź' model_a, 'ash' model_b, 'a' winner`
		want := boards(t, save(t, "model_a,model_b,winner\nŁódź,ash,a\n"))
		for _, encoding := range []string{"latin2", "sql_ascii"} {
			p.psql(t, "CREATE DATABASE "+encoding+" TEMPLATE template0 ENCODING "+encoding,
				`\connect `+encoding, `\encoding UTF8`, table)
			checkBoards(t, want, strings.TrimSuffix(url, "postgres")+encoding, "--table", "votes")
		}
		checkBoards(t, boards(t, votes), url+"?client_encoding=LATIN1", "--table", "votes")
	})

	t.Run("grants on columns", func(t *testing.T) {
		p.psql(t, "CREATE USER analyst PASSWORD '"+password+"'", `GRANT USAGE ON SCHEMA "Arena" TO analyst`,
			`GRANT SELECT (model_a, model_b, winner, language) ON votes TO analyst`,
			`GRANT SELECT (model_a, model_b, winner, prompt_id) ON with_ids TO analyst`,
			`GRANT SELECT ("Left", "Right", winner) ON "Arena"."v""; DROP TABLE votes; --" TO analyst`)
		analyst := strings.Replace(url, "arena:", "analyst:", 1)
		checkBoards(t, boards(t, votes, "--by", "language"), analyst, "--table", "votes")
		checkFails(t, 1, `may not read the column "count"`, analyst, "--table", oddName)
		checkFails(t, 1, "--cluster none", analyst, "--table", "with_ids")
		checkBoards(t, boards(t, votes, "--by", "none"), analyst, "--table", "with_ids", "--cluster", "none")
		checkFails(t, 1, "permission denied", analyst, "--table", "uncounted")
	})

	t.Run("the setting at fault is named", func(t *testing.T) {
		checkFails(t, 2, `parameter "schema"`, url+"?schema=public", "--table", "votes")
		checkFails(t, 1, `parameter "statement_timeout"`, url+"?statement_timeout=soon", "--table", "votes")
		for variable, value := range map[string]string{"PGTZ": "Nowhere", "PGOPTIONS": "-c work_mem=much"} {
			t.Run(variable, func(t *testing.T) {
				t.Setenv(variable, value)
				checkFails(t, 1, variable, url, "--table", "votes")
			})
		}
	})

	t.Run("errors keep the password", func(t *testing.T) {
		for _, out := range []string{
			checkFails(t, 1, `"maybe"`, url, "--table", "mislabelled"),
			checkFails(t, 1, "does not exist", url, "--table", "nothing"),
			checkFails(t, 1, "Elo", url, "--table", "votes", "--method", "elo"),
			checkFails(t, 1, "authentication failed", p.url(password+"x"), "--table", "votes"),
			checkFails(t, 1, "does not exist", url+password, "--table", "votes"),
			checkFails(t, 1, "TLS", url+"?sslmode=require", "--table", "votes"),
			checkFails(t, 2, "parameters", url+"?password="+password+"&ret9=1", "--table", "votes"),
			checkFails(t, 2, "--table", url),
		} {
			if strings.Contains(out, "s3c") || strings.Contains(out, "ret9") {
				t.Errorf("the password is in %s", out)
			}
		}
	})
}
