"""WebKitGTK and Firefox, as scripts/engines.sh installs them, behind one WebDriver interface."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

ROOT = Path(__file__).parents[2]
PATH = os.pathsep.join([*os.get_exec_path(), str(ROOT / ".venv/geckodriver/bin")])
NO_GPU = {"WEBKIT_DISABLE_DMABUF_RENDERER": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}


def missing(what):
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"NO {what}: see what scripts/engines.sh says")


def program(*names):
    found = filter(None, (shutil.which(name, path=PATH) for name in names))
    return next(found, None) or missing(names[0])


@contextmanager
def display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1800x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home, gate):
    driver = program("WebKitWebDriver")
    # Else the toolbar keeps the window wider than a phone.
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; border: 0 }")
    (home / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{gate.port}")
    with display() as number:
        env = _at(home) | {"DISPLAY": number} | NO_GPU
        service = webdriver.WebKitGTKService(driver, env=env, log_output=str(home / "log"))
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def firefox(home, gate):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = webdriver.Proxy(
        {"proxyType": "MANUAL", "socksProxy": f"127.0.0.1:{gate.port}", "socksVersion": 5}
    )
    for name, value in {
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        # Each window stands for a device, which would have six of its own.
        "network.http.max-persistent-connections-per-server": 30,
        # These spare the CPU.
        "dom.ipc.processPrelaunch.enabled": False,
        "fission.autostart": False,
        "dom.ipc.processCount": 1,
        "extensions.webextensions.remote": False,
        "layout.frame_rate": 10,
        "ui.prefersReducedMotion": 1,
    }.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        program("geckodriver"), env=_at(home), log_output=str(home / "log")
    )
    with webdriver.Firefox(options, service) as browser:
        yield browser


def _at(home):
    folders = ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME")
    return os.environ | dict.fromkeys(folders, str(home)) | {"NO_AT_BRIDGE": "1"}
