"""Times the peers that the speed benchmark compares with, and prints the result as JSON."""

import itertools
import json
import sys
import time
from collections.abc import Callable

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

LENGTH = 6


def fastest(work: Callable[[], object], runs: int) -> float:
    """The seconds of the least disturbed run."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def rapidfuzz_seconds(sequence: str) -> float:
    """Every length-6 pattern of the digits 1-9 against every window of one sequence."""
    patterns = [
        "".join(pattern)
        for pattern in itertools.product("123456789", repeat=LENGTH)
        if all(a != b for a, b in itertools.pairwise(pattern))
    ]
    windows = [sequence[at : at + LENGTH] for at in range(len(sequence) - LENGTH + 1)]
    return fastest(
        lambda: cdist(patterns, windows, scorer=OSA.distance, dtype=np.uint8, workers=1), 2
    )


def numpy_terms_a_second() -> float:
    """The pair stage as one would write it in NumPy, on a block that fits the cache."""
    z = np.random.default_rng(0).standard_normal((60, 2048), dtype=np.float32)

    def all_pairs() -> None:
        for a in range(len(z) - 1):
            terms = np.tanh(z[a + 1 :] - z[a])
            np.einsum("ij,ij->i", terms, terms)

    return z.size * (len(z) - 1) / 2 / fastest(all_pairs, 5)


if __name__ == "__main__":
    sequences = sys.argv[1:]
    result = {
        "rapidfuzz_seconds": sum(map(rapidfuzz_seconds, sequences)) / len(sequences),
        "numpy_terms_a_second": numpy_terms_a_second(),
    }
    print(json.dumps(result))
