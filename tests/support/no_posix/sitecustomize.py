"""On PYTHONPATH, this takes from a process and its children the modules that Windows lacks."""

import os
import signal
import sys

# These choose their Linux halves by the system's name, and have others for Windows.
import filelock  # noqa: F401
import psutil  # noqa: F401
import serial.tools.list_ports  # noqa: F401

for name in ("fcntl", "grp", "pwd", "termios", "tty", "pty", "resource", "syslog"):
    sys.modules[name] = None  # type: ignore[assignment]
del os.openpty, os.ttyname, os.fork, os.sched_getaffinity, signal.alarm, signal.SIGALRM
