"""PaddleOCR's PP-OCRv6 small: one network finds lines of print, and another reads a line."""

import os
import sys
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.errors import VisionError
from vision.pictures import Array, Picture
from vision.quads import Quad, as_quad

LINE_HEIGHT = 48
FINDER, READER = "PP-OCRv6_small_det_onnx", "PP-OCRv6_small_rec_onnx"
_FILES = ((FINDER, "inference.onnx"), (READER, "inference.onnx"), (READER, "inference.yml"))
_TILE, _SEAM = 576, 64

# Unless this is set before it loads, ONNX Runtime reports to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def folder() -> Path:
    """Beside the program, not among the data: it is no part of a backup."""
    return Path(os.environ.get("COMPANION_READER") or Path(sys.prefix, "share", "companion-reader"))


def is_installed() -> bool:
    return all(folder().joinpath(*file).is_file() for file in _FILES)


def install() -> None:
    """Fetch it from its makers' hub, unless it is here."""
    if is_installed():
        return
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        for model, file in _FILES:
            name = f"PaddlePaddle/{model}"
            # With no internet this fails at once, where a download tries again for half a minute.
            get_hf_file_metadata(hf_hub_url(name, file), token=False)
            hf_hub_download(name, file, local_dir=folder() / model, token=False)
    except Exception as error:  # The client's errors and its network's have no other base.
        answer = getattr(error, "response", None)
        cause = f"{answer.status_code} {answer.reason_phrase}" if answer else str(error)
        raise VisionError(
            "The model that reads print isn't in %(folder)s, and couldn't be fetched from "
            "huggingface.co: %(cause)s Try again online, or name a folder that has it in "
            "COMPANION_READER, as docs/lettering.md describes.",
            folder=folder(),
            cause=cause.strip().partition("\n")[0].rstrip(".") + ".",
        ) from error


def letters(text: str) -> str:
    """What is compared of a text: no case, accent, space or sign."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Spelling:
    """A line as it was read, and at each step along it the chance of each letter, or of none."""

    text: str
    sureness: float
    steps: list[dict[str, float]]


class Model:
    """Its memory is given back with it, so keep one only for a job."""

    def __init__(self) -> None:
        if not is_installed():
            raise VisionError("The model that reads print isn't in %(folder)s.", folder=folder())

    def find_lines(self, picture: Picture) -> list[Quad]:
        """Both of the picture's sides are multiples of 32, and 96 or more."""
        heat = np.zeros(picture.shape[:2], np.float32)
        starts = [range(0, heat.shape[axis] - _SEAM, _TILE - _SEAM) for axis in (0, 1)]
        for top, left in product(*starts):  # In tiles, as memory grows with their size.
            tile = np.s_[top : top + _TILE, left : left + _TILE]
            heat[tile] = np.maximum(heat[tile], _run(self._finder, picture[tile])[0])
        mask = cv2.dilate((heat > 0.2).astype(np.uint8), np.ones((2, 2), np.uint8))
        lines = []
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, (width, height), angle = cv2.minAreaRect(contour)
            if min(width, height) >= 2:
                # The network marks a line's core. Its makers grow that by area over perimeter.
                margin = 1.6 * width * height / (width + height)
                box = centre, (width + margin, height + margin), angle
                lines.append(as_quad(cv2.boxPoints(box)))
        return lines

    def read_line(self, line: Picture) -> Spelling:
        chances, signs = _run(self._reader, line), self._signs
        best = chances.argmax(axis=1)
        shown = (best > 0) & (np.diff(best, prepend=0) != 0)
        steps: list[dict[str, float]] = []
        for step in chances:
            steps.append({})
            for sign in np.flatnonzero(step > 0.0003).tolist():
                letter = letters(signs[sign])[:1]
                steps[-1][letter] = steps[-1].get(letter, 0) + float(step[sign])
        text = "".join(signs[sign] for sign in best[shown]).strip()
        return Spelling(text, float(chances.max(axis=1)[shown].mean()) if text else 0, steps)

    @cached_property
    def _finder(self) -> Any:
        return _network(FINDER)

    @cached_property
    def _reader(self) -> Any:
        return _network(READER)

    @cached_property
    def _signs(self) -> list[str]:
        import yaml

        settings = yaml.load((folder() / READER / "inference.yml").read_bytes(), yaml.CBaseLoader)
        return ["", *settings["PostProcess"]["character_dict"], " "]


def _network(name: str) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = cv2.getNumThreads()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Threads that spin while they wait would take a busy machine's time from the one that works.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    file = folder() / name / "inference.onnx"
    try:
        return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])
    except Exception as error:  # Its errors have no other base in common.
        raise VisionError("%(file)s is damaged. Delete it.", file=file) from error


def _run(network: Any, picture: Picture) -> Array:
    levels = cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5, 127.5, 127.5))
    return np.asarray(network.run(None, {network.get_inputs()[0].name: levels})[0][0])
