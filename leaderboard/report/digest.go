package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// The size of a digest.
const (
	digestWidth  = 80 // columns, where the terminal's are not known
	digestModels = 20 // rows of the overall board
	digestSlices = 10 // rows for each dimension
	maxLeaders   = 10 // models whose rank on each slice is shown
	minLeaders   = 3  // and those that stay when names are long
)

// unranked stands for the rank of a model that a slice does not compare with its leader.
const unranked = "-"

// digest keeps the top of the overall board, and gives each other board one line.
func digest(d *view.Document, boards []leaderboard.Board, options Options) {
	overall := d.Sections[0].Top(cmp.Or(options.Top, rowsToShow(len(boards[0].Entries), digestModels)))
	listed := overall.Tables[0].Rows()
	if listed < len(boards[0].Entries) {
		overall.Tables[0].Note += options.hint(FormatTable, " {Slice overall} lists them all.")
	}
	d.Warnings = append(sliceWarnings(d.Sections[1:]), d.Warnings...)
	d.Sections = []view.Section{overall}
	if len(boards) == 1 {
		return
	}
	leaders := largestGroup(&boards[0])
	leaders = leaders[:min(len(leaders), listed, maxLeaders)]
	d.Sections = append(d.Sections, rankSection(boards[1:], leaders, options))
}

// largestGroup returns the entries of the first group that a board lists.
func largestGroup(board *leaderboard.Board) []leaderboard.Entry {
	for i := range board.Entries {
		if board.Entries[i].Group != board.Entries[0].Group {
			return board.Entries[:i]
		}
	}
	return board.Entries
}

// rankSection has a table for each dimension of the boards.
func rankSection(boards []leaderboard.Board, leaders []leaderboard.Entry, options Options) view.Section {
	section := view.Section{Heading: "Ranks by slice"}
	if len(leaders) > 0 {
		section.Summary = "#1 is " + leaders[0].Model + ", and so on down the board above"
	}
	for _, dimension := range lists.GroupBy(boards, func(b leaderboard.Board) string { return b.Dimension }) {
		section.Tables = append(section.Tables, dimensionTable(dimension, leaders, options.Width))
	}
	last := &section.Tables[len(section.Tables)-1]
	last.Note = sentences(last.Note,
		options.hint(FormatTable, "See whole boards with {Slice DIM}, {Slice DIM=VALUE} or {Slice all}."))
	return section
}

// sliceWarnings gives each kind of warning once, as it stands on the largest slice that has it.
func sliceWarnings(sections []view.Section) []view.Warning {
	largestFirst := func(a, b view.Section) int { return cmp.Compare(b.Size, a.Size) }
	return view.MergeWarnings(slices.SortedStableFunc(slices.Values(sections), largestFirst))
}

// rowsToShow cuts a list to a size, unless that saves fewer lines than it takes to say so.
func rowsToShow(rows, size int) int {
	if rows <= size+2 {
		return rows
	}
	return size
}

// dimensionTable has a row for each of the largest slices of one dimension.
func dimensionTable(all []leaderboard.Board, leaders []leaderboard.Entry, width int) view.Table {
	slices.SortStableFunc(all, func(a, b leaderboard.Board) int { return cmp.Compare(b.Votes, a.Votes) })
	boards := all[:rowsToShow(len(all), digestSlices)]
	rows := lists.Map(boards, newSliceRow)
	values := names(all[0].Dimension, rows, func(r sliceRow) string { return r.Value })
	votes := figures("Votes", rows, counted, func(r sliceRow) int64 { return r.Votes })

	// The ranks of the last leaders make way for the shortest form of who could be first.
	shortest := lists.Map(rows, func(r sliceRow) string { return r.couldBeFirst(leaders, 0) })
	first := view.Texts(view.Words, firstHeading(rows), shortest)
	ranks := rankColumn(rows, leaders)
	for len(leaders) > minLeaders && view.TableWidth(values, votes, ranks, first) > width {
		leaders = leaders[:len(leaders)-1]
		ranks = rankColumn(rows, leaders)
	}
	room := width - view.TableWidth(values, votes, ranks, first) + view.TableWidth(first)
	first.Cells = lists.Map(rows, func(r sliceRow) string { return r.couldBeFirst(leaders, room) })

	table := view.NewTable("", values, votes, ranks, first)
	if len(boards) < len(all) {
		table.Note = fmt.Sprintf("The %d largest of %s.", len(boards), message.Count(len(all), "slice"))
	}
	if slices.ContainsFunc(ranks.Cells, func(cell string) bool { return strings.Contains(cell, unranked) }) {
		table.Note = sentences(table.Note, "A dash: not listed there, or in a group apart.")
	}
	if all[0].Dimension == leaderboard.DimensionMatched {
		table.Note = sentences(table.Note, "Matched: only the votes whose two sides have the same value.")
	}
	return table
}

