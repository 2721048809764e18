// Package kernel runs alea as a Jupyter kernel and registers it with Jupyter.
package kernel

import (
	"context"
	"io"
	"os"
	"os/signal"

	"github.com/alea-dice/alea/dice"
)

// Options adjust a kernel. The zero value works.
type Options struct {
	// Version is the version of alea that clients are told.
	Version string
	// Log, if set, receives a line when a message or a connection is refused.
	Log io.Writer
	// Settings, Ceilings and MemoryLimit are passed on as in [dice.Options].
	Settings    map[string]string
	Ceilings    map[string]string
	MemoryLimit func(bytes int64)
}

// Serve answers Jupyter clients at the addresses in a connection file. It
// returns nil once a client asks it to shut down, ctx ends, or the Jupyter
// process that started this one exits. Cells may load and save files.
//
// While it runs, SIGINT interrupts the current cell, so ctx must not end on SIGINT.
func Serve(ctx context.Context, connectionFile string, options Options) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)

	c, err := readConnection(connectionFile)
	if err != nil {
		return err
	}
	var s *server
	session, err := dice.New(dice.Options{
		AllowFiles: true, Settings: options.Settings, Ceilings: options.Ceilings, MemoryLimit: options.MemoryLimit,
		Slow: func(advice string) { s.area.advise(advice) },
	})
	if err != nil {
		return err
	}
	listeners, err := c.listen()
	if err != nil {
		return err
	}
	s, err = newServer(ctx, c, listeners, session, options)
	if err != nil {
		return err
	}
	go watchParent(s.life, s.stop)
	s.run(interrupts)
	return nil
}
