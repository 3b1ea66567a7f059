"""The bundled programs, and that the package answers as they do."""

import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import pytest
from common import NAMES, SHORT, listed

import showtell


def run(name: str, *arguments: str | Path) -> str:
    command = [Path(sysconfig.get_path("scripts"), name), *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


TABLES: dict[str, tuple[Sequence[str | None], list[str]]] = {
    "names": ([*NAMES, "Euclid", "J. R. R. Tolkien", None, "ada 7"], SHORT[:2]),
    "dates": (
        ["13/02/2024", "25/12/2023", "03/04/2024", "04/23/2024", "soon"],
        ["2024-02-13", "2023-12-25"],
    ),
    "guess": (NAMES, ["x", "x"]),
}


@pytest.mark.parametrize("case", TABLES)
def test_values_and_doubts_are_those_of_the_command(case: str, tmp_path: Path) -> None:
    cells, typed = TABLES[case]
    frame = pd.DataFrame({"Row": "r", "In": cells, "Out": pd.Series(typed)}, range(len(cells)))
    table, job, filled = (tmp_path / name for name in ("in.csv", "job.json", "out.csv"))

    def check(result: showtell.Applied[pd.DataFrame], *arguments: str | Path) -> None:
        run("showtell", *arguments, "--doubts", "-o", filled)
        expected = pd.read_csv(filled, dtype=str)
        assert expected["Out doubt"].notna().any()
        for name in ("Out", "Out doubt"):
            assert listed(result.table_with_doubts, name) == listed(expected, name)

    frame.to_csv(table, index=False)
    learned = showtell.fill(frame, "Out")
    check(learned, "fill", table, "--column=Out", "--engine=prior", "--save", job)
    assert showtell.Program.load(job) == learned.program

    learned.program.save(job)
    check(learned.program.apply(frame), "apply", job, table)


def test_the_command_takes_a_program_whose_values_are_typed(tmp_path: Path) -> None:
    frame = pd.DataFrame({"In": ["box of 12", "bag of 300"]})
    program = showtell.fill(frame, "Out", examples={"tin of 45": 45}).program
    program.save(tmp_path / "job.json")
    frame.to_csv(tmp_path / "in.csv", index=False)
    filled = run("showtell", "apply", tmp_path / "job.json", tmp_path / "in.csv")
    assert filled.splitlines()[1:] == ["box of 12,12", "bag of 300,300"]


@pytest.fixture(scope="module")
def pack(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("pack")
    source = folder / "disk.py"
    source.write_text(
        'def unlink(path):\n    """Remove a file, and print <b>gone</b>."""\n'
        'def mkdir(path):\n    """Create a directory."""\n'
    )
    run("trainer", "index", source, "-o", folder / "pack", "--widget")
    return folder / "pack"


def test_the_trainer_has_the_widget(pack: Path) -> None:
    assert (pack / "showtell.js").stat().st_size > 0


def test_a_pack_is_searched_as_by_the_command(pack: Path) -> None:
    found = showtell.Pack(pack).find("removing files", k=1)
    assert [(hit.id, hit.kind) for hit in found] == [("disk.unlink", "call")]
    assert run("showtell", "find", "--pack", pack, "removing files").startswith(found[0].signature)
    assert "<b>" not in found._repr_html_()
    assert showtell.Pack(pack).find("zebra").unsure
    with pytest.raises(showtell.Error):
        showtell.Pack(pack).find(" ")
    with pytest.raises(showtell.Error, match=r"showtell\.js: "):
        showtell.Pack(pack / "showtell.js")
