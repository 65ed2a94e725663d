"""The camera over the rows of cards. Pictures are read in a child process."""

from companion.devices.camera.camera import Camera
from companion.devices.camera.check import check_camera

__all__ = ["Camera", "check_camera"]
