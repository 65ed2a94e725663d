import configparser
import ctypes
import json
import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from companion.cli.commands.serve import serve
from companion.engine.errors import BadInput
from companion.pi import program
from companion.pi.system import run_for_real
from companion.storage.journal import Journal
from companion.storage.keys import Keys
from companion.storage.lock import sole_server
from companion.storage.recovery.backups import back_up
from companion.table.table import Table
from tests.support.pi_programs import RULE
from tests.support.store import start_store

UNIT = "etc/systemd/system/tabletop-companion.service"
HOTSPOT_UNIT = "etc/systemd/system/tabletop-companion-hotspot.service"
PROFILE = "etc/NetworkManager/system-connections/tabletop-companion.nmconnection"
DATA = "var/lib/tabletop-companion"
FIXTURES = Path(__file__).parents[1] / "fixtures"


def need(tool):
    return shutil.which(tool) or pytest.skip(f"NO {tool.upper()} on this computer")


def served(pi):
    """What `serve` makes of the unit's command line."""
    line = re.search("(?m)^ExecStart=(.*)", pi.text(UNIT))[1].replace("%%", "%").replace("$$", "$")
    command, verb, *words = shlex.split(line)
    assert (verb, os.access(pi.root / command[1:], os.X_OK)) == ("serve", True)
    with mock.patch.dict(os.environ, [shlex.split(environment(pi).read_text())[0].split("=", 1)]):
        return serve.make_context("serve", words).params


def environment(pi):
    return pi.root / re.search("(?m)^EnvironmentFile=/(.*)", pi.text(UNIT))[1]


def open_to_others(pi, secret):
    holding = [place for place, content in pi.files().items() if secret.encode() in content]
    assert holding
    return [place for place in holding if (pi.root / place).stat().st_mode & 0o077]


def stored(data):
    with Journal(data) as journal:
        return [game.id for game in journal.games()]


def played_in(data):
    with Journal(data) as journal:
        return start_store(Table(journal)).id


def test_it_installs_a_service_of_its_own_and_prints_the_hosts_link(pi):
    output = pi.does("install")
    with Journal(pi.root / DATA) as journal:
        assert f".local:8000/t/{Keys(journal).host()}/" in output
    assert str(served(pi)["data"]) == f"/{DATA}"
    assert "User=tabletop-companion" in pi.text(UNIT)
    assert str(program._HERE) not in pi.text(UNIT)
    assert not any("--editable" in command or "nmcli" in command for command in pi.commands)
    assert not (pi.root / PROFILE).exists()
    assert pi.commands[-6:-4] == [
        "systemctl enable tabletop-companion.service",
        "systemctl restart tabletop-companion.service",
    ]


def test_the_units_pass_systemd_analyze_verify(pi):
    pi.does("install", "--hotspot", "--camera", 'rtsp://a:p%40$s"s@cam.test/1')
    for target in ("sysinit", "basic", "shutdown", "multi-user"):
        pi.put(f"usr/lib/systemd/system/{target}.target", "[Unit]\nDefaultDependencies=no\n")
        (pi.root / f"usr/lib/systemd/system/{target}.target").chmod(0o644)

    def verified():
        units = [(pi.root / unit).name for unit in (UNIT, HOTSPOT_UNIT)]
        command = [need("systemd-analyze"), "verify", f"--root={pi.root}", *units]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    assert verified() == (0, "")
    (pi.root / UNIT).write_text(pi.text(UNIT).replace("Restart=always", "Restart=gladly"))
    assert "gladly" in verified()[1]


def test_sticks_are_mounted_where_the_service_looks_and_may_write(pi):
    pi.does("install")
    rule = pi.text("etc/udev/rules.d/90-tabletop-companion-stick.rules")
    _, *options, device, where = re.search(r'RUN\{program\}\+="(.*)"', rule)[1].split()
    with mock.patch.dict(os.environ, re.findall(r"(?m)^Environment=(\w+)=(.*)", pi.text(UNIT))):
        mounts = served(pi)["mounts"]
    assert (device, where) == ("$devnode", f"{mounts}/%k")
    assert f"ReadWritePaths=-{mounts}\n" in pi.text(UNIT)
    # --version stops it once the options are read, so nothing is mounted.
    options[options.index("--owner=tabletop-companion")] = "--owner=root"
    subprocess.run([need("systemd-mount"), *options, "--version"], check=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="systemd-sysusers takes root, even in a scratch root")
