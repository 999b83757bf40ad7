package votefile_test

import (
	"strings"
	"testing"
)

func TestZerosOfUncalculatedFormulasAreRefused(t *testing.T) {
	book := func(calculation string, values ...string) string {
		sheet := sheetOf("a,b,winner")
		for _, value := range values {
			sheet += `<row><c><v>0</v></c><c><v>1</v></c><c><f>A1</f><v>` + value + `</v></c>` +
				`<c><f>A1</f><v>0</v></c></row>`
		}
		parts := workbookParts(sheet)
		parts["xl/workbook.xml"] = strings.Replace(parts["xl/workbook.xml"], "</sheets>",
			"</sheets><calcPr "+calculation+"/>", 1)
		return zipped(t, parts)
	}
	const refusal = "error: f: row 2: formula without a value"
	runCases(t, []textCase{
		{"left to be calculated", book(`fullCalcOnLoad="1"`, "0", "0"), refusal},
		{"calculated by hand", book(`calcMode="manual" calcOnSave="0"`, "0", "0"), refusal},
		{"given their values", book(`fullCalcOnLoad="1"`, "0", "1"), "2:0/1/0 3:0/1/1"},
		{"calculated", book(`calcId="191029"`, "0", "0"), "2:0/1/0 3:0/1/0"},
	})
}
