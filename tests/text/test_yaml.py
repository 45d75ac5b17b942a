"""Whatever msgspec can store survives a YAML file, and a fault in one names its line and key."""

import enum
import math
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypedDict, TypeVar
from uuid import UUID

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from pbem.rules import BadValue, checked_by
from pbem.text.yaml_nodes import Fault, parse
from pbem.text.yaml_read import convert, node_of, plain
from pbem.text.yaml_write import block

T = TypeVar("T")
quickly = settings(max_examples=100, derandomize=True, deadline=None, database=None)


class Suit(enum.Enum):
    HEARTS, SPY, NO = "hearts", "007", "no"


class Rank(enum.IntEnum):
    LOW, HIGH = 1, 2


class Side(enum.IntFlag):
    LEFT, RIGHT = 1, 2


class Spot(NamedTuple):
    x: int
    name: str = "here"


class Walk(Struct, tag=True, frozen=True):
    steps: int


class Wait(Struct, tag=True, frozen=True):
    why: str = ""


class Jump(Struct, tag=1, array_like=True):
    to: Spot


class Fall(Struct, tag=2, array_like=True):
    depth: float = 0.0


class Renamed(Struct, rename="kebab"):
    top_card: Suit


class Box(Struct, Generic[T]):
    value: T


class Tally(TypedDict):
    wins: int


@dataclass
class Purse:
    coins: dict[int, str]
    marks: bytes = b""


class Route(Struct):
    Stops: tuple[Annotated[str, checked_by(str.lower)], ...]

    def __post_init__(self):
        if "sea" in self.Stops:
            raise BadValue("no ship", "Stops", self.Stops.index("sea"))


def read(text, kind):
    return convert(parse(text.encode()), Box[kind]).value


def written(value):
    return "\n".join(block(msgspec.to_builtins(Box(value))))


NESTED = {"a": ["007", 7, "true", True, None, "null", 1.5, "1.5", {"A": "", "a": [], 3: {}}]}


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (list[Suit], list(Suit)),
        (dict[Suit, Rank], {Suit.SPY: Rank.HIGH}),
        (Side, Side.LEFT | Side.RIGHT),
        (frozenset[Walk], frozenset({Walk(1), Walk(2)})),
        (set[str], {"1", "no"}),
        (list[Spot], [Spot(1, "2"), Spot(3)]),
        (list[Walk | Wait | None], [Wait("3"), None, Walk(3)]),
        (list[Jump | Fall], [Fall(1e16), Jump(Spot(1))]),
        (Renamed, Renamed(Suit.NO)),
        (Box[Box[Rank]], Box(Box(Rank.LOW))),
        (Tally, {"wins": 3}),
        (list[Purse], [Purse({-1: "1", 7: "007"}, b"\0\xff"), Purse({})]),
        (list[float], [0.1, -0.0, 1e-7, 1e22, math.inf, -math.inf, math.nan]),
        (tuple[datetime, date], (datetime(2026, 3, 30, 14, tzinfo=UTC), date(2026, 1, 2))),
        (tuple[timedelta, Decimal, UUID], (timedelta(3), Decimal("1.50"), UUID(int=7))),
        (list[int | str], [7, "7", "007", "true", ""]),
        (list[bool | float | list[int]], [True, 2.0, [1]]),
        (list[Literal["a", "A", 1, "1", None]], ["A", "a", "1", 1, None]),
        (int, 2**200),
        (Any, NESTED),
        (object, NESTED),
        (dict[str, Any], NESTED),
    ],
)
def test_a_value_comes_back_with_its_types(kind, value):
    back = read(written(value), kind)
    assert back == value if isinstance(value, set | frozenset) else repr(back) == repr(value)
    assert type(back) is type(value)


words = st.text(max_size=6) | st.sampled_from(["007", "7", "1.5", "no", "~", ".inf", "NaN", "a: b"])
data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | words,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(words, inner, max_size=3)
        | st.dictionaries(st.integers(), inner, max_size=3)
    ),
    max_leaves=8,
)


@quickly
@given(data)
def test_any_plain_data_survives_a_file_and_a_node(value):
    assert repr(read(written(value), Any)) == repr(value)
    assert repr(plain(node_of(value, 1))) == repr(value)


@quickly
@given(
    st.tuples(
        st.lists(st.builds(Walk, st.integers()) | st.builds(Wait, words), max_size=3),
        st.builds(Purse, st.dictionaries(st.integers(), words, max_size=3), st.binary(max_size=5)),
        st.frozensets(st.integers() | words, max_size=3),
        st.builds(Fall, st.floats(allow_nan=False)),
        st.datetimes(),
    )
)
def test_any_typed_record_survives_a_file(value):
    kind = tuple[list[Walk | Wait], Purse, frozenset[int | str], Jump | Fall, datetime]
    assert read(written(value), kind) == value


@pytest.mark.parametrize(
    ("typed", "kind", "value"),
    [
        ("[007, no, 12:30, 1.50]", list[str], ["007", "no", "12:30", "1.50"]),
        ("[007, '8', +9]", list[int], [7, 8, 9]),
        ("[Yes, off]", list[bool], [True, False]),
        ("Hearts", set[Suit], {Suit.HEARTS}),
        ("{TYPE: walk, Steps: 2}", Walk | Wait, Walk(2)),
        ("{top_card: hearts}", Renamed, Renamed(Suit.HEARTS)),
        ("{stops: Gao}", Route, Route(("gao",))),
    ],
)
def test_what_people_type_is_read_as_meant_also_after_a_migration(typed, kind, value):
    assert read(f"value: {typed}", kind) == value
    assert convert(node_of(plain(parse(typed.encode())), 1), kind) == value


@pytest.mark.parametrize(
    ("lines", "kind", "line", "cause"),
    [
        (["- hearts", "- harts"], list[Suit], 3, 'value: There is no value "harts". Did you'),
        (["- {type: Walk, steps: 1}", "- {type: Run}"], list[Walk | Wait], 3, 'no value "Run"'),
        (["- {steps: 1}"], list[Walk | Wait], 2, 'value: the key "type" is missing'),
        (["- [1]", "- [1, a, b]"], list[Spot], 3, "value: expected a list of 2 values"),
        (["- 2026-01-02", "- soon"], list[date], 3, "value: Invalid RFC3339 encoded date"),
        (["- ab", "- abc"], list[Annotated[str, Meta(max_length=2)]], 3, "length <= 2"),
        (["coins:", "  1: a", "  x: b"], Purse, 4, "value.coins: expected a whole number"),
        (["coins:", "  1: a", "  01: b"], Purse, 4, '"01" is given twice, first on line 3'),
        (["steps: 1", "STEPS: 2"], Walk, 3, '"STEPS" is given twice, first on line 2'),
        (["stops:", "- gao", "- Sea"], Route, 4, "value.Stops: no ship"),
        (["- 1", "- {a: b}"], list[int | str], 3, "value: expected one value"),
        ([f"- {10**19}"], list[Annotated[int, Meta(ge=0)]], 2, "is too large"),
    ],
)
def test_a_fault_names_its_line_and_key(lines, kind, line, cause):
    with pytest.raises(Fault) as fault:
        read("\n  ".join(["value:", *lines]), kind)
    assert cause in str(fault.value)
    assert fault.value.line == line


def test_a_fault_in_migrated_data_names_the_line_that_it_was_given():
    with pytest.raises(Fault, match="steps: expected a whole number") as fault:
        convert(node_of({"steps": "far"}, 12), Walk)
    assert fault.value.line == 12
