"""The page of `make app`, opened from disk. COGPRINT_PAGE names it. The command is its oracle."""

import csv
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from conftest import REPOSITORY, skip
from participant import screen, sign_in, wait_for
from researcher import Researcher

FIXTURES = REPOSITORY / "fixtures"
JSON = "Download all values (JSON)"
TAB, ENTER, DOWN = "\ue004", "\ue007", "\ue015"


@pytest.fixture
def page():
    page = Path(os.environ.get("COGPRINT_PAGE", REPOSITORY / "dist/cogprint.html")).resolve()
    if not page.exists():
        skip("`make app` has not been run")
    return page


@pytest.fixture
def user(browser, page):
    return Researcher(browser, page)


@pytest.fixture
def people(cogprint):
    cogprint("simulate", "--authors", 12, "--length", 150, "--out", "people.csv")
    return "people.csv"


@pytest.fixture
def copy(tmp_path):
    return lambda name: Path(shutil.copy(FIXTURES / name, tmp_path)).name


def assert_same(page, command, path="result"):
    """Single precision rounds otherwise without fused multiplication, and notes name fields."""
    if isinstance(command, dict):
        assert page.keys() == command.keys(), path
        for key in command.keys() - {"notices", "backend"}:
            assert_same(page[key], command[key], f"{path}.{key}")
    elif isinstance(command, list):
        assert len(page) == len(command), path
        for own, other in zip(page, command, strict=True):
            assert_same(own, other, path)
    elif isinstance(command, float):
        assert page == pytest.approx(command, rel=1e-4, abs=1e-4), path
    elif not (isinstance(command, str) and "--" in command):
        assert page == command, path


def assert_answer_is_the_commands(user, cogprint):
    assert not user.browser.find_all("#result .refusal"), user.find("#result").text
    *arguments, out, _ = user.command()
    assert out == "--out"
    expected = json.loads(cogprint(*arguments, "--format", "json", statuses=(0, 1)))
    assert_same(json.loads(user.download(JSON).read_text()), expected)
    return expected


def test_a_workbook_gives_the_report_of_the_command(user, cogprint, copy, tmp_path):
    user.drop(copy("inputs/simulated.xlsx"))
    assert "Read 32 sequences by 16 authors" in user.find("#reading").text
    user.ask("match", {"lengths": "1-4"})
    assert user.command() == ["match", "simulated.xlsx", "--lengths", "1-4", "--out", "match.html"]
    cogprint(*user.command(), "--figures", "figures")
    own = (tmp_path / "match.html").read_text()

    cells = re.findall(r"<td[^>]*>([^<]*)</td>", own)
    assert len(cells) > 100
    assert user.in_report("td") == cells
    assert user.in_report(".simulated")
    saved = user.download("Download the report").read_text()
    assert re.findall(r"<td[^>]*>([^<]*)</td>", saved) == cells
    results = assert_answer_is_the_commands(user, cogprint)["results"]
    assert json.loads(user.download(JSON).read_text())["backend"] == "simd128"
    table = csv.DictReader(user.download("Download the table (CSV)").read_text().splitlines())
    assert_same([float(row["auc"]) for row in table], [one["auc"] for one in results])
    with zipfile.ZipFile(user.download("Download the figures")) as figures:
        assert sorted(figures.namelist()) == sorted(one.name for one in tmp_path.glob("figures/*"))


@pytest.mark.parametrize(
    ("job", "settings"),
    [
        ("match", {"method": ["dls", "lr"], "lengths": "6", "precision": "fast", "seed": "7"}),
        ("link", {"between": ["1", "2"]}),
        ("study", {"lengths": "1-3", "chunks": "2"}),
        ("indices", {"summary": True, "only": "all"}),
        ("explain", {"author": "a003", "against": "a004"}),
        ("audit", {}),
        ("plan", {"authors": "20", "length": "50"}),
    ],
)
def test_each_question_gets_the_commands_answer(user, cogprint, people, job, settings):
    user.choose(people)
    user.ask(job, settings)
    assert all(f"--{name}" in user.command() for name in settings)
    assert_answer_is_the_commands(user, cogprint)


def test_replies_are_audited_although_they_are_no_corpus(user, cogprint, copy):
    user.choose(copy("inputs/field/flips-german.csv"))
    assert "cannot tell where the responses are" in user.find("#reading").text
    user.ask("audit", {"kind": "coins", "by": ["model"], "parsed": True})
    parsed = user.download("Download audit-parsed.csv").read_text()
    assert_answer_is_the_commands(user, cogprint)
    assert parsed == (user.browser.folder / "audit-parsed.csv").read_text()


def test_the_example_is_labelled_simulated(user):
    user.press("Try an example")
    wait_for(lambda: "40 authors" in user.find("#reading").text)
    assert "simulated" in user.find("#simulated").text
    user.ask("indices")
    assert user.in_report(".simulated")


