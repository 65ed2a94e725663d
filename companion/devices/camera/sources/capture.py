"""Frames through OpenCV, from a webcam, a stream or a video.

Most frames are dropped, and most of the rest only glanced at. So JPEG frames, each of which stands
alone, are left packed. Other codecs need every frame decoded, which `grab` then does.
"""

import cv2

from companion.devices.camera.sources.shots import Shot, shot_of_jpeg

MJPEG = cv2.VideoWriter.fourcc(*"MJPG")

_UNDECODED = {
    cv2.CAP_FFMPEG: (cv2.CAP_PROP_FORMAT, -1),
    cv2.CAP_V4L2: (cv2.CAP_PROP_CONVERT_RGB, 0),
}


def leave_jpegs_packed(capture: cv2.VideoCapture) -> None:
    """Before the first frame is taken."""
    setting = _UNDECODED.get(int(capture.get(cv2.CAP_PROP_BACKEND)))
    if setting and capture.get(cv2.CAP_PROP_FOURCC) == MJPEG:
        capture.set(*setting)


def retrieved(capture: cv2.VideoCapture, time: float) -> Shot | None:
    """The frame that was grabbed last, unless it is spoilt."""
    try:
        found, frame = capture.retrieve()
    except cv2.error:  # An empty buffer from a webcam fails an assertion.
        return None
    if not found or frame is None:
        return None
    return Shot(frame, time) if frame.ndim == 3 else shot_of_jpeg(frame.tobytes(), time)
