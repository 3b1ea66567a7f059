import doctest
import sys
import threading
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pytest
from common import NAMES, SHORT, SHORTEN, Make, listed

import showtell


def test_the_manual_shows_what_happens() -> None:
    manual = Path(__file__).parents[2] / "docs/python.md"
    outcomes = [
        doctest.testfile(str(manual), module_relative=False, encoding="utf-8"),
        doctest.testmod(showtell),
    ]
    assert all(outcome.attempted and not outcome.failed for outcome in outcomes)


def test_a_partly_typed_column_is_filled_in_a_copy(make: Make) -> None:
    typed = [SHORT[0], None, " ", ""]
    frame = make({"Short": typed, "Name": NAMES})
    result = showtell.fill(frame, "Short")
    assert type(result.table) is type(frame)
    assert listed(result.table, "Short") == SHORT
    assert listed(frame, "Short") == typed
    assert (result.verdict, result.cause, result.suspects) == ("believed", None, [])
    assert str(result.program) == SHORTEN


def test_examples_come_as_a_mapping_as_pairs_or_as_a_frame(make: Make) -> None:
    frame = make({"Id": [1, 2, 3, 4], "Name": NAMES})
    own = make({"Name": NAMES[:1], "Short": SHORT[:1]})
    for examples in [{NAMES[0]: SHORT[0]}, [(NAMES[0], SHORT[0])], own]:
        result = showtell.fill(frame, "Short", examples=examples)
        assert listed(result.table, "Short") == SHORT
        assert result.program.inputs == ["Name"]


def test_an_example_may_read_several_columns(make: Make) -> None:
    frame = make({"Id": [1, 2], "Last": ["Byron", "Turing"], "First": ["Ada", "Alan"]})
    examples = {("Grace", "Hopper"): "grace.hopper"}
    result = showtell.fill(frame, "User", inputs=["First", "Last"], examples=examples)
    assert listed(result.table, "User") == ["ada.byron", "alan.turing"]
    with pytest.raises(showtell.Error, match="say with `inputs=`"):
        showtell.fill(frame, "User", examples=examples)
    with pytest.raises(showtell.Error, match="needs a cell for each of"):
        showtell.fill(frame, "User", inputs="First", examples=examples)


def test_doubts_are_the_rows_to_check(make: Make) -> None:
    frame = make({"Name": [*NAMES[:3], "Euclid", None], "Short": SHORT[:2] + [None] * 3})
    result = showtell.fill(frame, "Short")
    reasons = listed(result.table_with_doubts, "Short doubt")
    assert reasons[:3] == [None] * 3
    assert reasons[3] is not None
    assert reasons[4] == "the input is empty"
    assert listed(result.doubts, "Name") == ["Euclid", None]
    assert result.next_example == 3


def test_a_marked_cell_is_an_example_of_a_blank(make: Make) -> None:
    notes = ["room 12", "no room", "room 7", "room 31", "no idea"]
    frame = make({"Note": notes, "Room": ["12", "-", "7", None, None]})
    result = showtell.fill(frame, "Room", blank="-")
    assert listed(result.table, "Room") == ["12", None, "7", "31", None]
    assert len(result.doubts) == 0


def test_a_guess_doubts_every_other_row() -> None:
    frame = pd.DataFrame({"Name": NAMES, "Kind": ["x", "x", None, None]})
    result = showtell.fill(frame, "Kind")
    assert result.verdict == "guess"
    assert result.cause == "every example has the same value, so they show no rule"
    assert list(result.doubts.index) == [2, 3]
    assert "ONLY A GUESS" in repr(result)


def test_a_typo_is_named_and_kept() -> None:
    names = [*NAMES, "Edsger Dijkstra", "Donald Knuth"]
    typed = [SHORT[0], "Turnig, A.", *SHORT[2:], "Dijkstra, E.", None]
    frame = pd.DataFrame({"Name": names, "Short": typed}, index=list("abcdef"))
    result = showtell.fill(frame, "Short")
    assert result.suspects == ["row b"]
    assert listed(result.table, "Short") == [*typed[:-1], "Knuth, D."]


