package main

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// tokenVariable holds the token. A flag would show it in the list of processes.
const tokenVariable = "ARENA_TOKEN"

// access says who may change and delete votes: whoever has the token or, without one, this machine alone.
type access struct {
	token    string
	listener net.Addr
}

func (a access) guard(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		given, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		switch {
		case a.token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(a.token)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, http.StatusUnauthorized, "send the token, as Authorization: Bearer TOKEN")
		// A web page can point its own name at loopback, and so the name that was asked for counts too.
		case a.token == "" && (!isLoopback(a.listener.String()) || !isLoopback(r.Host)):
			refuse(w, http.StatusForbidden, "beyond loopback this needs a token; start the service with "+tokenVariable)
		default:
			next(w, r)
		}
	}
}

func isLoopback(address string) bool {
	host := (&url.URL{Host: address}).Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}
