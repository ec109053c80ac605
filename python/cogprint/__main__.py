"""The `cogprint` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command answers Ctrl-C itself. Python's handler would add a traceback afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["cogprint", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