def test_a_remedy_in_a_refusal_is_a_button(user, copy):
    user.choose(copy("inputs/field/runs-bytes.csv"))
    assert "can be read in 3 ways" in user.find("#reading").text
    assert "--" not in user.find("#reading").text
    user.choose(copy("inputs/ten-unseparated.csv"))
    user.press("Alphabet: 1-10")
    assert "over the symbols 1-10" in user.find("#reading .finding").text


def test_columns_and_rows_are_chosen_from_lists(user, cogprint, tmp_path):
    rows = [
        f"{who},{when},{note},{' '.join(str((who * at + when) % 9 + 1) for at in range(30))}"
        for who, note in [(1, "kept"), (2, "also"), (4, "dropped")]
        for when in (1, 2)
    ]
    (tmp_path / "odd.csv").write_text("\n".join(rows))
    user.choose("odd.csv")
    assert "there is no header" in user.find("#reading .refusal").text
    assert user.find("#reading td").text == "1"
    columns = {"session-column": ["column 2"], "sequence-column": ["column 4"]}
    user.fill("reading-form", {"author-column": "column 1", **columns})
    assert "6 sequences by 3 authors" in user.find("#reading .finding").text
    user.fill("reading-form", {"where": ["column 3 is kept", "column 3 is also"]})
    assert "4 sequences by 2 authors" in user.find("#reading .finding").text
    user.ask("indices")
    assert_answer_is_the_commands(user, cogprint)


def test_a_dropped_folder_is_read_as_the_command_reads_it(user, cogprint, tmp_path):
    for number in range(120):
        file = tmp_path / "the lab" / f"p{number // 2}" / f"{number % 2 + 1}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(" ".join(str(number * at * at % 97 % 9 + 1) for at in range(40)))
    (tmp_path / "the lab/recording.wav").write_bytes(b"RIFF")
    user.drop("the lab")
    assert "120 sequences by 60 authors" in user.find("#reading").text
    user.ask("match", {"method": ["exact"], "lengths": "2"})
    assert_answer_is_the_commands(user, cogprint)


def test_a_file_that_changed_on_disk_is_not_read_in_part(user, people, tmp_path):
    user.choose(people)
    (tmp_path / people).write_text("author,sequence\n")
    user.ask("indices")
    assert "cannot read people.csv. It was changed" in user.find("#result .refusal").text


def test_a_gallery_from_the_page_is_queried_by_the_command(user, cogprint, people):
    user.choose(people)
    user.fill("reading-form", {"where": ["session is 1"]})
    user.ask("enrol")
    assert "12 sequences of 12 authors" in user.find("#gallery").text
    user.ask("gallery forget", {"authors": ["a005"]})
    saved = user.download("Save the gallery")
    assert b"a005" not in saved.read_bytes()

    cogprint("gallery", "check", saved)
    cogprint("enrol", "own.gallery", people, "--where", "session=1")
    cogprint("gallery", "forget", "own.gallery", "a005")
    query = [people, "--where", "session=2", "--format", "json"]
    found, expected = (
        json.loads(cogprint("identify", gallery, *query, statuses=(0, 1)))["queries"]
        for gallery in (saved, "own.gallery")
    )
    assert len(found) == 12
    assert_same(found, expected)


@pytest.mark.parametrize("version", [1, 2])
def test_a_gallery_from_the_command_is_queried_in_the_page(user, cogprint, copy, version):
    user.drop(copy(f"formats/gallery-{version}.gallery"))
    assert "The gallery holds" in user.find("#gallery").text
    user.choose(copy(f"formats/gallery-{version}.csv"))
    user.ask("identify")
    if version == 2:
        user.press("Item column: item", within="#result")
    assert assert_answer_is_the_commands(user, cogprint)["queries"]


def test_a_sequence_is_never_enrolled_under_a_name_that_was_not_given(user, tmp_path):
    for name in "first", "second":
        (tmp_path / f"{name}.csv").write_text(
            "sequence\n" + "1 5 9 2 6 3 7 4 8 " * 9 + str(len(name))
        )
    user.choose("first.csv")
    user.ask("enrol", {"author": "Ann"})
    assert "1 sequence of 1 author" in user.find("#gallery").text
    user.choose("second.csv")
    user.ask("enrol")
    user.press("Author", within="#result")
    assert user.browser.driver.switch_to.active_element == user.find("#enrol-author")
    assert "1 sequence of 1 author" in user.find("#gallery").text


def test_unsaved_enrolments_are_not_lost_without_a_warning(user, people):
    def warns():
        event = "new Event('beforeunload', {cancelable: true})"
        return not user.browser.evaluate(f"dispatchEvent({event})")

    user.choose(people)
    assert not warns()
    user.ask("enrol")
    assert warns()
    user.click(user.find("#new-gallery"))
    user.browser.driver.switch_to.alert.dismiss()
    user.find("#gallery-file").send_keys(str(user.browser.folder / people))
    user.browser.driver.switch_to.alert.accept()
    user.wait()
    assert "people.csv is not a cogprint gallery" in user.find("#gallery").text
    assert "24 sequences" in user.find("#gallery").text
    assert warns()
    user.download("Save the gallery", within="#gallery")
    assert not warns()
    assert "among your downloads" in user.find("#gallery").text
    user.click(user.find("#new-gallery"))
    user.browser.driver.switch_to.alert.accept()
    assert not user.find("#answer").is_displayed()


