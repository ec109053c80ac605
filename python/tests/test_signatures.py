"""Python's typed signatures are held to the library's list of jobs."""

import inspect
import operator
import re

import pytest

import cogprint
from cogprint import _keywords, _native

DECLARED = _native.declarations()
FUNCTIONS = {
    "distribute": "distributed.match",
    **{job: f"Gallery.{job}" for job in ("enrol", "identify", "verify")},
}
# What Python says in another way, and what is its own.
LACKING = {"gallery forget": {"author"}, "distribute": {"jackknife"}}
EXTRA = {"self", "more", "options", "client"}
# A cluster keeps no pairs, so it lists neighbours unasked.
DIFFERENT_DEFAULT = ("distribute", "neighbours")


@pytest.mark.parametrize("job", [job for job in DECLARED if job not in ("gallery open", "preview")])
def test_a_function_takes_its_jobs_options_with_their_defaults(job):
    name = FUNCTIONS.get(job, job.replace("gallery ", "Gallery."))
    parameters = inspect.signature(operator.attrgetter(name)(cogprint)).parameters
    (shared,) = re.findall(r"Unpack\[(\w+)\]", parameters["options"].annotation)
    taken = {*parameters, *getattr(_keywords, shared).__optional_keys__} - EXTRA
    assert taken == DECLARED[job].keys() - {"format", "gallery", *LACKING.get(job, ())}

    for keyword, declared in DECLARED[job].items():
        own = parameters[keyword].default if keyword in parameters else None
        if declared is not None and own is not None and (job, keyword) != DIFFERENT_DEFAULT:
            assert str(own) == declared, keyword
