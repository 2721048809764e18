package kernel

import (
	"cmp"

	"github.com/alea-dice/alea/kernel/internal/wire"
)

type kernelInfo struct {
	outcome
	ProtocolVersion string       `json:"protocol_version"`
	Implementation  string       `json:"implementation"`
	Version         string       `json:"implementation_version"`
	Language        languageInfo `json:"language_info"`
	Banner          string       `json:"banner"`
	HelpLinks       [0]string    `json:"help_links"`
	Features        [0]string    `json:"supported_features"`
	Debugger        bool         `json:"debugger"`
}

type languageInfo struct {
	Name           string     `json:"name"`
	Version        string     `json:"version"`
	MIMEType       string     `json:"mimetype"`
	FileExtension  string     `json:"file_extension"`
	CodeMirrorMode editorMode `json:"codemirror_mode"`
	PygmentsLexer  string     `json:"pygments_lexer"`
}

// editorMode is looked up by its name, and failing that by its type.
type editorMode struct {
	Name string `json:"name"`
	MIME string `json:"mime"`
}

func newKernelInfo(version string) kernelInfo {
	version = cmp.Or(version, "unknown")
	return kernelInfo{
		outcome:         outcome{statusOK},
		ProtocolVersion: wire.ProtocolVersion,
		Implementation:  "alea",
		Version:         version,
		Banner:          "alea " + version + ": exact dice odds. Try 4d6 drop lowest, or :help.",
		Language: languageInfo{
			Name:          "alea",
			Version:       version,
			MIMEType:      "text/x-alea",
			FileExtension: ".dice",
			// Without our extension no highlighter knows alea. These two share its comments, strings and most
			// keywords. CodeMirror's Python is a parser, which loses its place in another language,
			// and Pygments' Python would mark the ! of an exploding die as an error.
			CodeMirrorMode: editorMode{"alea", "text/x-cython"},
			PygmentsLexer:  "ruby",
		},
	}
}