// sliceRow is one board in a digest.
type sliceRow struct {
	leaderboard.Board
	entries    map[string]*leaderboard.Entry // of its largest group
	contenders []*leaderboard.Entry          // those that are first or could be, in order
}

func newSliceRow(board leaderboard.Board) sliceRow {
	row := sliceRow{Board: board, entries: map[string]*leaderboard.Entry{}}
	group := largestGroup(&board)
	for i := range group {
		e := &group[i]
		row.entries[e.Model] = e
		if e.Rank == 1 || e.RankBest != nil && *e.RankBest == 1 {
			row.contenders = append(row.contenders, e)
		}
	}
	return row
}

// rank returns a model's rank, and its mark or else a space.
func (r *sliceRow) rank(model string) string {
	e := r.entries[model]
	if e == nil {
		return unranked + " "
	}
	return strconv.Itoa(e.Rank) + cmp.Or(markOf(e), " ")
}

func markOf(e *leaderboard.Entry) string {
	if e.Provisional() {
		return view.Mark
	}
	return ""
}

// rankColumn holds the ranks of the leaders side by side, closer than columns of their own would be.
func rankColumn(rows []sliceRow, leaders []leaderboard.Entry) view.Column {
	lines := make([][]string, 1+len(rows)) // the heading comes first
	separator := ""
	for i, leader := range leaders {
		cells := []string{fmt.Sprintf("%-3s", leaderLabel(i))} // as wide as two digits and a mark
		width := len(cells[0])
		for _, row := range rows {
			rank := row.rank(leader.Model)
			cells = append(cells, rank)
			width = max(width, len(rank))
			if strings.HasSuffix(rank, view.Mark) {
				separator = " "
			}
		}
		for line, cell := range cells {
			lines[line] = append(lines[line], fmt.Sprintf("%*s", width, cell))
		}
	}
	joined := lists.Map(lines, func(line []string) string { return strings.Join(line, separator) })
	return view.Texts(view.Figure, joined[0], joined[1:])
}

func leaderLabel(place int) string { return "#" + strconv.Itoa(place+1) }

// firstHeading claims no more than the rows know: without intervals, only who is first.
func firstHeading(rows []sliceRow) string {
	if slices.ContainsFunc(rows, func(r sliceRow) bool { return len(r.Entries) > 0 && r.Entries[0].RankBest != nil }) {
		return "Could be first"
	}
	return "First"
}

// couldBeFirst lists the contenders as fully as the room allows: all by name, or the leaders after the
// first by their labels, or the first and the number of others.
func (r *sliceRow) couldBeFirst(leaders []leaderboard.Entry, room int) string {
	var named, labelled []string
	for i, e := range r.contenders {
		name, label := e.Model, ""
		place := slices.IndexFunc(leaders, func(leader leaderboard.Entry) bool { return leader.Model == e.Model })
		if place < 0 {
			name += markOf(e) // a leader's is on its rank
		} else if i > 0 {
			label = leaderLabel(place)
		}
		named = append(named, name)
		labelled = append(labelled, cmp.Or(label, name))
	}
	for _, list := range []string{strings.Join(named, ", "), strings.Join(labelled, ", ")} {
		if len(named) < 2 || view.Width(list) <= room {
			return list
		}
	}
	return fmt.Sprintf("%s, %d more", named[0], len(named)-1)
}
