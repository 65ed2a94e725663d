"""Starting and ending the child process, which is all of it that differs between systems."""

import ctypes
import os
import signal
import socket
import struct
import subprocess
import sys
from contextlib import suppress
from multiprocessing import connection

OUT_OF_TIME = 14
"""SIGALRM, which on Windows becomes the exit status. A child whose camera hangs ends so."""

_COMMAND = (sys.executable, "-P", "-m", "companion.devices.camera")
# OpenCV and FFmpeg would write their own account of every fault, with a stream's whole address.
_QUIET = {"OPENCV_LOG_LEVEL": "SILENT", "OPENCV_FFMPEG_LOGLEVEL": "-8"}
_NICENESS = 5
"""Taps and throws come first. Against a busy program 5 gets a quarter of a core, and 19 a 70th."""


def _environment() -> dict[str, str]:
    return {"OPENBLAS_NUM_THREADS": "1", **os.environ, **_QUIET}


def give_back() -> None:
    """glibc would keep the memory that a reading has freed: some 40 MB."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


if sys.platform == "win32":
    Line = connection.PipeConnection

    def spawn(patience: int) -> "tuple[subprocess.Popen[bytes], Line]":
        ours, theirs = connection.Pipe()
        with theirs:
            os.set_handle_inheritable(theirs.fileno(), True)
            process = subprocess.Popen(
                [*_COMMAND, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_environment(),
                startupinfo=subprocess.STARTUPINFO(
                    lpAttributeList={"handle_list": [theirs.fileno()]}
                ),
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP
                | subprocess.BELOW_NORMAL_PRIORITY_CLASS,
            )
        return process, ours

    def give_way() -> None:
        """It has since its start."""

    def end(pid: int) -> None:
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM)

else:
    Line = connection.Connection

    def spawn(patience: int) -> "tuple[subprocess.Popen[bytes], Line]":
        """A message that sticks halfway fails after `patience` seconds."""
        ours, theirs = socket.socketpair()
        for deadline in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
            ours.setsockopt(socket.SOL_SOCKET, deadline, struct.pack("ll", patience, 0))
        with theirs:
            process = subprocess.Popen(
                [*_COMMAND, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                env=_environment(),
                pass_fds=[theirs.fileno()],
                # Ctrl-C is for the parent, whose end ends the child. In a session of its own,
                # Linux would give it a share of the CPU that takes no notice of its niceness.
                process_group=0,
            )
        return process, Line(ours.detach())

    def give_way() -> None:
        os.nice(_NICENESS)

    def end(pid: int) -> None:
        """Its whole group, or rpicam-vid would keep the camera."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
