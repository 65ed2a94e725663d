"""Runs the benchmarks one after another, each in a process of its own.

python -m benchmarks [GROUP or NAME]...
"""

import subprocess
import sys
import time

import click

GROUPS = {
    "speed": (
        "throws",
        "playouts",
        "cores",
        "sweeps",
        "long_evenings",
        "stored_games",
        "coach",
        "idle",
        "result_memory",
        "page_weight",
        "bytes_sent",
        "languages",
    ),
    "camera": (
        "recogniser_photos",
        "recogniser_trials",
        "recogniser_rows",
        "recogniser_lookalikes",
        "recogniser_speed",
        "recogniser_growth",
        "recogniser_sizes",
        "recogniser_slots",
        "recogniser_overlaps",
        "camera_still",
        "camera_zones",
        "camera_spreads",
        "camera_games",
        "camera_displays",
        "lettering",
        "teaching_taps",
    ),
    "dice": ("dice_faces", "dice_soak", "dice_sketches", "dice_pixels"),
    "play": ("taps", "hidden_boxes", "collectors", "shoppers", "random_editions", "balance"),
    "size": ("source_lines", "pi_wheels"),
}
NAMES = [name for names in GROUPS.values() for name in names]


@click.command()
@click.argument("chosen", nargs=-1, type=click.Choice([*GROUPS, *NAMES]))
def main(chosen: tuple[str, ...]) -> None:
    """Run these groups or benchmarks, or else all. Exits with 1 if any of them fails."""
    failed = []
    for name in (name for each in chosen or GROUPS for name in GROUPS.get(each, (each,))):
        print(f"== {name}", flush=True)
        began = time.monotonic()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode:
            failed.append(name)
        print(f"({time.monotonic() - began:.0f} s)\n", flush=True)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
