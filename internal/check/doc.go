// Package check holds what tests the project as a whole: here, the direction of internal's imports.
//
// Below it, cases runs the command on small files with known answers, compat opens what releases stored,
// integration drives other programs, and benchmark measures speed. rowstest and sharedtest help other tests.
package check
