// Command corpusscan checks the structure of every file in a game install or a Sims 2 neighborhood.
package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"corpusscan/internal/tuning"
	"corpusscan/internal/wording"
)

// The exit codes.
const (
	exitClean       = 0
	exitFindings    = 1
	exitFailed      = 2
	exitInterrupted = 130
)

// errFindings ends a scan that found something at or above --fail-on. The summary has said what.
var errFindings = errors.New("there are findings")

func main() {
	tuning.Apply()
	cobra.MousetrapHelpText = "" // or cobra refuses to run when started from Explorer
	if mousetrap.StartedByExplorer() {
		os.Exit(drop{paths: os.Args[1:], home: os.UserCacheDir, run: run}.handle(os.Stdin, os.Stdout))
	}
	os.Exit(run(os.Args[1:]))
}

// heapFloor is the size of a block that is never touched, and so takes no memory. The collector counts it, and runs less often
// while the heap is small: that saves a twentieth of a scan's time. A higher GOGC would do so too, but multiplies a large heap.
const heapFloor = 40 << 20

func run(args []string) int {
	defer runtime.KeepAlive(make([]byte, heapFloor))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	out := bufio.NewWriter(os.Stdout)
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(out)
	err := root.ExecuteContext(ctx)
	if flushErr := out.Flush(); flushErr != nil {
		err = flushErr
	}
	switch {
	case ctx.Err() != nil:
		complain("interrupted")
		return exitInterrupted
	case errors.Is(err, errFindings):
		return exitFindings
	case err != nil:
		complain(err.Error())
		return exitFailed
	}
	return exitClean
}

// complain prints a message to standard error. It may quote a scanned file.
func complain(message string) {
	prefix := "corpusscan: "
	for line := range strings.SplitSeq(message, "\n") {
		fmt.Fprintln(os.Stderr, prefix+wording.Plain(line))
		prefix = ""
	}
}
