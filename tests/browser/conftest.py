"""Headless Chromium on local files. COGPRINT names the binary under test."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]


def skip(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def chromium():
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (binary and driver):
        skip("chromium and chromedriver are not both on the PATH")
    try:
        from selenium import webdriver
    except ImportError:
        skip("selenium is not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    # Chromium's sandbox cannot start as root, which is how containers run.
    for flag in ["--headless", "--no-sandbox", "--disable-dev-shm-usage", "--mute-audio"]:
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


class Browser:
    """Chromium, with pages and downloads in one scratch folder."""

    def __init__(self, driver, folder):
        self.driver = driver
        self.folder = folder
        self.opened = set()

    def open(self, name, width=1024, height=768):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.opened.add((self.folder / name).as_uri())
        self.driver.get((self.folder / name).as_uri())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def find_all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def overflows(self):
        return self.evaluate("document.documentElement.scrollWidth > innerWidth")

    def complaints(self):
        """Requests and errors since the last call. A request that was blocked is an error."""
        log = self.driver.get_log("performance")
        events = [json.loads(entry["message"])["message"] for entry in log]
        sent = [event for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = [event["params"]["request"]["url"] for event in sent]
        inner = ("data:", "blob:", "chrome:")
        requests = [url for url in urls if url not in self.opened and not url.startswith(inner)]
        console = self.driver.get_log("browser")
        return requests + [entry["message"] for entry in console if entry["level"] == "SEVERE"]


@pytest.fixture
def browser(chromium, tmp_path):
    """Every test that uses it also checks that no page made a request or raised an error."""
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path / "saved")}
    chromium.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    browser = Browser(chromium, tmp_path)
    browser.complaints()
    yield browser
    complaints = browser.complaints()
    chromium.execute_script("try { localStorage.clear() } catch {}")
    chromium.get("about:blank")
    assert complaints == []


@pytest.fixture
def cogprint(tmp_path):
    """Runs the binary in the scratch folder, and returns what it printed."""
    binary = Path(os.environ.get("COGPRINT", REPOSITORY / "target/debug/cogprint")).resolve()

    def run(*arguments, statuses=(0,)):
        command = [binary, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode in statuses, done.stderr
        return done.stdout

    return run
