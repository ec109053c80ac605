"""The page that runs the task, used as a participant would."""

import csv
import io
import itertools
import time

import pytest

DIGITS = "738291465517293846182736459928"
ESCAPE = "\ue00c"


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def press(browser, keys):
    browser.find("body").send_keys(keys)


def click(browser, selector):
    """The screen after a run ignores taps for a moment."""
    button = browser.find(selector)
    wait_for(lambda: button.value_of_css_property("pointer-events") != "none")
    button.click()


def sign_in(browser, author="p01", session="1"):
    for selector, text in [("#author", author), ("#session", session)]:
        browser.find(selector).clear()
        browser.find(selector).send_keys(text)
    click(browser, "#next")


def saved(browser, name="p01_1.csv"):
    path = browser.folder / "saved" / name
    wait_for(lambda: path.exists() and path.stat().st_size > 0)
    return path


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def read_back(cogprint, path):
    """Without the apostrophe that keeps a spreadsheet from running a cell."""
    records = [row.values() for row in rows(cogprint("convert", path))]
    return [tuple(cell.removeprefix("'") for cell in record)[:3] for record in records]


@pytest.fixture
def start(browser, cogprint):
    def start(*flags, author="p01"):
        cogprint("collect", "--out", "task.html", *flags)
        browser.open("task.html")
        sign_in(browser, author)
        click(browser, "#skip")

    return start


def test_a_run_survives_a_reload_is_saved_and_enrolled(browser, cogprint):
    cogprint("collect", "--out", "task.html", "--length", 30, "--practice", 3)
    browser.open("task.html")
    sign_in(browser)
    assert "numbers 1 to 9" in browser.find("#instructions").text
    click(browser, "#practise")
    press(browser, "111")
    click(browser, "#start")
    press(browser, DIGITS[:12] + "x0")
    browser.driver.refresh()
    assert "12 of 30" in browser.find("#paused").text
    click(browser, "#resume")
    press(browser, DIGITS[12:] + "55")

    path = saved(browser)
    assert read_back(cogprint, path) == [("p01", "1", " ".join(DIGITS))]
    records = rows(path.read_text())
    times = [float(record["time"]) for record in records]
    assert all(0 < earlier < later for earlier, later in itertools.pairwise(times))
    assert records[0]["breaks"] == "1"
    cogprint("enrol", "lab.gallery", path)
    exported = rows(cogprint("gallery", "export", "lab.gallery"))
    assert [(row["author"], row["sequence"]) for row in exported] == [("p01", " ".join(DIGITS))]


def test_the_screen_does_not_tell_what_was_entered(browser, start):
    start("--pace", 0)
    press(browser, "73")
    assert " ".join(browser.find("body").text.split()) == "2 of 300 Pause 1 2 3 4 5 6 7 8 9"


def test_taps_count_once_and_leave_no_trace(browser, cogprint, start):
    start("--alphabet", "H,T", "--length", 4)
    for index in [1, 1, 0, 1]:
        assert browser.evaluate("document.activeElement.tagName") == "BODY"
        box = browser.find_all("#keypad button")[index].rect
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in [("touchStart", [finger]), ("touchEnd", [])]:
            touch = {"type": kind, "touchPoints": points}
            browser.driver.execute_cdp_cmd("Input.dispatchTouchEvent", touch)
    assert read_back(cogprint, saved(browser)) == [("p01", "1", "T T H T")]


@pytest.mark.parametrize(
    ("flags", "keys", "sequence"),
    [
        (["--alphabet", "1-10"], "1030151", "10 3 10 1 5 1"),
        (["--alphabet", "0-12"], "121 0127", "12 1 0 12 7"),
        (["--alphabet=-2..2"], "-12-20", "-1 2 -2 0"),
        (["--alphabet", "H,T"], "hTtH", "H T T H"),
        (["--alphabet", "L,R", "--keys", "f,j"], "jlfj", "R L R"),
        (["--alphabet", "red,green,blue"], "bgr", "blue green red"),
        (["--alphabet", "1-9"], "444", "4 4 4"),
    ],
)
def test_any_alphabet_is_typed_and_read_back(browser, cogprint, start, flags, keys, sequence):
    start(*flags, "--pace", 0, "--length", len(sequence.split()))
    press(browser, keys)
    assert read_back(cogprint, saved(browser)) == [("p01", "1", sequence)]


def test_the_beat_goes_on_and_missed_beats_are_counted(browser, start):
    start("--pace", 0.4, "--length", 2)
    press(browser, "1")
    for lit in [True, False] * 3:
        wait_for(lambda lit=lit: browser.evaluate("beat.getAnimations().length > 0") == lit)
    press(browser, "2")
    first, second = rows(saved(browser).read_text())
    beats = (float(second["time"]) - float(first["time"])) / 0.4
    assert int(second["missed"]) >= 1
    assert abs(int(second["missed"]) - (beats - 1)) <= 0.51


def test_runs_are_kept_and_none_is_overwritten(browser, cogprint, start):
    author = '=<b>"Mü",1'
    start("--length", 5, author=author)
    press(browser, "12" + ESCAPE)
    click(browser, "#stop")
    browser.driver.switch_to.alert.accept()
    click(browser, "#again")
    sign_in(browser, author)
    assert f"{author} already has a session 1" in browser.find("#refusal").text
    sign_in(browser, author, "2")
    click(browser, "#skip")
    press(browser, "98765")
    browser.driver.refresh()
    click(browser, "#again")
    click(browser, "#kept summary")
    click(browser, "#save-all")
    path = saved(browser, "all-runs.csv")
    assert rows(path.read_text())[0]["author"] == f"'{author}"
    assert read_back(cogprint, path) == [(author, "1", "1 2"), (author, "2", "9 8 7 6 5")]


@pytest.mark.parametrize("alphabet", ["H,T", "1-9", "1-10", "1-64"])
@pytest.mark.parametrize("screen", [(360, 640), (740, 360), (820, 1180)])
def test_the_keypad_fits_the_screen(browser, cogprint, alphabet, screen):
    cogprint("collect", "--out", "task.html", "--alphabet", alphabet)
    browser.open("task.html", *screen)
    sign_in(browser)
    click(browser, "#skip")
    last = browser.find_all("#keypad button")[-1].rect
    assert last["y"] + last["height"] <= screen[1]
    assert not browser.overflows()
