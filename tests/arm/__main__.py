"""The installed Pi, rehearsed on an emulated ARM machine: see docs/rehearsals.md."""

import subprocess
import time
from pathlib import Path

import click
from platformdirs import user_cache_path

from tests.arm import devices, installing, mishaps, network, recogniser
from tests.arm.machine import Machine

STEPS = {
    step.__name__.replace("_", "-"): step
    for step in (
        installing.install,
        network.hotspot,
        installing.polkit,
        network.friends_wifi,
        devices.dice,
        devices.camera,
        devices.pins,
        devices.stick,
        mishaps.shutdown_button,
        mishaps.old_clock,
        mishaps.full_disk,
        recogniser.same_answers,
        recogniser.same_guess,
        mishaps.cuts_in_play,
        mishaps.cuts_in_updates,
        installing.upgrade,
        installing.remove,
    )
}


@click.command()
@click.argument("release", type=click.Choice(["bookworm", "trixie"]))
@click.argument("steps", nargs=-1, type=click.Choice(STEPS))
@click.option(
    "--folder",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=user_cache_path("tabletop-companion-arm"),
    help="For the machines' disks, about 4 GB each.",
)
def main(release, steps, folder):
    """Run all STEPS, or some on the disk that the last run left."""
    pi = Machine(folder / release)
    if not (pi.folder / "fresh.img").exists():
        subprocess.run(
            [Path(__file__).with_name("image") / "build.sh", release, pi.folder], check=True
        )
    try:
        for name in steps or STEPS:
            began = time.monotonic()
            found = STEPS[name](pi)
            click.echo(f"{name} passed in {time.monotonic() - began:.0f} s. {found or ''}")
        pi.shut_down()
    finally:
        pi.cut_power()


main()
