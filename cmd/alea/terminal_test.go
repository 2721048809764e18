//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

const slowProgram = "len([0 for a in 1..99999 for b in 1..99999 if a * b < 0])"

// onTerminal starts alea on a pseudo-terminal.
func onTerminal(t *testing.T, env []string, args ...string) (process *exec.Cmd, keyboard *os.File, await func(string) string) {
	process = exec.CommandContext(t.Context(), "alea", args...)
	process.Env = append([]string{"TERM=xterm", "GORACE=atexit_sleep_ms=0"}, env...)
	keyboard, await = attach(t, process)
	return process, keyboard, await
}

// attach starts a process on a pseudo-terminal. Await reads until a text has appeared, and returns what it read.
func attach(t *testing.T, process *exec.Cmd) (keyboard *os.File, await func(string) string) {
	keyboard, err := pty.StartWithSize(process, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { keyboard.Close() })
	screen := bufio.NewReader(keyboard)
	return keyboard, func(text string) string {
		t.Helper()
		var read []byte
		for !strings.HasSuffix(string(read), text) {
			b, err := screen.ReadByte()
			if err != nil {
				t.Fatalf("%q never appeared in %q", text, read)
			}
			read = append(read, b)
		}
		return string(read)
	}
}

func wantStatus(t *testing.T, process *exec.Cmd, want int) {
	t.Helper()
	if err := process.Wait(); process.ProcessState.ExitCode() != want {
		t.Errorf("it ended with %v, want status %d", err, want)
	}
}

func TestProgressIsClearedAndCtrlCKills(t *testing.T) {
	file := filepath.Join(t.TempDir(), "odds.txt")
	process, keyboard, await := onTerminal(t, nil, "-e", "2d6", "-e", slowProgram, "-o", file)
	await("working for")
	keyboard.WriteString("\x03")
	await(clearLine + "error: interrupted\r\n")
	if err := process.Wait(); process.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGINT {
		t.Errorf("it ended with %v, want it to die of the signal", err)
	}
	if _, err := os.Stat(file); err == nil {
		t.Error("half a report was written")
	}
}

func TestASlowStatementIsExplainedWhileItRuns(t *testing.T) {
	t.Parallel()
	process, keyboard, await := onTerminal(t, nil, "-e", "def f(hp) = if hp <= 0 then 0 else 1 + f(hp - d{0, 1})", "-e", "f(10)")
	await("note: provisional estimate from")
	await("f(10) is slow")
	await("afresh")
	keyboard.WriteString("\x03")
	await("error: interrupted")
	process.Wait()
}

func TestCtrlCEndsAShellLoop(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash, which looks at how a command ended")
	}
	loop := `trap 'echo "over at $n."' EXIT; for n in "$0" 7; do alea "$n"; done`
	shell := exec.CommandContext(t.Context(), "bash", "-c", loop, slowProgram)
	shell.Env = append(os.Environ(), "TERM=xterm")
	keyboard, await := attach(t, shell)
	await("working for")
	keyboard.WriteString("\x03")
	await("over at ")
	if last := await("."); last == "7." {
		t.Error("the loop went on")
	}
	shell.Wait()
}

func TestColorOnATerminal(t *testing.T) {
	for env, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		process, _, await := onTerminal(t, []string{env}, "2d6; 111 * 7")
		if screen := await("777"); strings.Contains(screen, "\x1b[") != want {
			t.Errorf("with %s it wrote %q", env, screen)
		}
		wantStatus(t, process, 0)
	}
}

func TestPromptStoresHistoryUnlessToldNotTo(t *testing.T) {
	for flag, want := range map[string]string{"--no-history": "", "--digits=3": "\"111 * 7\"\n"} {
		state := t.TempDir()
		process, keyboard, await := onTerminal(t, []string{"XDG_STATE_HOME=" + state}, flag)
		await("alea> ")
		keyboard.WriteString("111 * 7\r")
		await("777")
		await("alea> ")
		process.Process.Signal(syscall.SIGTERM)
		await("\x1b[?2004l")
		wantStatus(t, process, 143)
		if got, _ := os.ReadFile(filepath.Join(state, "alea", "history")); string(got) != want {
			t.Errorf("with %s the history is %q", flag, got)
		}
	}
}
