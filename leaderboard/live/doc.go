// Package live holds the votes of a running arena, and serves its boards, history, audit, decision and next pair.
//
// An [Arena] takes each vote under an id, so that a retry changes nothing, and a vote can be corrected or withdrawn.
// It stores nothing. A service calls [Arena.Check], stores the vote, and then calls [Arena.Put]; at each start it
// gives its stored votes to [Load], and repeats its renames and retirements.
//
// An answer is worked out when it is first asked for, by one goroutine for all its readers, and kept until something
// changes. Changes do not wait for it. Readers share it, and must not modify it.
//
// Answers depend on the votes, the models' names and the options alone. Two arenas that hold the same agree to the
// last bit, however they came by them. To keep a steady scale, give both one fixed board as
// [leaderboard.Options.AlignTo]. Aligning each board to the one before would make it depend on when each was made.
package live