def test_settings_stay_in_sight_and_do_not_pass_to_other_data(user, people, copy):
    user.choose(people)
    user.ask("enrol", {"author": "Ann", "replace": True})
    assert user.find("#result .refusal")
    user.click(user.find("#enrol summary"))
    wait_for(user.find("#enrol-replace").is_displayed)
    user.choose(copy("inputs/simulated.xlsx"))
    user.ask("enrol")
    assert user.command() == ["enrol", "lab.gallery", "simulated.xlsx", "--out", "enrol.html"]


def test_the_participants_groups_are_in_the_lists(user, cogprint, people, tmp_path):
    rows = [f'a{at:03},"{"old, ill" if at > 8 else "young"}",{at % 2}' for at in range(1, 13)]
    (tmp_path / "groups.csv").write_text("\n".join(["author,group,site", *rows]))
    user.choose(people)
    user.choose("groups.csv", picker="#reading-form-participants ~ input")
    user.fill("reading-form", {"where": ['group is "old, ill"']})
    assert "8 sequences by 4 authors" in user.find("#reading .finding").text
    user.ask("match", {"impostors-within": "site", "method": ["exact"]})
    assert assert_answer_is_the_commands(user, cogprint)["corpus"]["impostor_pairs"] == 8


def test_long_work_shows_progress_and_is_cancelled(user, copy):
    user.choose(copy("simulated.csv"))
    user.start("match", {"lengths": "8"})
    wait_for(lambda: user.find("progress").get_dom_attribute("value"))
    user.press("Cancel", within="#working")
    assert user.find("#result").text == "Cancelled. Nothing was changed."

    def workers():
        targets = user.browser.driver.execute_cdp_cmd("Target.getTargets", {})["targetInfos"]
        return [one for one in targets if one["type"] == "worker"]

    wait_for(lambda: not workers())
    user.ask("match", {"lengths": "2", "method": ["exact"]})
    assert user.in_report("td")


def test_too_large_a_job_is_refused_with_its_command(user, cogprint):
    cogprint("simulate", "--authors", 9000, "--length", 20, "--out", "many.csv")
    user.choose("many.csv")
    user.ask("match", {"method": ["dls"]})
    assert "past the limit of 1 GiB" in user.find("#result .refusal").text
    assert user.command()[:4] == ["match", "many.csv", "--method", "dls"]


def test_markup_in_names_stays_text(user, tmp_path):
    name = "<img src=x onerror=alert(1)>.csv"
    text = (REPOSITORY / "tests/browser/markup-names.csv").read_text()
    (tmp_path / name).write_text(text)
    user.choose(name)
    assert user.find("#names").text == name
    authors = [one.get_property("value") for one in user.browser.find_all("#explain-author option")]
    [author, *_] = [one for one in authors if "<" in one]
    user.ask("explain", {"author": author})
    assert author in user.in_report("h1")[0]
    assert user.command()[1:4] == [name, "--author", author]
    user.ask("enrol")
    user.fill("reading-form", {"where": "<b>x</b>=1"})
    assert 'the column "<b>x</b>"' in user.find("#reading .refusal").text
    assert user.browser.find_all("img, b, main script") == []


def test_the_page_cannot_make_a_request(user):
    ask = "fetch('http://127.0.0.1:1/').catch(() => {})"
    user.browser.driver.execute_async_script(f"{ask}.then(arguments[0])")
    assert "Content Security Policy" in user.browser.complaints()[0]


def test_a_task_page_is_made_without_data(user, cogprint, tmp_path):
    (tmp_path / "words.txt").write_text("Toss a coin in your mind.")
    user.click(user.find("[value=collect]"))
    user.choose("words.txt", picker="#collect-instructions ~ input")
    user.ask("collect", {"alphabet": "H,T", "length": "40"})
    saved = user.download("Download the task page")
    cogprint(*user.command())
    assert saved.read_text() == (tmp_path / "task.html").read_text()
    user.browser.open(saved.as_uri())
    sign_in(user.browser, "p01")
    assert screen(user.browser)
    assert "Toss a coin in your mind." in user.find("body").text


def test_it_works_by_keyboard_on_a_tablet(browser, page):
    user = Researcher(browser, page, width=768)

    def tab_to(selector):
        for _ in range(40):
            browser.driver.switch_to.active_element.send_keys(TAB)
            if browser.evaluate(f"document.activeElement.matches('{selector}')"):
                return browser.driver.switch_to.active_element
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#example").send_keys(ENTER)
    wait_for(lambda: user.find("#reading").text)
    tab_to("[name=question]").send_keys(DOWN)
    tab_to("#link button.main").send_keys(ENTER)
    user.wait()
    assert browser.driver.switch_to.active_element == user.find("#answer-heading")
    assert user.in_report("td")
    assert not browser.overflows()
