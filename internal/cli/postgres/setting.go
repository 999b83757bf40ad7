package postgres

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/btrank/btrank/internal/message"
)

// setting is one that the URL or the environment can give.
type setting struct {
	parameter, variable string
	complaint           string // words of the driver's error if it cannot use the value
}

// settings are in the order in which complaints are tried, since some errors name two.
var settings = []setting{
	{"service", "PGSERVICE", "unable to find service"},
	{"servicefile", "PGSERVICEFILE", "failed to read service"},
	{"service", "PGSERVICE", "failed to read service"},
	{"port", "PGPORT", "invalid port"},
	{"port", "PGPORT", "port numbers"},
	{"connect_timeout", "PGCONNECT_TIMEOUT", "connect_timeout"},
	{"sslmode", "PGSSLMODE", "sslmode"},
	{"sslrootcert", "PGSSLROOTCERT", " CA "},
	{"sslcertmode", "PGSSLCERTMODE", "sslcertmode"},
	{"sslpassword", "PGSSLPASSWORD", "decrypt key"},
	{"sslkey", "PGSSLKEY", "sslkey"},
	{"sslcert", "PGSSLCERT", "cert"},
	{"target_session_attrs", "PGTARGETSESSIONATTRS", "target_session_attrs"},
	{"min_protocol_version", "PGMINPROTOCOLVERSION", "min_protocol_version"},
	{"max_protocol_version", "PGMAXPROTOCOLVERSION", "max_protocol_version"},
	{"channel_binding", "PGCHANNELBINDING", "channel_binding"},
	{"require_auth", "PGREQUIREAUTH", "require_auth"},
}

// origin says where the user gave a setting, or nothing if they did not. The URL overrides the environment.
func (s setting) origin(address string) string {
	switch {
	case slices.Contains(parameters(address), s.parameter):
		return "the URL's parameter " + message.Quote(s.parameter)
	case os.Getenv(s.variable) != "" && (s.parameter != "port" || !hasPort(address)):
		return "the variable " + s.variable
	}
	return ""
}

// parameters returns the names in a URL's query, in order.
func parameters(address string) []string {
	_, query, _ := strings.Cut(address, "?")
	var names []string
	for parameter := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(parameter, "=")
		names = append(names, name)
	}
	return names
}

func hasPort(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	place := rest[:strings.IndexAny(rest+"/", "/?")]
	return strings.Contains(place[strings.LastIndexAny(place, "@]")+1:], ":")
}

// blameForParsing returns the origin of the setting that the driver could not use, or nothing.
// The driver's words may quote a password, so they are only searched.
func blameForParsing(err error, address string) string {
	failure, ok := errors.AsType[*pgconn.ParseConfigError](err)
	if !ok {
		return ""
	}
	bare := *failure
	bare.ConnString = ""
	words := bare.Error()
	if strings.Contains(words, "failed to parse as URL") {
		return ""
	}
	for _, s := range settings {
		if origin := s.origin(address); origin != "" && strings.Contains(words, s.complaint) {
			return origin
		}
	}
	return ""
}

// blameForRefusal returns the origin of the setting that the server refused, or nothing.
// It names no parameter that follows a password, since that may be the rest of it after an &.
func blameForRefusal(refusal *pgconn.PgError, sent map[string]string, address string) string {
	blamed := setting{parameter: "options", variable: "PGOPTIONS"}
	for _, name := range slices.Sorted(maps.Keys(sent)) {
		if strings.Contains(strings.ToLower(refusal.Message), `"`+strings.ToLower(name)+`"`) {
			blamed = setting{parameter: name}
		}
	}
	if blamed.parameter == "timezone" {
		blamed.variable = "PGTZ"
	}
	names := parameters(address)
	isPassword := func(name string) bool { return name == "password" || name == "sslpassword" }
	if at := slices.IndexFunc(names, isPassword); at >= 0 && at < len(names)-1 {
		if !slices.Contains(names[:at], blamed.parameter) {
			return ""
		}
	}
	return blamed.origin(address)
}
