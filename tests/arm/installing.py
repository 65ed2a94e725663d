"""The manual's own commands, typed as they stand."""

import re
import subprocess
from pathlib import Path
from urllib.parse import urlencode

from tests.arm.table import DATA, SERVICE, get, note_link, post, set_cash, start_store, state, up
from tests.support.store import NAMES

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "ca21ed8"


def git(*words):
    return subprocess.run(["git", *words], cwd=ROOT, check=True, capture_output=True).stdout


def publish(pi):
    """The last commit, as the address that the machine clones and pulls."""
    pi.run("cat >project.bundle", git("bundle", "create", "-", "HEAD"))


def manual(commit="HEAD"):
    """The blocks of commands in docs/pi.md."""
    page = git("show", f"{commit}:docs/pi.md").decode()
    return re.findall(r"(?s)```sh\n(.*?)```", page.replace("ADDRESS", "~/project.bundle"))


def install(pi):
    """On a new card, with no git, no polkit and no Wi-Fi country."""
    pi.new_disk()
    pi.boot(online=True)
    publish(pi)
    note_link(pi, pi.run(manual()[0]))
    assert pi.run("head -qc 4 companion/card.pdf companion/card-host.pdf") == "%PDF%PDF"
    start_store(pi)
    post(pi, "api/throw", {"die": "d6", "face": 4})
    before = state(pi)

    after = up(pi, online=False)
    assert (after["game"], after["view"]) == (before["game"], before["view"])
    assert "Cleo" in get(pi, "")
    owner = pi.run(f"stat -c %U /proc/$(systemctl show --value -p MainPID {SERVICE})")
    assert owner == SERVICE


def upgrade(pi):
    """The first release, installed by its own manual and played on, then updated by today's."""
    pi.new_disk()
    pi.boot(online=True)
    publish(pi)
    getting = manual()[0].partition("./run")[0]
    back = f"git checkout -q -B old {FIRST_RELEASE}; git config branch.old.remote origin"
    back += "; git config branch.old.merge HEAD"
    note_link(pi, pi.run(f"{getting}{back}\n{manual(FIRST_RELEASE)[0]}"))
    state(pi)
    seating = {"level": "scorekeeper", "player": NAMES}
    post(pi, "new/bag-or-basket", urlencode(seating, doseq=True).encode())
    post(pi, "api/command", {"command": set_cash(123_45)})
    post(pi, "api/throw", {"die": "d6", "face": 4})
    before = state(pi)
    seat = post(pi, "seats/1/link")["link"].rstrip("/").rpartition("/")[2]

    pi.run(manual()[1])
    after = up(pi, online=False)
    for fact in ("game", "players", "entry"):
        assert after[fact] == before[fact]
    assert after["status"].items() >= before["status"].items()
    assert "12345" in pi.run(f"sudo companion games export {after['game']} --data {DATA}")
    assert '"seat":1' in pi.run(f"curl -s localhost:8000/t/{seat}/api/state").replace(" ", "")
    assert "COMPANION_CAMERA=0" in pi.run(f"sudo cat /etc/{SERVICE}.env")
    post(pi, "api/undo")


def remove(pi):
    """Nothing of ours is left, but the games and the options."""
    game = up(pi)["game"]
    pi.run("sudo companion pi remove")
    pi.shut_down()
    pi.boot()
    left = pi.run("sudo find /etc /opt /usr/local /var/lib -name '*companion*' -prune")
    assert sorted(left.split()) == [f"/etc/{SERVICE}.json", DATA]
    assert not pi.run(f"systemctl list-units --all --no-legend '{SERVICE}*'")
    assert game in pi.run(f"sudo companion/.venv/bin/companion games list --json --data {DATA}")


def polkit(pi):
    """The tablet's rights over the Pi need it. The hotspot doesn't."""
    up(pi, online=True)
    pi.run("sudo apt install -y polkitd")
    up(pi, online=False)
