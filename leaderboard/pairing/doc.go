// Package pairing chooses which two models an arena shows next.
package pairing
