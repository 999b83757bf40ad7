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

func TestMySQLQuery(t *testing.T) { checkOddVotes(t, "mysql", startMySQL(t)) }
