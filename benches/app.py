"""Times the paper-size `match` in the page, in Chromium, against one thread of the command."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

ROUNDS = 5


def in_page(browser: webdriver.Chrome, page: Path, corpus: Path) -> float:
    """From the click to the report, in a page that was just opened."""

    def wait_for(selector: str) -> None:
        waiting = WebDriverWait(browser, 600, poll_frequency=0.05)
        waiting.until(lambda _: browser.find_elements("css selector", selector))

    browser.get(page.as_uri())
    wait_for("main:not([hidden])")
    browser.find_element("id", "files").send_keys(str(corpus))
    wait_for("#reading .finding")
    start = time.perf_counter()
    browser.execute_script("document.querySelector('#match').requestSubmit()")
    wait_for("#result iframe")
    return time.perf_counter() - start


def in_command(program: Path, corpus: Path) -> float:
    """From the start of the process to its end."""
    report = corpus.with_suffix(".html")
    start = time.perf_counter()
    command = [str(program), "match", str(corpus), "--threads", "1", "--out", str(report)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main(program: Path, page: Path) -> None:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    options.add_argument("--headless")
    # Chromium's sandbox cannot start as root.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with tempfile.TemporaryDirectory() as folder, webdriver.Chrome(options, service) as browser:
        corpus = Path(folder, "simulated.csv")
        subprocess.run([program, "simulate", "--out", corpus], check=True, capture_output=True)
        # They take turns, so that a busy spell does not fall on only one.
        rounds = [
            (in_page(browser, page, corpus), in_command(program, corpus)) for _ in range(ROUNDS)
        ]
    own, native = (min(seconds) for seconds in zip(*rounds, strict=True))
    subprocess.run([program, "--version"], check=True)
    print(f"match, 230 × 300 simulated digits, the fastest of {ROUNDS} runs")
    print(f"  one thread of the command {native:5.2f} s")
    print(f"  the page                  {own:5.2f} s, {own / native:.1f} times as long")


if __name__ == "__main__":
    main(*(Path(name).resolve() for name in sys.argv[1:]))
