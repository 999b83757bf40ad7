//go:build integration && unix

package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// startMySQL returns a client of a new server, which listens only on a socket in its own folder.
func startMySQL(t *testing.T) func(statements string) string {
	folder := t.TempDir()
	socket := "--socket=" + filepath.Join(folder, "socket")
	server := []string{"--no-defaults", "--datadir=" + filepath.Join(folder, "data")}
	if os.Geteuid() == 0 {
		server = append(server, "--user=root")
	}
	run(t, exec.CommandContext(t.Context(), "mysqld", append(slices.Clip(server), "--initialize-insecure")...))
	server = append(server, socket, "--skip-networking", "--mysqlx=OFF")
	daemon := exec.CommandContext(t.Context(), "mysqld", server...)
	if err := daemon.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() }) // the end of the context has killed it

	client := func(program string, args ...string) string {
		args = append([]string{"--no-defaults", socket, "--user=root"}, args...)
		return run(t, exec.CommandContext(t.Context(), program, args...))
	}
	client("mysqladmin", "--wait=20", "create", "arena")
	return func(statements string) string { return client("mysql", "--batch", "--execute", statements, "arena") }
}

func TestMySQLQuery(t *testing.T) {
	client := startMySQL(t)
	checkOddVotes(t, "mysql", client)

	client(`SET time_zone = '+00:00'; CREATE TABLE raw (model_a TEXT, model_b TEXT, winner TEXT, zoned TEXT, plain TEXT,
		seconds DOUBLE, millis BIGINT, nanos BIGINT); ` + insertTimedVotes() + `;
		CREATE TABLE timed (instant TIMESTAMP(1) NULL, naive DATETIME(1), day DATE)
		SELECT *, plain AS instant, plain AS naive, LEFT(plain, 10) AS day FROM raw`)
	checkPeriodQueries(t, "mysql", func(query string) string { return client("SET time_zone = '+13:00'; " + query) })
	checkOddTimes(t, "mysql", client)
}