def test_the_user_is_unprivileged_and_in_the_devices_groups(pi):
    pi.does("install")
    subprocess.run([need("systemd-sysusers"), f"--root={pi.root}"], check=True)
    assert re.fullmatch(r"tabletop-companion:x:[1-9]\d*:.*nologin\n", pi.text("etc/passwd"))
    groups = re.findall(r"(?m)^(\w+):.*:tabletop-companion$", pi.text("etc/group"))
    assert sorted(groups) == ["bluetooth", "dialout", "gpio", "video"]


def test_repeating_it_keeps_the_choices_the_link_the_password_and_the_settings(pi):
    first = pi.does("install", "--hotspot", "--camera", "picamera", "--dice", "D6=/dev/a b%")
    pi.put(f"{DATA}/settings.toml", "[gpio]\nbuzzer = 12\n")
    before = pi.files()
    assert pi.does("install") == first
    assert pi.files().items() >= before.items()
    assert (served(pi)["camera_sources"], served(pi)["dice_ports"]) == (
        ("picamera",),
        ("d6=/dev/a b%",),
    )

    pi.does("install", "--no-hotspot", "--camera", "", "--dice", "")
    assert (served(pi)["camera_sources"], served(pi)["dice_ports"]) == ((), ())
    assert not any((pi.root / place).exists() for place in (PROFILE, HOTSPOT_UNIT))


def test_a_new_link_ends_the_old_one_and_then_lasts(pi):
    old, new, later = (
        re.search(r"/t/(\w+)/", pi.does("install", *flags))[1] for flags in ([], ["--new-link"], [])
    )
    assert old != new == later
    with Journal(pi.root / DATA) as journal:
        assert Keys(journal).visitor(old, None) is None


def test_an_update_that_fails_leaves_the_running_copy_alone(pi):
    current = pi.root / "opt/tabletop-companion/current"
    pi.does("install")
    running, pi.failing = current.resolve(), "pip"
    assert pi.companion("install").exit_code == 2
    assert current.resolve() == running
    assert not any(f"/{running.name}" in c.split("tabletop-companion")[1] for c in pi.commands)
    pi.failing = None
    pi.does("install")
    assert current.resolve() != running


def test_it_installs_without_the_model_that_reads_print_and_says_so(pi, caplog):
    pi.failing = "get-reader"
    assert "is running" in pi.does("install")
    assert "won't guess untaught cards" in caplog.text


def test_the_new_copy_is_on_the_card_before_it_takes_over(pi):
    pi.failing = "sync"
    assert pi.companion("install").exit_code == 2
    assert pi.commands[-1] == "sync --file-system /opt/tabletop-companion/a"
    assert not (pi.root / "opt/tabletop-companion/current").is_symlink()


def test_a_mended_service_is_not_blamed_for_its_earlier_restarts(pi):
    pi.restarts = 40
    assert "is running" in pi.does("install")


@pytest.mark.parametrize(("crashes", "state"), [(2, "active"), (0, "activating")])
def test_a_service_that_keeps_stopping_is_not_called_running(pi, crashes, state):
    pi.crashes, pi.state = crashes, state
    result = pi.companion("install")
    assert (result.exit_code, "is running" in result.output) == (2, False)
    assert "journalctl -u tabletop-companion" in result.stderr


def test_the_installed_copy_changes_the_choices_without_rebuilding_itself(pi, monkeypatch):
    pi.does("install")
    monkeypatch.setattr(program, "_HERE", pi.root / "opt/tabletop-companion/a/lib/site-packages")
    pi.does("install", "--port", "8080")
    assert (served(pi)["port"], [c for c in pi.commands if "python" in c]) == (8080, [])


