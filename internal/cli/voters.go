package cli

import (
	"io"

	"github.com/btrank/btrank/leaderboard/audit"
)

// declareVoters declares the flags of a command that can leave out voters.
func (in *input) declareVoters(flags *flagSet) {
	g := flags.group(voterFlags)
	g.StringVar(&in.options.Voter, "voter", "", "the column `COL` that says who voted, where it is not detected")
	g.StringArrayVar(&in.bans, "ban", nil,
		"leave out the voters in `FILE`, which has one id on each line or is an audit's JSON; repeatable")
}

// readBans completes the options from the files of --ban. The destinations must be known by now.
// needed says whether the command has a use for voters besides a ban.
func (in *input) readBans(needed bool) error {
	if in.options.Voter != "" && !needed && len(in.bans) == 0 && len(in.options.Where) == 0 {
		in.note("--voter has no effect, as only audit, --ban and --cap read it")
	}
	for _, path := range in.bans {
		voters, err := readSaved(in.session, path, func(r io.Reader) ([]string, error) {
			return audit.ReadBanIn(r, in.encoding)
		})
		if err != nil {
			return err
		}
		if len(voters) == 0 {
			in.say("--ban " + path + " lists no voter, so it leaves nobody out")
		}
		in.options.Ban = append(append([]string{}, in.options.Ban...), voters...) // not nil, even if empty
	}
	return nil
}
