"""Long calls let other threads run, and stop on Ctrl-C."""

import os
import signal
import subprocess
import sys
import time

import pytest

import cogprint

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Hours of work, so a test ends only if the work is stopped.
ENDLESS = "cogprint.match(corpus, method='dls', lengths=8, jackknife='full', threads=1)"


def test_another_thread_runs_and_interrupts():
    script = f"""
import os, signal, threading, cogprint
corpus = cogprint.simulate(authors=300, source="uniform")
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    {ENDLESS}
except KeyboardInterrupt:
    print(cogprint.match(corpus[:4], method="dls", lengths=1).corpus.sequences)
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60) == b"4\n"


def test_the_command_stops_on_ctrl_c(program, path):
    arguments = [program, "match", path, "--method=dls", "--lengths=8", "--jackknife=full"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().startswith("note: ")
            time.sleep(0.2)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_a_forked_process_can_work():
    script = """
import multiprocessing, cogprint
def auc():
    return cogprint.match(cogprint.simulate(authors=5), method="dls", lengths=2).results[0].auc
own = auc()
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(auc).get(60) == own)
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"True\n"


def test_the_module_is_the_command(command):
    printed = subprocess.check_output([sys.executable, "-m", "cogprint", "--version"], text=True)
    assert printed == command("--version")
    assert printed.startswith(f"cogprint {cogprint.__version__} ")
