// Package compat holds files that released versions wrote, and tests that they still open whole.
//
// Each folder of testdata is one version of the formats, made from simulated votes. Never change or remove
// a file there: when a format changes, add a folder, and make the readers migrate the old one.
package compat
