"""Holds what exported Python asks for to what it uses, as Python's own parser reads it.

Run as a script, it checks the line above each helper that says what the helper needs.
"""

import ast
import builtins
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "src/fill/export/python"
# In the order in which a module gets them.
FILES = ["cells", "patterns", "numerals", "dates", "computing"]


def outer_names(statement: ast.stmt) -> set[str]:
    """The names that it reads and does not bind itself, less Python's own."""
    read, bound = set(), set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.FunctionDef):
            bound.add(node.name)
    return read - bound - vars(builtins).keys()


def defined(statement: ast.stmt) -> dict[str, str]:
    """The names that it gives the module, each with the way to ask for it."""
    match statement:
        case ast.Import(names):
            return {own.asname or own.name.split(".")[0]: own.name for own in names}
        case ast.ImportFrom(module, names) if module in FILES:
            return {own.name: own.name for own in names}
        case ast.ImportFrom(module, names):
            return {own.name: f"{module}:{own.name}" for own in names}
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
            return {name: name}
    return {}


def check_module(module: ast.Module) -> None:
    """An exported module has all that its last function needs, and nothing else."""
    given = {name for statement in module.body[:-1] for name in defined(statement)}
    used = {name for statement in module.body for name in outer_names(statement)}
    assert given == used, f"unused: {given - used}, undefined: {used - given}"


def faults() -> Iterator[str]:
    earlier: set[str] = set()
    for file in FILES:
        source = (FOLDER / f"{file}.py").read_text(encoding="utf-8")
        head, *blocks = source.split("\n\n\n")
        known: dict[str, str] = {}
        for statement in ast.parse(head).body:
            known |= defined(statement)
        for block in blocks:
            [statement] = ast.parse(block).body
            [name] = defined(statement)
            needs = sorted(known[own] for own in outer_names(statement))
            line = " ".join([f"# {name} needs:", *needs])
            if block.splitlines()[0] != line:
                yield f"{file}.py: {name} must start with the line\n{line}"
            if name in earlier:
                yield f"{file}.py: {name} is defined twice"
            known[name] = name
            earlier.add(name)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
