"""An emulated ARM machine with a Pi's name and memory, seen from outside. It is on loopback."""

import shutil
import socket
import subprocess
import time
from contextlib import closing
from pathlib import Path

from tests.support.server import until

PINS = 0x09030000
"""The registers of QEMU's PL061, which has pins 0 to 7."""
QUICKER = "mitigations=off nokaslr init_on_alloc=0 apparmor=0 systemd.mask=user@.service"
"""The emulated kernel's hardening costs much time, and Pi OS has little of it."""


class Machine:
    def __init__(self, folder: Path):
        self.folder, self.disk = folder, folder / "disk.img"
        self._qemu = self._cache = None
        self._ssh_port, self.port = _free_port(), _free_port()

    @property
    def running(self):
        return bool(self._qemu) and self._qemu.poll() is None

    def new_disk(self):
        self.cut_power()
        subprocess.run(["cp", "--sparse=always", self.folder / "fresh.img", self.disk], check=True)

    def boot(self, *, online=False, clock="utc"):
        """Online it may reach what the host may, for apt and pip. Else it reaches nothing."""
        self.cut_power()
        # This holds each write until the guest syncs, and forgets them all when it is killed.
        cache = ["--filter=cache", "file", "disk.img", "cache=writeback"]
        self._cache = self._start("nbdkit", "--foreground", "--unix", "disk.socket", *cache)
        until((self.folder / "disk.socket").exists, "the disk")
        ports = {self._ssh_port: 22, self.port: 8000}
        forwards = ",".join(f"hostfwd=tcp:127.0.0.1:{near}-:{far}" for near, far in ports.items())
        restrict = "off" if online else "on"
        options = {
            "machine": "virt,accel=tcg",
            "cpu": "cortex-a72",
            "smp": "1",
            "m": "2G",
            "rtc": f"base={clock}",
            "kernel": "kernel",
            "initrd": "initrd",
            "dtb": "tree",
            "append": f"quiet fsck.repair=yes net.ifnames=0 {QUICKER}",
            "drive": "file=nbd+unix://?socket=disk.socket,format=raw,if=virtio",
            "nic": f"user,model=virtio-net-pci,ipv6=off,restrict={restrict},{forwards}",
            "device": "qemu-xhci",
            "display": "none",
            "serial": "file:console.log",
            "monitor": "unix:monitor.socket,server=on,wait=off",
            "qtest": "unix:pins.socket,server=on,wait=off",
            "qtest-log": "none",
        }
        words = [word for name, value in options.items() for word in (f"-{name}", value)]
        self._qemu = self._start("qemu-system-aarch64", *words)

    def _start(self, *command):
        assert shutil.which(command[0]), f"{command[0]} is missing: see docs/rehearsals.md"
        return subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL)

    def cut_power(self):
        for process in filter(None, (self._qemu, self._cache)):
            process.kill()
            process.wait()
        for stale in self.folder.glob("*.socket"):
            stale.unlink(missing_ok=True)  # ssh may be removing its own.

    def shut_down(self):
        if self.running:
            self.run("sudo systemctl poweroff", check=False)
            self._qemu.wait(300)
        self.cut_power()

    def ssh(self, script):
        """The command that runs it as the first user, who may sudo."""
        options = [
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=error",
            "BatchMode=yes",
            "ConnectTimeout=20",
            "ControlMaster=auto",
            "ControlPersist=yes",
            f"ControlPath={self.folder}/ssh.socket",
        ]
        login = ["-i", self.folder / "key", "-p", str(self._ssh_port), "pi@127.0.0.1"]
        return [
            "ssh",
            "-F",
            "none",
            *(f"-o{each}" for each in options),
            *login,
            f"set -e\n{script}",
        ]

    def run(self, script, given=b"", *, check=True):
        until(self._answers, "SSH", 600)
        done = subprocess.run(self.ssh(script), input=given, capture_output=True, timeout=7200)
        assert not (check and done.returncode), (script, done.stdout[-2000:], done.stderr[-2000:])
        return done.stdout.decode().strip()

    def _answers(self):
        assert self.running, "the machine stopped: see console.log"
        if (self.folder / "ssh.socket").exists():
            return True
        subprocess.run(self.ssh("true"), stdin=subprocess.DEVNULL, capture_output=True)
        return time.sleep(2)

    def monitor(self, command):
        return self._ask("monitor", command, b"(qemu) ", 2)

    def high_pins(self):
        levels = int(self._ask("pins", f"readb {PINS + 0x3FC}").split()[1], 16)
        return {pin for pin in range(8) if levels >> pin & 1}

    def drive(self, pin, *, high):
        parts = self.monitor("info qom-tree").splitlines()
        chip = next(part.split()[0] for part in parts if "(pl061)" in part)
        command = f"set_irq_in /machine/unattached{chip} unnamed-gpio-in {pin} {int(high)}"
        assert self._ask("pins", command).startswith("OK")

    def _ask(self, name, command, end=b"\n", ends=1):
        with closing(socket.socket(socket.AF_UNIX)) as line:
            line.settimeout(60)
            line.connect(str(self.folder / f"{name}.socket"))
            line.sendall(f"{command}\n".encode())
            answer = b""
            while answer.count(end) < ends and (more := line.recv(65536)):
                answer += more
        return answer.decode()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
