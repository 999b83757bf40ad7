package voteset

import "slices"

// pageSize sets the cost of the first change to a page after a snapshot, against that of the snapshot itself.
const pageSize = 128

// column is a list whose snapshots share its pages. A change copies its page if a snapshot may hold it.
type column[T any] struct {
	pages  []*page[T]
	length int
	epoch  uint64 // the number of snapshots so far
}

type page[T any] struct {
	epoch uint64 // of its column, when the page was made
	items [pageSize]T
}

// at returns an item, which is only to be read.
func (c *column[T]) at(i int) *T { return &c.pages[i/pageSize].items[i%pageSize] }

// set replaces an item, or adds one if i is the length.
func (c *column[T]) set(i int, item T) {
	n := i / pageSize
	if n == len(c.pages) {
		c.pages = append(c.pages, &page[T]{epoch: c.epoch})
	} else if c.pages[n].epoch != c.epoch {
		c.pages[n] = &page[T]{epoch: c.epoch, items: c.pages[n].items}
	}
	c.pages[n].items[i%pageSize] = item
	c.length = max(c.length, i+1)
}

// remove takes out an item, and moves the last one into its place.
func (c *column[T]) remove(i int) {
	last := c.length - 1
	c.set(i, *c.at(last))
	c.length = last
	if last%pageSize == 0 {
		c.pages = slices.Delete(c.pages, last/pageSize, len(c.pages))
	}
}

// snapshot returns a column that is only to be read, and that no later change reaches.
func (c *column[T]) snapshot() column[T] {
	c.epoch++
	return column[T]{pages: slices.Clone(c.pages), length: c.length}
}
