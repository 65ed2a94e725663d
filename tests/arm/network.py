"""Wi-Fi on the kernel's simulated radios: the Pi's, a phone's, and a friend's router."""

import shlex
from urllib.parse import urlencode

from tests.arm.table import SERVICE, path, soon, state, up

PHONE = "sudo ip netns exec phone"
ROUTER = "sudo ip netns exec router"
FRIENDS, ITS_PASSWORD = "Café: 2 (upstairs)", r"two words\ & 'more'"


def _supplicant(pi, who, name, password, more=""):
    network = f'network={{\nssid={name.encode().hex()}\npsk="{password}"\n{more}}}\n'
    pi.run(f"sudo tee /run/{who}.conf", network.encode())
    pi.run(
        f"sudo kill $(cat /run/{who}.pid) && sleep 2 || true\n"
        f"sudo ip netns exec {who} wpa_supplicant -B -i {who} -c /run/{who}.conf -P /run/{who}.pid"
    )


def _phone_joins(pi, name, password):
    _supplicant(pi, "phone", name, password)
    lease = pi.run(f"{PHONE} busybox udhcpc -i phone -t 40 -n -q -s /bin/true 2>&1")
    address = lease.rpartition("lease of ")[2].split()[0]
    pi.run(f"{PHONE} ip address flush dev phone; {PHONE} ip address add {address}/24 dev phone")


def _phone_opens(pi, host, route="", form=None):
    data = f"--data {shlex.quote(urlencode(form))}" if form else ""
    return pi.run(f"{PHONE} curl -sS --fail-with-body {data} http://{host}:8000{path(pi)}{route}")


def _is_on(pi, connection):
    return connection in pi.run("LC_ALL=C.UTF-8 nmcli -g NAME,STATE -e no connection show --active")


def _card(pi):
    options = pi.run(f"sudo cat /etc/{SERVICE}.json")
    return [options.split(f'"{key}": "')[1].partition('"')[0] for key in ("ssid", "password")]


def hotspot(pi):
    """With no known network, no Wi-Fi country and no polkit, a phone joins and has the table."""
    up(pi)
    pi.run("sudo dpkg --remove --force-depends polkitd")  # Bookworm's NetworkManager brings it.
    pi.run("sudo systemctl enable radios")
    players = up(pi, online=False)["players"]
    soon(lambda: _is_on(pi, f"{SERVICE}:activated"), "the hotspot")
    restarts = pi.run(f"systemctl show --value -p NRestarts {SERVICE}-hotspot")
    _phone_joins(pi, *_card(pi))
    page = _phone_opens(pi, "10.42.0.1")
    assert all(name in page for name in players)
    assert restarts == "0", "it didn't open at the first try"


def friends_wifi(pi):
    """From the hotspot: a wrong password falls back to it, and the right one joins."""
    up(pi)
    soon(lambda: _is_on(pi, f"{SERVICE}:activated"), "the hotspot")
    _supplicant(pi, "router", FRIENDS, ITS_PASSWORD, "mode=2\nfrequency=2437\nproto=RSN\n")
    pi.run(f"{ROUTER} ip address replace 10.7.0.1/24 dev router")
    pi.run(f"{ROUTER} dnsmasq --port=0 --dhcp-range=10.7.0.2,10.7.0.9 --pid-file --leasefile-ro")
    for password, news in (("not the one", "could not be joined"), (ITS_PASSWORD, "has joined")):
        _phone_joins(pi, *_card(pi))
        _phone_opens(pi, "10.42.0.1", "settings/wifi", {"network": FRIENDS, "password": password})
        page = f"curl -s localhost:8000{path(pi)}settings/wifi"
        soon(lambda news=news, page=page: news in pi.run(page), news, 200)
    _phone_joins(pi, FRIENDS, ITS_PASSWORD)
    address = pi.run("nmcli -g IP4.ADDRESS device show wlan0").partition("/")[0]
    assert state(pi)["players"][0] in _phone_opens(pi, address)

    pi.run(f"sudo systemctl restart NetworkManager {SERVICE}-hotspot")
    soon(lambda: not pi.run("pgrep hotspot.sh", check=False), "the hotspot to give way")
    assert _is_on(pi, f"{FRIENDS}:activated")
    pi.run("sudo systemctl disable radios; sudo companion pi install --no-hotspot")
    assert SERVICE not in pi.run("nmcli -g NAME connection show").splitlines()
