// Service is a small arena back end, built on btrank's public API alone.
// Votes are kept in a bbolt file, and loaded into a live.Arena at each start. docs/library.md lists the routes.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

func main() {
	address := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	path := flag.String("db", "votes.db", "the `file` that keeps the votes")
	models := flag.String("models", "", "the only `names` to draw and take votes on, between commas (default: any)")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*address, *path, strings.FieldsFunc(*models, func(r rune) bool { return r == ',' })); err != nil {
		log.Fatal(err)
	}
}

func run(address, path string, models []string) (err error) {
	store, err := openStore(path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.close()) }()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	service, err := newService(ctx, store, models)
	if err != nil {
		return err
	}

	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:        routes(service, access{token: os.Getenv(tokenVariable), listener: listener.Addr()}),
		MaxHeaderBytes: maxRequestBytes,
		ReadTimeout:    10 * time.Second, WriteTimeout: time.Minute, IdleTimeout: time.Minute,
	}
	log.Printf("%d votes in %s; listening on http://%s", service.arena.Votes(), path, listener.Addr())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	grace, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}