def test_examples_with_no_rule_are_refused() -> None:
    frame = pl.DataFrame({"Name": NAMES, "Code": ["qx7 w", "9-zk", "LLv/3", None]})
    with pytest.raises(showtell.Unexplained, match="nothing explains the examples"):
        showtell.fill(frame, "Code")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "there are no examples"),
        ({"examples": {}}, "there are no examples"),
        ({"inputs": "Nome"}, r"no column 'Nome' among \['Name', 'Short'\]"),
        ({"inputs": ["Name", "Short"]}, "cannot be filled from itself"),
        ({"examples": [("a b", "A"), ("a b", "B")]}, "example 1 and example 2 contradict"),
    ],
)
def test_a_bad_request_names_its_cause(options: dict[str, Any], message: str) -> None:
    frame = pd.DataFrame({"Name": NAMES, "Short": None})
    with pytest.raises(showtell.Error, match=message):
        showtell.fill(frame, "Short", **options)


def test_what_is_no_frame_is_refused() -> None:
    with pytest.raises(TypeError, match=r"LazyFrame: call \.collect"):
        showtell.fill(pl.LazyFrame({"Name": NAMES}), "Short")


def test_a_column_with_a_long_cell_is_passed_over_unless_it_is_named() -> None:
    frame = pl.DataFrame({"Name": NAMES[:2], "Life": "x" * 3000, "Short": [SHORT[0], None]})
    with pytest.warns(UserWarning, match="'Life' has more than 2,000 characters in row 0"):
        assert listed(showtell.fill(frame, "Short").table, "Short") == SHORT[:2]
    with pytest.raises(showtell.Error, match="'Life' has more than"):
        showtell.fill(frame, "Short", inputs=["Name", "Life"])


def test_a_large_table_is_learned_from_a_sample_and_doubted_throughout() -> None:
    names = [*NAMES[:3] * 11_000, None]
    # Unused columns make it large at little cost.
    columns: dict[str, Any] = {f"Unused {at}": None for at in range(50)}
    typed = SHORT[:2] + [None] * (len(names) - 2)
    result = showtell.fill(pl.DataFrame({"Name": names, "Short": typed, **columns}), "Short")
    assert listed(result.table, "Short") == [*SHORT[:3] * 11_000, None]
    assert listed(result.doubts, "Short doubt") == ["the input is empty"]
    assert result.next_example == len(names) - 1


def test_users_text_stays_text_in_a_notebook(make: Make) -> None:
    name = "<img src=x onerror=alert(1)>"
    frame = make({name: ["a b", "<script> c"], "<u>": ["<b>a", None]})
    result = showtell.fill(frame, "<u>")
    page = result._repr_html_() + result.program.export("python")._repr_html_()
    assert "&lt;script&gt; c" in page
    assert not any(tag in page for tag in ["<img", "<script", "<u>", "<b>"])


def test_the_view_reaches_doubtful_rows_far_down() -> None:
    frame = pd.DataFrame({"Name": [*NAMES[:3] * 20, None, *NAMES[:3]]})
    view = repr(showtell.fill(frame, "Short", examples={NAMES[0]: SHORT[0]}))
    assert "Short: 63 with a value, 1 empty, 1 doubtful" in view
    assert view.splitlines()[-2].split(maxsplit=1) == ["60", "the input is empty"]


def test_other_threads_run_during_a_search() -> None:
    """With switching by the clock off, the worker yields only by letting go of the GIL."""
    frame = pd.DataFrame({"Name": NAMES}, dtype=object)
    searching = threading.Event()
    seen: list[bool] = []

    def watch(_frame: object, event: str, function: Any) -> None:
        if getattr(function, "__name__", "") == "learn":
            (searching.set if event == "c_call" else searching.clear)()

    def work() -> None:
        sys.setprofile(watch)
        showtell.fill(frame, "Short", examples={NAMES[0]: SHORT[0]})

    interval, worker = sys.getswitchinterval(), threading.Thread(target=work)
    sys.setswitchinterval(1000)
    try:
        worker.start()
        while worker.is_alive():
            seen.append(searching.is_set())
            worker.join(0.0001)
    finally:
        sys.setswitchinterval(interval)
    assert any(seen)
