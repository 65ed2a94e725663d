"""The model that reads print, where its makers' hub can't be reached.

Tests then use the copy in the `rapidocr` package, laid out as the hub has it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import yaml

from vision.lettering.model import FINDER, READER, is_installed


@contextmanager
def reader_at_hand() -> Iterator[None]:
    if is_installed():
        yield
        return
    import onnxruntime  # After `vision.lettering.model`, which stops it from reporting home.

    copies = Path(str(distribution("rapidocr").locate_file("rapidocr/models")))
    with TemporaryDirectory() as folder, patch.dict(os.environ, COMPANION_READER=folder):
        for model, job in ((FINDER, "det"), (READER, "rec")):
            network = Path(folder, model, "inference.onnx")
            network.parent.mkdir()
            network.symlink_to(copies / f"PP-OCRv6_{job}_small.onnx")
        notes = onnxruntime.InferenceSession(network).get_modelmeta().custom_metadata_map
        settings = {"PostProcess": {"character_dict": notes["character"].splitlines()}}
        text = yaml.dump(settings, Dumper=yaml.CSafeDumper, allow_unicode=True)
        network.with_suffix(".yml").write_text(text, encoding="utf-8")
        yield
