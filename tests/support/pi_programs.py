"""Stand-ins for nmcli, timedatectl and systemctl, which only change a JSON file.

They follow the manuals of NetworkManager 1.42 and systemd 252, and where those are silent the
sources: how a passwd-file is unescaped, and when the time is refused. Like the real ones, they ask
polkit, which here is the list in the installer's rule. What isn't modelled ends with status 2.
"""

import json
import sys
import threading
from pathlib import Path

HOTSPOT = {"uuid": "5f0c7a1e", "con-name": "tabletop-companion", "ssid": "Tabletop", "mode": "ap"}
HOME = {"uuid": "0a1b2c3d", "con-name": "preconfigured", "ssid": "Home", "psk": "at-home-1"}
RULE = Path(__file__).parents[2] / "companion/pi/files/rights.rules"


class StandIns:
    """PATH must be `folder` alone, so that no real program can be reached."""

    def __init__(self, folder):
        self.folder, self._file = folder, folder / "state.json"
        folder.mkdir()
        for name in ("nmcli", "timedatectl", "systemctl"):
            script = (
                f'#!/bin/sh\nexec "{sys.executable}" -IS "{__file__}" "{self._file}" {name} "$@"'
            )
            (folder / name).write_text(script)
            (folder / name).chmod(0o755)
        state = {"profiles": [HOTSPOT, HOME], "active": HOME["uuid"], "commands": []}
        state |= {"in_reach": {"Home": ["WPA2", "at-home-1"]}, "rights": RULE.read_text()}
        self._file.write_text(json.dumps(state | {"ntp": True, "stopping": 0, "zone": "UTC"}))

    def __getitem__(self, key):
        return json.loads(self._file.read_text()).get(key)

    def set(self, **changes):
        self._file.write_text(json.dumps(json.loads(self._file.read_text()) | changes))

    @property
    def network(self):
        return next((p["ssid"] for p in self["profiles"] if p["uuid"] == self["active"]), None)


def wait_for_the_join():
    for thread in threading.enumerate():
        if thread.name == "wifi":
            thread.join()


class Ended(Exception):
    """With a status and a message."""


def need(state, right):
    if f'"org.freedesktop.{right}"' not in state["rights"]:
        raise Ended(1, "Interactive authentication required.")


def nmcli(state, *words):
    options, words = {}, list(words)
    while words[0].startswith("--"):
        option = words.pop(0)
        options[option] = option == "--terse" or words.pop(0)

    def show(rows):
        assert options["--terse"]
        assert options["--escape"] == "no"
        for row in rows:
            print(":".join(row[field] for field in options["--fields"].split(",")))

    def profile(uuid):
        for each in state["profiles"]:
            if each["uuid"] == uuid:
                return each
        raise Ended(10, f"Error: unknown connection '{uuid}'.")

    match words:
        case ["connection", "show"]:
            show([{"TYPE": "loopback", "UUID": "1", "DEVICE": "lo", "NAME": "lo"}])
            for each in state["profiles"]:
                device = "wlan0" if each["uuid"] == state["active"] else ""
                row = {"UUID": each["uuid"], "DEVICE": device, "NAME": each["con-name"]}
                show([row | {"TYPE": "802-11-wireless"}])
        case ["device", "wifi", "list", "--rescan", "auto" | "no" as rescan]:
            if rescan == "auto":
                need(state, "NetworkManager.wifi.scan")
            heard = {} if state["active"] == HOTSPOT["uuid"] else state["in_reach"]
            on = state["active"] and profile(state["active"])["ssid"]
            for name, (security, _) in heard.items():
                show([{"IN-USE": "*" if name == on else " ", "SSID": name, "SECURITY": security}])
        case ["radio", "wifi", "on"]:
            need(state, "NetworkManager.enable-disable-wifi")
        case ["connection", "add", "type", "wifi", *facts]:
            need(state, "NetworkManager.settings.modify.system")
            new = dict(zip(facts[::2], facts[1::2], strict=True))
            state["profiles"].append({"uuid": new.pop("connection.uuid"), **new})
        case ["connection", "delete", "uuid", uuid]:
            need(state, "NetworkManager.settings.modify.system")
            state["profiles"].remove(profile(uuid))
        case ["connection", "up", "uuid", uuid]:
            bring_up(state, profile(uuid), "")
        case ["connection", "up", "uuid", uuid, "passwd-file", file]:
            bring_up(state, profile(uuid), Path(file).read_text())
        case _:
            raise Ended(2, "Error: argument not understood.")


def bring_up(state, profile, secrets):
    need(state, "NetworkManager.network-control")
    state["active"] = None  # There is one radio.
    if profile.get("mode") == "ap":
        need(state, "NetworkManager.wifi.share.protected")
    elif profile["ssid"] not in state["in_reach"]:
        raise Ended(4, "Error: Connection activation failed: The Wi-Fi network could not be found")
    else:
        given = secrets.removeprefix("802-11-wireless-security.psk:").strip()
        given = profile.get("psk") or given.encode().decode("unicode_escape")
        if given != state["in_reach"][profile["ssid"]][1]:
            why = "Secrets were required, but not provided"
            raise Ended(4, f"Error: Connection activation failed: {why}")
        profile["psk"] = given
    state["active"] = profile["uuid"]


def timedatectl(state, _no_asking, *words):
    match words:
        case ["list-timezones"]:
            print("Europe/Berlin\nPacific/Auckland\nUTC")
        case ["show", "--value", "--property=NTP"]:
            print("yes" if state["ntp"] else "no")
        case ["set-timezone", "Europe/Berlin" | "Pacific/Auckland" | "UTC" as zone]:
            need(state, "timedate1.set-timezone")
            state["zone"] = zone
        case ["set-ntp", "true" | "false" as on]:
            need(state, "timedate1.set-ntp")
            state["ntp"], state["stopping"] = on == "true", 1
        case ["set-time", time] if time.startswith("@"):
            if state["stopping"]:
                state["stopping"] -= 1
                raise Ended(1, "Failed to set time: Previous request is not finished, refusing.")
            if state["ntp"]:
                raise Ended(1, "Failed to set time: Automatic time synchronization is enabled")
            need(state, "timedate1.set-time")
            state["time"] = int(time[1:])
        case _:
            raise Ended(2, "Unknown command verb.")


def systemctl(state, _no_asking, verb):
    need(state, {"reboot": "login1.reboot", "poweroff": "login1.power-off"}[verb])
    state["power"] = verb


if __name__ == "__main__":
    file, program, *words = sys.argv[1:]
    state = json.loads(Path(file).read_text())
    state["commands"].append([program, *words])
    try:
        globals()[program](state, *words)
    except Ended as ended:
        print(ended.args[1], file=sys.stderr)
        sys.exit(ended.args[0])
    finally:
        (draft := Path(f"{file}.draft")).write_text(json.dumps(state))
        draft.replace(file)
