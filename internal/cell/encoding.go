package cell

// Undecoded is the fault of a text that is not UTF-8. Two names that differ only there could not be told apart.
var Undecoded = &Fault{
	Cause: "not UTF-8",
	Advice: `save the file as UTF-8, which Excel calls "CSV UTF-8", or if it is delimited text, ` +
		"name the encoding that it has with {Encoding}",
	Fatal: true,
}
