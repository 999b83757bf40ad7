package cli

import (
	"strings"

	"github.com/spf13/pflag"
)

// declareCluster declares --cluster for the commands that widen their intervals. Repeating it adds a column.
func declareCluster(group *pflag.FlagSet, list *string) {
	group.Func("cluster",
		"allow for votes that share `COL[,COL]` (default: the prompt and the voter); none takes each to stand alone",
		addToList(list))
}

// addToList is [addNames] for a list that is kept as one text, with commas.
func addToList(list *string) func(string) error {
	var names []string
	return func(value string) error {
		err := addNames(&names)(value)
		*list = strings.Join(names, ",")
		return err
	}
}