def test_removing_it_keeps_the_games_that_it_started_with(pi, tmp_path):
    with Journal(tmp_path / "mine") as journal:
        game = start_store(Table(journal))
    before = set(pi.files())
    pi.does("install", "--hotspot", "--data", tmp_path / "mine")
    pi.does("remove")
    assert pi.commands[0] == "systemctl disable --now tabletop-companion.service"
    left = {place for place in set(pi.files()) - before if not place.startswith(DATA)}
    assert left == {"etc/tabletop-companion.json"}
    assert not (pi.root / "usr/local/bin/companion").is_symlink()
    with Journal(pi.root / DATA) as journal:
        assert journal.last_opened() == game.id
    pi.does("remove")
    assert pi.commands == []


def test_the_hotspot_is_private_at_a_fixed_address_and_waits_for_the_next_boot(pi):
    output = pi.does("install", "--hotspot")
    profile = configparser.ConfigParser()
    profile.read_string(pi.text(PROFILE))
    assert f"{profile['wifi']['ssid']}, {profile['wifi-security']['psk']}" in output
    assert dict(profile["ipv4"]) == {"method": "shared", "address1": "10.42.0.1/24"}
    assert profile["connection"]["autoconnect"] == "false"
    assert 1 <= int(profile["wifi"]["channel"]) <= 11  # Every country allows these.
    assert "http://10.42.0.1:8000/t/" in output
    for secret in (PROFILE, "etc/tabletop-companion.json"):
        assert (pi.root / secret).stat().st_mode & 0o777 == 0o600
    assert [command for command in pi.commands if "hotspot" in command or "nmcli" in command] == [
        "nmcli connection reload",
        "systemctl enable tabletop-companion-hotspot.service",
    ]


@pytest.mark.parametrize(
    ("state", "opens"),
    [("connected", False), ("disconnected", True), ("connecting (configuring)", True)],
)
def test_the_hotspot_opens_only_where_no_known_wifi_is_joined(pi, state, opens):
    pi.does("install", "--hotspot")
    mocks = pi.root / "mocks"
    devices = f"ethernet:connected\\nwifi:{state}\\n"
    pi.put("mocks/nmcli", f'#!/bin/sh\n[ "$1" = -t ] && printf "{devices}" || echo "$*"\n')
    pi.put("mocks/sleep", "#!/bin/sh\n")
    for tool in ("seq", "grep"):
        (mocks / tool).symlink_to(shutil.which(tool))
    script = pi.root / "opt/tabletop-companion/hotspot.sh"
    asked = subprocess.check_output(script, env={"PATH": str(mocks)}, text=True)
    assert asked.startswith("radio wifi on")
    assert ("connection up id tabletop-companion" in asked) == opens


