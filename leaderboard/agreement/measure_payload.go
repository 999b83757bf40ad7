package agreement

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

var (
	emptyKey   = votes.EmptyCell("empty key", "every item needs a value in the columns of {On}")
	emptyLabel = votes.BadRow("empty label",
		"fill it in, explain it with {Labels =skip}, or leave such rows out with {SkipBadRows}")
)

// payload is raters' labels of items. It is a [votes.Payload], and is read by a single worker.
type payload struct {
	*study
	own         []*rater // those whose labels stand in the source
	key         []string // the columns of [Options.On]
	isReference bool
	// deliver takes the rows of a batch that are not dropped.
	deliver func(*decoder) error
}

// IsHeader finds the header by the columns that the raters and the key need.
func (p *payload) IsHeader(names []string) bool {
	table := &rows.Table{Columns: names}
	lacks := func(name string) bool { return name != "" && !table.Has(name) }
	return !lacks(p.own[0].column) && !slices.ContainsFunc(p.key, lacks)
}

func (p *payload) Want(l *votes.Layout) (func(*votes.Part) votes.Decoder, error) {
	d := &decoder{payload: p, readings: make([]rows.Memo[*reading], len(p.own))}
	for _, r := range p.own {
		if err := p.findLabels(r, l.Table); err != nil {
			return nil, err
		}
		d.labelColumns = append(d.labelColumns, l.Take(r.column, r.column))
	}
	for _, column := range p.key {
		d.keyColumns = append(d.keyColumns, l.TakeID(column, column))
	}
	if err := d.wantSides(l); err != nil {
		return nil, err
	}
	d.wantQualifiers(l)
	if p.isReference {
		l.TakeCount()
		l.SuspectWeights()
	}
	return func(part *votes.Part) votes.Decoder {
		d.part = part
		return d
	}, nil
}

// findLabels detects a rater's column, unless it is known.
func (p *payload) findLabels(r *rater, table *rows.Table) error {
	if r.column != "" {
		return nil
	}
	column, err := p.reader.Roles.Winner(table)
	switch judges := votes.JudgesBeside(table, column); {
	case !p.isReference && len(judges) > 1:
		return option.Errorf("%s has the verdicts of several judges, in %s; name one with {Label}",
			message.Printable(table.Name), message.List(judges))
	case !p.isReference && len(judges) == 1:
		r.column = judges[0] // the other is a copy of the reference
		return nil
	case err != nil || column != "":
		r.column, r.detected = column, true
		return err
	case table.Has("winner_name"):
		r.column = "winner_name"
		return nil
	}
	return option.Errorf("%s: cannot tell which column holds the labels, among %s; name it with {Label}",
		message.Printable(table.Name), message.List(table.Columns))
}

// decoder is the [votes.Decoder] of one table of labels.
type decoder struct {
	*payload
	qualifiers
	part         *votes.Part
	labelColumns []votes.Column // one for each rater in the table
	keyColumns   []votes.Column
	sideHeaders  [2]string // which labels may name
	readings     []rows.Memo[*reading]

	items  []item  // by row
	labels []label // by row, then by rater
}

// reading is what a text among the labels means, whatever its row.
type reading struct {
	label
	winner  votes.Winner
	settled bool // it cannot be a model's name
}

func (d *decoder) wantSides(l *votes.Layout) error {
	// The files may call the sides differently, so the user's names hold only where they fit.
	roles := d.reader.Roles
	lacks := func(role string) bool {
		return roles.Column(role) != "" && !votes.HasField(l.Table, roles.Column(role))
	}
	if lacks("a") || lacks("b") {
		roles = votes.Roles{}
	}
	a, b, err := roles.Sides(l.Table)
	isSide := func(c votes.Column) bool { return l.Header(c) == a || l.Header(c) == b }
	if err != nil || a == "" || slices.ContainsFunc(d.labelColumns, isSide) { // raters may be called a and b
		d.sideHeaders = d.headers // a judge that names no models has the reference's sides
		return err
	}
	l.A, l.B = l.Take("a", a), l.Take("b", b)
	d.sideHeaders = [2]string{a, b}
	d.sidesFound = d.sidesFound || len(roles) > 0
	if d.isReference {
		d.paired, d.headers = true, d.sideHeaders
	}
	return nil
}

func (d *decoder) Read() {
	d.items = tally.Sized(d.items, d.part.Len)
	d.labels = tally.Sized(d.labels, d.part.Len*len(d.own))
	for row := range d.part.Kept() {
		d.readItem(row)
	}
	for rater, c := range d.labelColumns {
		for row := range d.part.Kept() {
			d.labelsOf(row)[rater] = d.labelAt(row, c, &d.readings[rater])
		}
	}
	d.qualify()
	if d.isReference && !d.oneSource {
		d.dropUnlabelled()
	}
}

// labelAt returns the label in a cell. memo holds the readings of its column.
func (d *decoder) labelAt(row int, c votes.Column, memo *rows.Memo[*reading]) label {
	cells := &d.part.Columns[c]
	readings, code := memo.Update(cells, func([]byte) *reading { return nil }), cells.Codes[row]
	if readings[code] == nil {
		readings[code] = d.newReading(d.part.Text(row, c))
	}
	return d.settle(row, c, readings[code])
}

func (d *decoder) labelsOf(row int) []label { return d.labels[row*len(d.own):][:len(d.own)] }

func (d *decoder) readItem(row int) {
	it := item{models: d.part.Names(row)}
	for _, c := range d.keyColumns {
		key := cell.Key(d.part.Text(row, c))
		if key == "" {
			d.part.Reject(row, c, emptyKey)
		}
		it.id += key + "\xff" // no clean text holds this byte
	}
	d.items[row] = it
}

func (d *decoder) newReading(text string) *reading {
	l, given := d.vocabulary.read(text)
	if !given && l.text != "" {
		l.outcome = votes.LabelUnder(d.sideHeaders[0], d.sideHeaders[1], text)
	}
	if given || text == "" || d.part.B == votes.Absent {
		return &reading{label: l, settled: true}
	}
	return &reading{label: l, winner: d.part.NewWinner(text, l.outcome)}
}

// settle returns the label in a row, where it may be the winner's name.
func (d *decoder) settle(row int, c votes.Column, r *reading) label {
	if models := d.items[row].models; r.settled || models[0] == models[1] {
		return r.label
	}
	return label{r.text, d.part.Settle(row, c, &r.winner, d.reader.Roles.Column("winner_name") != "")}
}

// dropUnlabelled drops the rows for which the reference has no label.
func (d *decoder) dropUnlabelled() {
	for row, l := range d.labels {
		if l.outcome == tally.Skip {
			d.part.Filter(row)
		} else if l.text == "" {
			d.part.Reject(row, d.labelColumns[0], emptyLabel)
		}
	}
}

func (d *decoder) Fingerprint(row int, swapped bool) uint64 {
	hash := votes.Hash(d.items[row].id)
	for _, l := range d.labelsOf(row) {
		if l.outcome != 0 {
			l.text = "" // a vote is the same however it is spelled
		}
		if swapped {
			l.outcome = l.outcome.Swapped()
		}
		hash = votes.Hash([2]uint64{hash, votes.Hash(l)})
	}
	return hash
}

func (d *decoder) Deliver() error {
	if d.second != nil {
		d.second.Count(d.part, d.pairs)
	}
	return d.deliver(d)
}
