// Package integration holds the tests that need other programs. Run them with
//
//	go test -tags integration ./internal/check/integration
//
// They need on PATH a python with pandas, pyarrow, polars and duckdb, MySQL's server and clients, and
// spark-sql with SPARK_HOME set. PostgreSQL's initdb may be on PATH or where Debian puts it.
// Servers listen on loopback only.
package integration
