package kernel

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeConnectionFile(t *testing.T, c connection) string {
	t.Helper()
	text, err := json.Marshal(c)
	check(t, err)
	path := filepath.Join(t.TempDir(), "connection.json")
	check(t, os.WriteFile(path, text, 0o600))
	return path
}

// ipcConnection names socket files, which unlike free ports nothing else can take first.
func ipcConnection(t *testing.T) connection {
	t.Helper()
	dir, err := os.MkdirTemp("", "alea") // t.TempDir is too long for a socket's path
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return connection{
		Transport: "ipc", IP: filepath.Join(dir, "k"), Key: "secret", SignatureScheme: "hmac-sha256",
		ShellPort: 1, ControlPort: 2, IOPubPort: 3, StdinPort: 4, HeartbeatPort: 5,
	}
}

func expectNoSocketFiles(t *testing.T, c connection) {
	t.Helper()
	if left, _ := filepath.Glob(c.IP + "-*"); len(left) > 0 {
		t.Errorf("left behind %v", left)
	}
}

func TestServeOverIPC(t *testing.T) {
	conn := ipcConnection(t)
	stale, err := net.Listen("unix", conn.IP+"-1")
	check(t, err)
	stale.(*net.UnixListener).SetUnlinkOnClose(false)
	stale.Close()

	path, done := writeConnectionFile(t, conn), make(chan error)
	go func() { done <- Serve(t.Context(), path, Options{Settings: map[string]string{"view": "chart"}}) }()
	c := connect(t, conn)
	if data := c.result("2d6"); strings.Contains(data["text/html"], "<table") {
		t.Error("the settings were not applied")
	}
	c.shell.ask("shutdown_request", object{})
	check(t, await(t, done))
	expectNoSocketFiles(t, conn)
}

func TestServeExplainsABadConnection(t *testing.T) {
	for want, spoil := range map[string]func(*connection){
		"CURVE":              func(c *connection) { c.CurveSecretKey = "key" },
		`write "tcp"`:        func(c *connection) { c.Transport = "udp" },
		"ip is empty":        func(c *connection) { c.IP = "" },
		"from 1 to 65535":    func(c *connection) { c.IOPubPort = 0 },
		"signature_scheme":   func(c *connection) { c.SignatureScheme = "rot13" },
		"open the kernel's ": func(c *connection) { c.HeartbeatPort = c.ShellPort },
	} {
		c := ipcConnection(t)
		spoil(&c)
		if err := Serve(t.Context(), writeConnectionFile(t, c), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		expectNoSocketFiles(t, c)
	}
	for path, want := range map[string]string{"missing.json": "cannot read", "kernel.go": "not a Jupyter connection file"} {
		if err := Serve(t.Context(), path, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
