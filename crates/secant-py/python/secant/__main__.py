"""The `secant` command."""

import os
import signal
import sys

from secant import _native


def main() -> int:
    """Runs the command in a process that is set up as a native one would be."""
    # Python's handler would only take note of Ctrl-C until the command returns.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # Fill any closed standard stream, or the next file opened would take its place. Writing to
        # it must still fail.
        while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
            pass
        os.close(descriptor)
    return _native.run(["secant", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