@pytest.mark.parametrize(
    ("place", "text", "words", "message"),
    [
        ("proc/device-tree/model", "A laptop", [], "This is no Raspberry Pi."),
        ("usr/sbin/dnsmasq", None, ["--hotspot"], "sudo apt install dnsmasq-base"),
        ("etc/tabletop-companion.json", '{"format": 2}', [], "A newer release wrote it"),
        ("usr/bin/python3", "\x7fELF\x01", [], "This Raspberry Pi OS is 32-bit."),
        ("x", "", ["--data", "no-such-folder"], "holds no games"),
        (f"{DATA}/settings.toml", "[gpio]\nundo = 5", [], "GPIO 5 can't serve both"),
        ("x", "", ["--camera", "pictures"], "is no camera"),
        ("x", "", ["--camera", "ftp://cam.test"], "A stream's address is http://"),
        (
            "etc/tabletop-companion.json",
            '{"format": 1, "camera": "rtsp://ana:a/b@cam.test", "ssid": "s", "password": "p"}',
            [],
            "A stream's address is http://",
        ),
        ("x", "", ["--dice", "/dev/a\nUser=root"], "is no dice port"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_changes(pi, place, text, words, message):
    pi.put(place, text or "")
    if text is None:
        (pi.root / place).unlink()
    before = pi.files()
    result = pi.companion("install", *words)
    assert (result.exit_code, pi.commands, pi.files()) == (2, [], before)
    assert message in result.stderr


@pytest.mark.parametrize("command", ["install", "remove"])
def test_without_root_it_gives_the_line_to_type(pi, command):
    result = pi.companion(command, is_root=False)
    assert (result.exit_code, pi.commands) == (2, [])
    assert f"sudo {sys.executable} -m companion" in result.stderr


def test_with_no_checkout_pip_is_given_what_this_copy_came_from(tmp_path):
    def source(**origin):
        return program.pip_source(tmp_path, json.dumps(origin))

    wheel = tmp_path / "a b.whl"
    with pytest.raises(BadInput, match="is gone"):
        source(url=wheel.as_uri())
    wheel.touch()
    assert source(url=wheel.as_uri()) == [wheel.as_uri()]
    git = {"vcs": "git", "commit_id": "abc"}
    assert source(url=tmp_path.as_uri(), vcs_info=git) == [f"git+{tmp_path.as_uri()}@abc"]


def test_a_failing_command_is_quoted_with_its_last_words():
    with pytest.raises(BadInput, match="failed:\nno space left\n"):
        run_for_real(["sh", "-c", "echo no space left >&2; exit 1"], 60)


def test_a_command_that_hangs_is_stopped():
    with pytest.raises(BadInput, match="`sleep 600` didn't end within"):
        run_for_real(["sleep", "600"], 0.1)


def test_set_up_refuses_a_32_bit_system_under_a_64_bit_kernel(pi):
    pi.put("clone/scripts/venv.sh", (program._HERE / "scripts/venv.sh").read_text())
    pi.put("clone/pyproject.toml")
    pi.put("clone/requirements/run.lock")
    pi.put("mocks/uname", "#!/bin/sh\necho aarch64\n")
    pi.put("mocks/getconf", "#!/bin/sh\necho 32\n")
    path = f"{pi.root / 'mocks'}:{os.environ['PATH']}"
    command = [pi.root / "clone/scripts/venv.sh", "run"]
    done = subprocess.run(command, env={"PATH": path}, capture_output=True, text=True)
    assert (done.returncode, (pi.root / "clone/.venv").exists()) == (2, False)
    assert "Raspberry Pi OS (64-bit)" in done.stderr


CAMERA = "http://cam.test/v.cgi?user=a&pwd=hunter2 '$HOME' \"%h\\`#é"


def test_a_cameras_password_reaches_the_service_and_nobody_else(pi):
    output = pi.companion("install", "--camera", "ask", typed=CAMERA + "\n").output
    assert served(pi)["camera_sources"] == (CAMERA,)
    assert open_to_others(pi, "hunter2") == []
    assert "hunter2" not in output + pi.text(UNIT) + "".join(pi.commands)
    assert "hunter2" not in pi.companion("install", "--camera", "ana:hunter2@cam.test").output


def test_systemds_own_parser_reads_the_cameras_address_back(pi):
    found = [*Path("/usr/lib").glob("*/systemd/libsystemd-shared-*.so")]
    if not found:
        pytest.skip("NO SYSTEMD on this computer")
    pi.does("install", "--camera", CAMERA)
    read = ctypes.POINTER(ctypes.c_char_p)()
    ctypes.CDLL(found[0]).load_env_file(None, bytes(environment(pi)), ctypes.byref(read))
    assert read[:2] == [f"COMPANION_CAMERA={CAMERA}".encode(), None]


def test_the_line_for_sudo_has_the_owners_folder_and_no_password(pi, monkeypatch):
    played_in(owners := Path(os.environ["COMPANION_DATA"]))
    monkeypatch.setattr(sys, "argv", ["companion", "pi", "install", "--camera", CAMERA])
    said = pi.companion(*sys.argv[2:], is_root=False).stderr
    assert said.endswith(f" pi install --camera ask --data {owners}\n")


def test_an_update_of_the_first_release_keeps_its_choices_and_hides_its_camera(pi):
    shutil.copytree(FIXTURES / "pi-1", pi.root, dirs_exist_ok=True)
    assert UNIT in open_to_others(pi, "hunter2")
    output = pi.does("install")
    assert open_to_others(pi, "hunter2") == []
    assert served(pi)["camera_sources"] == ("rtsp://ana:hunter2@cam.test/1",)
    assert (served(pi)["port"], "psk=qp9r-zvg3-d9hd" in pi.text(PROFILE)) == (8080, True)
    for advice in ("--new-link", "change that on the camera"):
        assert advice in output
        assert advice not in pi.does("install")


@pytest.mark.parametrize("is_open", [False, True])
def test_a_new_link_comes_with_a_new_wifi_password_that_holds_at_once(pi, is_open):
    def password(*flags):
        output = pi.does("install", "--hotspot", *flags)
        found = re.search("psk=(.+)", pi.text(PROFILE))[1]
        assert found in output
        return found

    pi.connections += "tabletop-companion\n" * is_open
    old, new = password(), password("--new-link")
    assert (pi.commands[-1] == "nmcli --wait 0 connection up id tabletop-companion") == is_open
    assert old != new == password()
    assert not any("connection up" in command for command in pi.commands)


def test_under_sudo_it_starts_with_the_games_of_whoever_typed_it(pi, monkeypatch):
    owner = pwd.struct_passwd(("ana", "x", 1000, 1000, "", "/home/ana", "/bin/sh"))
    monkeypatch.setattr(pwd, "getpwnam", {"ana": owner}.__getitem__)
    monkeypatch.setenv("SUDO_USER", "ana")
    monkeypatch.delenv("COMPANION_DATA")
    game = played_in(pi.root / "home/ana/.local/share/tabletop-companion")
    pi.does("install")
    assert stored(pi.root / DATA) == [game]


def test_a_later_folder_is_added_and_replaces_nothing(pi):
    pi.does("install")
    games = [played_in(pi.root / DATA), played_in(pi.root / "mine")]
    pi.put("mine/decks/ours/deck.sqlite", "a deck")
    pi.put("mine/note-pads/lists/mine-0.json", "a private list")
    pi.put(f"{DATA}/note-pads/lists/other-0.json", "another")
    pi.put("mine/editions/bag-or-basket.toml", "at home")
    pi.put(f"{DATA}/editions/bag-or-basket.toml", "on the Pi")
    for added in (1, 0):
        output = pi.does("install", "--data", pi.root / "mine")
        assert f"Games added: {added}." in output
        assert re.findall(r"Not copied: (\S+)\.", output) == ["editions/bag-or-basket.toml"]
    assert stored(pi.root / DATA) == games
    assert stored(pi.root / "mine") == games[1:]
    assert pi.text(f"{DATA}/decks/ours/deck.sqlite") == pi.text("mine/decks/ours/deck.sqlite")
    assert pi.text(f"{DATA}/editions/bag-or-basket.toml") == "on the Pi"
    assert pi.text(f"{DATA}/note-pads/lists/mine-0.json") == pi.text(
        "mine/note-pads/lists/mine-0.json"
    )


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize("mishap", [Path.unlink, lambda file: os.truncate(file, 100)])
def test_a_folder_whose_journal_is_lost_gives_the_games_of_its_backups(pi, mishap, later):
    if later:
        pi.does("install")
    game = played_in(pi.root / "mine")
    back_up(pi.root / "mine")
    mishap(pi.root / "mine/journal.sqlite3")
    assert "best copy" in pi.does("install", "--data", pi.root / "mine")
    assert stored(pi.root / DATA) == [game]
    assert not list(pi.root.glob("mine/damaged-*"))


def test_the_table_rests_while_its_games_are_opened_and_goes_on_if_that_fails(pi):
    pi.does("install")
    pi.failing = "chown"
    assert pi.companion("install").exit_code == 2
    assert [command.split()[1] for command in pi.commands[-3:]] == ["stop", "--recursive", "start"]


def test_a_folder_that_is_in_use_is_refused_before_the_long_work(pi):
    played_in(pi.root / "mine")
    with sole_server(pi.root / "mine"):
        result = pi.companion("install", "--data", pi.root / "mine")
    assert (result.exit_code, pi.commands) == (2, [])
    assert "another companion is running" in result.stderr


def test_the_service_is_told_that_it_is_the_pis_and_gets_the_rights(pi):
    pi.does("install")
    assert "\nEnvironment=COMPANION_PI=1\n" in pi.text(UNIT)
    assert pi.text("etc/polkit-1/rules.d/70-tabletop-companion.rules") == RULE.read_text()


def test_it_says_what_a_missing_polkit_costs(pi):
    assert "sudo apt install polkitd" in pi.does("install")
    pi.put("usr/lib/polkit-1/polkitd")
    assert "polkitd" not in pi.does("install")
