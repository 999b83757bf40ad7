// Package agreement measures how well judges agree with a reference, and boards with each other.
package agreement
