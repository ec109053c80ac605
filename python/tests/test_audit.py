import numpy as np
import pandas as pd
import pytest

import cogprint

FLIPS = ["HTHTTHHTHT", "TTHTHHTHTH", "HHTHTTHTTH"]
REPLIES = [f'Sure, "flipping":\n\n{", ".join(flips)}\n\nEnjoy!' for flips in FLIPS]


def test_a_frame_of_raw_replies(command_json, tmp_path):
    frame = pd.DataFrame({"model": list("aabb"), "text": [*REPLIES, "I cannot flip coins."]})
    frame.to_csv(tmp_path / "replies.csv", index=False)
    flags = ["--kind=coins", "--by=model", "--reply-column=text", "--p=0.4", "--flips=10"]
    audit = cogprint.audit(frame, kind="coins", by="model", reply_column="text", p=0.4, flips=10)
    assert audit.groups == command_json("audit", tmp_path / "replies.csv", *flags)["groups"]
    assert [(one.key.model, one.unusable) for one in audit.groups] == [("a", 0), ("b", 1)]
    assert [one.sequence.replace(" ", "") for one in audit.parsed] == [*FLIPS, ""]
    assert ["".join(one) for one in cogprint.read(audit.parsed)] == FLIPS


@pytest.mark.parametrize(
    "data",
    [
        REPLIES,
        pd.Series(REPLIES),
        [{"reply": reply} for reply in REPLIES],
        {"reply": REPLIES},
        [list(flips) for flips in FLIPS],
        np.array([[side == "H" for side in flips] for flips in FLIPS]),
        cogprint.read(FLIPS, authors=["a", "b", "c"]),
    ],
    ids=["list", "series", "records", "columns", "lists", "array", "corpus"],
)
def test_replies_in_any_form(data):
    assert [one.sequence.replace(" ", "") for one in cogprint.audit(data).parsed] == FLIPS


@pytest.mark.parametrize("form", [np.array, list, pd.Series, pd.DataFrame])
def test_numbers_are_one_sample(form):
    numbers = np.random.default_rng(0).random(200)
    (group,) = cogprint.audit(form(numbers), kind="uniform").groups
    steps = np.sort(numbers) - np.arange(200) / 200
    assert group.tests.ks.statistic == pytest.approx(max(steps.max(), 1 / 200 - steps.min()))
