"""Imports modules, and writes their public callables as JSON Lines: FILE MODULE..."""

from __future__ import annotations

import importlib
import inspect
import json
import pkgutil
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

# These do something when imported, need a display, or are the inside of another module.
UNWANTED = re.compile(
    r"antigravity|this|idlelib|tkinter|turtle\w*|lib2to3|pydoc_data|ensurepip|distutils|encodings"
    r"|posix|nt|\w+path|sre_\w+|pyexpat|opcode"
)
PRIVATE = re.compile(r"_\w*|tests|test_\w+|conftest|setup")
# An `__all__` with so many of its package's modules is taken to list all that are public.
LISTED_MODULES = 2


def is_public(dotted: str) -> bool:
    return not any(PRIVATE.fullmatch(part) for part in dotted.split("."))


def is_suite(package: ModuleType, child: str) -> bool:
    """A module called `test` may be a library's help for its users' tests, as Django's is."""
    folders = (Path(folder, child) for folder in getattr(package, "__path__", []))
    return child == "test" and any(any(folder.glob("test_*")) for folder in folders)


def internal(name: str, package: ModuleType) -> set[str]:
    """The subpackages that a package takes names from, and leaves out of the modules that it lists."""
    listed = {own: vars(package).get(own) for own in vars(package).get("__all__") or ()}
    if "." in name or sum(map(inspect.ismodule, listed.values())) < LISTED_MODULES:
        return set()
    values = (value for value in listed.values() if callable(value))
    code = (inspect.unwrap(own) for own in values if inspect.isfunction(own))
    homes = {getattr(own, "__globals__", {}).get("__name__", "") for own in code}
    deep = (home for home in homes if home.startswith(f"{name}.") and home.count(".") > 1)
    return {home.split(".")[1] for home in deep} - set(listed)


def walk(name: str, failures: list[dict[str, str]]) -> Iterator[tuple[str, ModuleType]]:
    try:
        module = importlib.import_module(name)
    except (Exception, SystemExit) as error:  # noqa: BLE001
        failures.append({"module": name, "error": str(error).partition("\n")[0]})
        return
    yield name, module
    children = {child.name for child in pkgutil.iter_modules(getattr(module, "__path__", []))}
    # `os.path` is no file.
    children.update(own for own in vars(module) if f"{name}.{own}" in sys.modules)
    for child in sorted(filter(is_public, children - internal(name, module))):
        if is_suite(module, child):
            continue
        if sys.modules.get(f"{name}.{child}") is not module and name.count(".") < 8:
            yield from walk(f"{name}.{child}", failures)


def exports(name: str, module: ModuleType) -> Iterator[tuple[str, Any]]:
    listed = vars(module).get("__all__")
    for own in sorted(vars(module) if listed is None else listed):
        value = vars(module).get(own)
        home = str(getattr(value, "__module__", None) or name) if callable(value) else ""
        is_gathered = hasattr(module, "__path__") and home.split(".")[0] == name.split(".")[0]
        is_own = home in (name, module.__name__) or is_gathered or not is_public(home)
        if callable(value) and own[0] != "_" and (listed or is_own or name == "builtins"):
            yield own, value


def parameters(value: Any, doc: str) -> str | None:
    if not callable(value):
        return None
    try:
        stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
        all_ = inspect.signature(value).parameters.values()
        names = [stars.get(own.kind.name, "") + own.name for own in all_]
    except Exception:  # noqa: BLE001
        # Compiled code tends to start its text with its signature.
        written = re.match(r"[\w.]+\(([^()]*)\)", doc)
        names = re.findall(r"(?:^|[,\[])\s*(\**[A-Za-z_]\w*)", written[1]) if written else ["..."]
    return ", ".join(name for name in names if name not in ("self", "cls"))


def entry(api: str, names: list[str], value: Any) -> dict[str, object]:
    doc = value.__doc__ if inspect.isclass(value) else inspect.getdoc(value)
    doc = doc if isinstance(doc, str) else ""
    return {"api": api, "names": names, "parameters": parameters(value, doc), "doc": doc}


def members(owner: type, depths: dict[int, int]) -> Iterator[tuple[str, Any]]:
    """Its methods, properties and accessors, less those of a base that is as easy to reach."""
    for base in owner.__mro__:
        is_foreign = base.__module__.split(".")[0] != owner.__module__.split(".")[0]
        is_listed = id(base) in depths and depths[id(base)] <= depths.get(id(owner), -1)
        if base is owner or not (is_listed or is_foreign and is_public(base.__module__)):
            for name, raw in vars(base).items():
                is_described = inspect.isdatadescriptor(raw) and raw.__doc__
                if name[0] != "_" and (inspect.isroutine(raw) or is_described):
                    yield name, getattr(owner, name, raw)


def entries(api: str, names: list[str], value: Any, depths: dict[int, int]) -> Iterator[Any]:
    yield entry(api, names, value)
    for name, member in members(value, depths) if inspect.isclass(value) else ():
        own = [f"{owner}.{name}" for owner in names]
        yield entry(api, own, member)
        # An accessor, as in `series.str.contains`, gives its class when it is asked of a class.
        for inner, call in members(member, {}) if inspect.isclass(member) else ():
            yield entry(api, [f"{owner}.{inner}" for owner in own], call)


def rank(name: str, value: Any) -> tuple[bool, int, bool, int]:
    """The name that users write sorts first: its own word, short, and from its own module."""
    module, _, word = name.rpartition(".")
    is_alias = inspect.isclass(value) and word != value.__name__
    return is_alias, name.count("."), module != getattr(value, "__module__", None), len(name)


def listing(api: str, roots: list[str]) -> list[Any]:
    lines: list[Any] = []
    found: dict[tuple[str, int, str], tuple[Any, list[str]]] = {}
    for root in roots:
        for name, module in walk(root, lines):
            if str(file := vars(module).get("__file__")).endswith(".py"):
                lines.append({"api": api, "file": file})
            for own, value in exports(name, module):
                word = "" if inspect.isclass(value) else own
                names = found.setdefault((root, id(value), word), (value, []))[1]
                names.append(own if name == "builtins" else f"{name}.{own}")
    for value, names in found.values():
        names.sort(key=lambda name: rank(name, value))
    depths = {id(value): names[0].count(".") for value, names in found.values()}
    for value, names in found.values():
        lines.extend(entries(api, names, value, depths))
    return lines


def main() -> None:
    warnings.simplefilter("ignore")
    answer, *modules = sys.argv[1:]
    del sys.argv[1:]
    with open(answer, "w", encoding="utf-8", errors="replace") as out:
        for module in modules:
            api, roots = module.split(".")[0], [module]
            if module == "stdlib":
                wanted = (own for own in sys.stdlib_module_names if not UNWANTED.fullmatch(own))
                api, roots = "python", sorted(filter(is_public, wanted))
            for line in listing(api, roots):
                print(json.dumps(line, ensure_ascii=False), file=out)


main()
