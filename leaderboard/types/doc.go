// Package types declares what every kind of result, and the readers beneath them, have in common.
// Package leaderboard has each type under the same name, so most programs need not import this one.
package types
