package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/alea-dice/alea/kernel"
)

func runKernel(c *call) error {
	switch action := strings.Join(c.words[1:], " "); {
	case c.connectionFile != "":
		// Some clients add arguments of their own, such as the files to run.
		return kernel.Serve(untilTerminated(), c.connectionFile, kernel.Options{
			Version: version(), Log: os.Stderr, Settings: c.settings,
			Ceilings: ceilings(addressRoom()), MemoryLimit: limitMemory,
		})
	case len(c.settings)+len(c.inputs) > 0:
		return mistake("settings are not stored with the kernel", "use :set in a cell")
	case action == "install":
		folder, err := kernel.Install(c.prefix)
		if err == nil {
			fmt.Printf("installed the kernel alea in %s\nstart jupyter lab and choose alea\n", folder)
		}
		return err
	case action == "uninstall":
		folder, err := kernel.Uninstall(c.prefix)
		if err == nil {
			fmt.Printf("removed the kernel alea from %s\n", folder)
		}
		return err
	}
	return mistake("alea kernel needs to know what to do", "write alea kernel install or alea kernel uninstall")
}
