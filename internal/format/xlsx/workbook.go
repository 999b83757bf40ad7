package xlsx

import (
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"path"
	"strconv"
)

// workbook is what the cells of every sheet depend on.
type workbook struct {
	archive archive
	sheets  []sheet
	shared  []string
	styles  []style
	is1904  bool // days count from 1904, as on old Macs
	stale   bool // its writer says that it did not calculate the formulas
}

type sheet struct{ name, part string }

var errNoWorkbook = errors.New("it is a zip archive but no xlsx workbook; unzip it, or save the sheet as xlsx or CSV")

func readWorkbook(ctx context.Context, a archive) (*workbook, error) {
	if a["_rels/.rels"] == nil {
		return nil, errNoWorkbook
	}
	links, err := a.links(ctx, "")
	if err != nil {
		return nil, err
	}
	main := ""
	for _, link := range links {
		if link.kind == "officeDocument" {
			main = link.target
		}
	}
	if path.Base(main) != "workbook.xml" && (path.Dir(main) != "xl" || path.Ext(main) != ".xml") {
		return nil, errNoWorkbook
	}
	links, err = a.links(ctx, main)
	if err != nil {
		return nil, err
	}

	w := &workbook{archive: a}
	err = a.load(ctx, main, func(_ *part, parent string, e xml.StartElement) error {
		switch link := links[attribute(e, "id")]; {
		case e.Name.Local == "workbookPr" && parent == "workbook":
			w.is1904, _ = strconv.ParseBool(attribute(e, "date1904")) // absent means false
		case e.Name.Local == "calcPr":
			onLoad, _ := strconv.ParseBool(attribute(e, "fullCalcOnLoad"))
			onSave, _ := strconv.ParseBool(cmp.Or(attribute(e, "calcOnSave"), "true"))
			w.stale = onLoad || !onSave
		case e.Name.Local == "sheet" && (link.kind == "worksheet" || link.kind == ""):
			w.sheets = append(w.sheets, sheet{attribute(e, "name"), link.target})
		}
		return nil
	})
	for _, link := range links {
		switch {
		case err != nil:
		case link.kind == "sharedStrings" && w.shared == nil:
			err = w.readShared(ctx, link.target)
		case link.kind == "styles" && w.styles == nil:
			err = w.readStyles(ctx, link.target)
		}
	}
	return w, err
}

func (w *workbook) readShared(ctx context.Context, name string) error {
	w.shared = []string{}
	return w.archive.load(ctx, name, func(p *part, _ string, e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		content, err := p.content(true)
		w.shared = append(w.shared, unescape(content))
		return err
	})
}

func (w *workbook) readStyles(ctx context.Context, name string) error {
	w.styles = []style{}
	custom := map[string]style{}
	return w.archive.load(ctx, name, func(_ *part, parent string, e xml.StartElement) error {
		switch id := attribute(e, "numFmtId"); parent {
		case "numFmts":
			custom[id] = customStyle(attribute(e, "formatCode"))
		case "cellXfs":
			s, ok := custom[id]
			if !ok {
				s = builtInStyle(id)
			}
			w.styles = append(w.styles, s)
		}
		return nil
	})
}
