"""Prints the licences of the libraries inside a program, which ask to be passed on with it.

python3 .ci/licences.py PACKAGE TARGET
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICES = ("licen", "copying", "copyright", "notice", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def library_licences(package: str, target: str) -> str:
    tree = cargo(
        "tree", "-p", package, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none"
    )
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))
    libraries: list[str] = []
    # Many libraries have the same text.
    owners: dict[str, list[str]] = {}
    for library in metadata["packages"]:
        name = f"{library['name']} v{library['version']}"
        if name in used and library["source"]:
            libraries.append(f"{name}: {library['license']} ({library['repository']})")
            for file in sorted(Path(library["manifest_path"]).parent.iterdir()):
                if file.name.lower().startswith(NOTICES) and file.is_file():
                    owners.setdefault(file.read_text("utf-8", "replace"), []).append(name)
    texts = [f"==== {', '.join(names)}\n\n{text}" for text, names in owners.items()]
    return "\n\n".join(["\n".join(libraries), *texts])


if __name__ == "__main__":
    sys.stdout.buffer.write(library_licences(*sys.argv[1:]).encode())
