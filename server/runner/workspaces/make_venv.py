"""Makes .venv with pip in it. Copying the interpreter's own pip takes a twentieth of the time of ensurepip."""

import importlib.util
import shutil
import sysconfig
import venv
from pathlib import Path


def main() -> None:
    home = Path(".venv").absolute()
    pip = importlib.util.find_spec("pip")
    source = Path(pip.origin).parent if pip and pip.origin else None
    venv.create(home, clear=True, symlinks=True, with_pip=source is None)
    if source:
        packages = Path(sysconfig.get_path("purelib", "posix_prefix", {"base": str(home)}))
        for folder in [source, *source.parent.glob("pip-*.dist-info")]:
            shutil.copytree(folder, packages / folder.name)
        for name in ("pip", "pip3"):
            launcher = home / "bin" / name
            launcher.write_text('#!/bin/sh\nexec "$(dirname "$0")/python" -m pip "$@"\n')
            launcher.chmod(0o755)
    # Written last: it also marks the environment as complete.
    (home / ".gitignore").write_text("*\n")


main()
