"""Runs exported formulas in LibreOffice Calc, and in IronCalc.

Each is for row 2, and is moved down as a user's fill handle would move it.
"""

import csv
import datetime
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from cases import Case, Outputs, require, typed

DAY_ZERO = datetime.datetime.fromisoformat("1899-12-30")
DAY = datetime.timedelta(days=1)
REFERENCE = re.compile(r"\b([A-Z]+)2\b")


def number(case: Case, text: str | None) -> float | None:
    """What a cell holds, if that is not text."""
    value = typed(text) if case["typed"] else None
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(DAY_ZERO, value)
    if isinstance(value, datetime.date):
        return (datetime.datetime.fromisoformat(str(value)) - DAY_ZERO) / DAY
    return None if isinstance(value, str) else value


def outside_strings(formula: str, change: Callable[[str], str]) -> str:
    pieces = formula.split('"')
    pieces[::2] = map(change, pieces[::2])
    return '"'.join(pieces)


def calc_cell(case: Case, text: str | None) -> str:
    if not text:
        return "<table:table-cell/>"
    if (value := number(case, text)) is not None:
        return f"<table:table-cell office:value-type='float' office:value='{value}'/>"
    # As an attribute, the text keeps its spaces and line breaks.
    own = f"office:value-type='string' office:string-value={quoteattr(text)}"
    return f"<table:table-cell {own}><text:p>{escape(text)}</text:p></table:table-cell>"


def calc_call(name: str, arguments: list[str]) -> str:
    """Calc has one function for all that Excel and Sheets do with regular expressions."""

    def regex(*own: str) -> str:
        return f"ORG.LIBREOFFICE.REGEX({';'.join(own)})"

    if name == "REGEXEXTRACT":
        value, pattern = arguments[:2]
        source = "".join(pattern.split('"')[1::2])
        has_group = re.search(r"\((?!\?)", re.sub(r"\\.|\[(\\.|[^]])*]", "", source))
        found = regex(value, pattern)
        return regex(found, pattern, '"$1"') if has_group else found
    if name == "REGEXREPLACE":
        return regex(*arguments, '"g"')
    if name in ("REGEXTEST", "REGEXMATCH"):
        return f"NOT(ISNA({regex(*arguments)}))"
    if name == "REGEX":
        return regex(*arguments)
    is_newer = name in (
        "ENCODEURL",
        "IFS",
        "SWITCH",
        "LET",
        "TEXTAFTER",
        "TEXTBEFORE",
        "TEXTSPLIT",
    )
    return f"{'COM.MICROSOFT.' * is_newer}{name}({';'.join(arguments)})"


def calc_formula(formula: str, row: int) -> str:
    """In the file's own notation, which brackets references and prefixes newer functions."""
    # Each call that is open, with its arguments so far.
    calls = [("", [""])]
    for token in re.findall(r'"[^"]*"|[A-Z0-9]*\(|\w+|.', formula, re.DOTALL):
        if token.endswith("("):
            calls.append((token[:-1], [""]))
        elif token in ",;":
            calls[-1][1].append("")
        else:
            if token == ")":
                name, arguments = calls.pop()
                token = calc_call(name, [argument.strip() for argument in arguments])
            elif REFERENCE.fullmatch(token):
                token = f"[.{token[:-1]}{row}]"
            calls[-1][1][-1] += token
    return f"<table:table-cell table:formula={quoteattr('of:' + calls[0][1][0])}/>"


def run_calc(cases: list[Case], folder: Path) -> list[Outputs]:
    lines: list[str] = []
    for case in cases:
        for row in case["rows"]:
            cells = [calc_cell(case, text) for text in row]
            cells += [
                calc_formula(own, len(lines) + 1) for own in case["code"].split("\t")
            ]
            lines.append(
                f"<table:table-row>{''.join(cells)}{calc_cell(case, 'end')}</table:table-row>"
            )
    namespaces = {
        "office": "office:1.0",
        "table": "table:1.0",
        "text": "text:1.0",
        "of": "of:1.2",
    }
    declared = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
        for prefix, name in namespaces.items()
    )
    (folder / "sheet.fods").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {declared} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet"><office:body>'
        f'<office:spreadsheet><table:table table:name="cases">{"".join(lines)}</table:table>'
        "</office:spreadsheet></office:body></office:document>",
        encoding="utf-8",
    )
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    utf8_csv = "csv:Text - txt - csv (StarCalc):44,34,76"
    soffice = os.environ.get("SHOWTELL_SOFFICE", "soffice")
    command = [soffice, profile, "--headless", "--convert-to", utf8_csv, "sheet.fods"]
    try:
        english = {**os.environ, "LC_ALL": "en_US.UTF-8"}
        subprocess.run(
            command, cwd=folder, env=english, check=True, stdout=subprocess.DEVNULL
        )
    except FileNotFoundError:
        sys.exit("soffice is not on PATH: install LibreOffice Calc")
    with (folder / "sheet.csv").open(encoding="utf-8", newline="") as file:
        found = csv.reader(file)
        return [
            [next(found)[len(row) + len(case["names"]) - 1] for row in case["rows"]]
            for case in cases
        ]


def ironcalc_formula(formula: str, row: int) -> str:
    """Its `REGEXEXTRACT` gives a group unasked, as that of Sheets does, and it has Excel's `REGEXTEST`."""
    moved = outside_strings(formula, lambda code: REFERENCE.sub(rf"\g<1>{row}", code))
    asks_for_group = r'(,"(?:[^"]|"")*\((?:[^"]|"")*"),2\)'
    return re.sub(asks_for_group, r"\1)", moved).replace("REGEXMATCH(", "REGEXTEST(")


def run_ironcalc(cases: list[Case], _folder: Path) -> list[Outputs]:
    ironcalc = require("ironcalc")
    results = []
    for case in cases:
        model = ironcalc.create("cases", "en", "UTC", "en")
        for line, row in enumerate(case["rows"], 1):
            for column, text in enumerate(row, 1):
                if (value := number(case, text)) is not None:
                    model.update_cell_with_number(0, line, column, value)
                elif text:
                    model.update_cell_with_text(0, line, column, text)
            for column, formula in enumerate(case["code"].split("\t"), len(row) + 1):
                model.update_cell_with_formula(
                    0, line, column, ironcalc_formula(formula, line)
                )
        model.evaluate()
        last = len(case["headers"]) + len(case["names"])
        lines = range(1, len(case["rows"]) + 1)
        results.append(
            [model.get_formatted_cell_value(0, line, last) for line in lines]
        )
    return results
