"""The programs and the widget's files that come in the wheel."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

_FOLDER = Path(__file__).with_name("_bundle")


def _found(path: Path) -> Path:
    if not path.exists():
        raise FileNotFoundError(
            f"this copy of showtell lacks {path}: install a wheel that `cargo xtask wheel` built"
        )
    return path


def program(name: str) -> Path:
    """The bundled `showtell` or `trainer`."""
    return _found(_FOLDER / (f"{name}.exe" if os.name == "nt" else name))


def widget() -> Path:
    """The folder that `trainer index --widget --widget-from` takes."""
    return _found(_FOLDER / "widget")


def _become(name: str, arguments: list[str]) -> NoReturn:
    command = [str(program(name)), *arguments]
    if os.name == "nt":
        # There `execv` returns to the shell while the program still runs.
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def run_showtell() -> NoReturn:
    _become("showtell", sys.argv[1:])


def run_trainer() -> NoReturn:
    arguments = sys.argv[1:]
    flags = {argument.partition("=")[0] for argument in arguments}
    if "--widget" in flags and "--widget-from" not in flags:
        arguments.insert(arguments.index("--widget"), f"--widget-from={widget()}")
    _become("trainer", arguments)
