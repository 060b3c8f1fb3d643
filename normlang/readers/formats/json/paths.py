"""The path and condition syntax in which schemas address JSON values.

| Syntax | Meaning |
| --- | --- |
| `a.b`, `a.0`, `a.*` | A key, a list index, or every item of a list or object |
| `.` | The value itself |
| `start_time` | Also `startTime` and `StartTime`, as client libraries spell it |
| `a|b` | `a`, or `b` if `a` is missing or empty |
| `a@ms` | A time, with its unit |

A condition is one or more clauses joined by ` & `. A clause is a path, which must have a value.
`path=x,y` compares the value without case, `path:list`, `path:string` and `path:nonempty` test
it, and `!` negates a clause.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

type _Steps = tuple[tuple[str, ...], ...]
"""The spellings of each key of a path."""

_WILDCARD = ("*",)
_VALUE_TESTS: dict[str, Callable[[Any], bool]] = {
    "": lambda value: True,
    "list": lambda value: isinstance(value, list),
    "string": lambda value: isinstance(value, str),
    "nonempty": bool,
}


class _Alternative(NamedTuple):
    steps: _Steps
    unit: str


class _Clause(NamedTuple):
    path: str
    test: Callable[[Any], bool]
    is_negated: bool


def select_values(root: Any, path: str) -> list[Any]:
    """Return the non-null values at `path`.

    >>> select_values({"nBest": [{"Text": "a"}, {"Text": "b"}]}, "words.*|n_best.*.text")
    ['a', 'b']
    """
    if type(root) is dict and _list_top_level_keys(path) is not None:
        value, _ = get_value_and_unit(root, path)
        return [] if value is None else [value]
    return _select_alternative(root, path)[0]


def get_value(root: Any, path: str) -> Any:
    """Return the first value at `path`, or None."""
    return get_value_and_unit(root, path)[0] if path else None


def get_value_and_unit(root: Any, path: str) -> tuple[Any, str]:
    """Return the first value at `path`, or None, and the unit of the alternative that held it."""
    keys = _list_top_level_keys(path)
    if keys is None or type(root) is not dict:
        values, unit = _select_alternative(root, path)
        return (values[0] if values else None), unit
    # Hot path: this runs several times for each word, and most paths have one step.
    empty_value = None
    for key, unit in keys:
        if (value := root.get(key)) is not None:
            if value != "":
                return value, unit
            empty_value = value
    return empty_value, ""


def matches_any(root: Any, conditions: Iterable[str]) -> bool:
    """Return True if `root` satisfies at least one of `conditions`.

    >>> matches_any({"type": "Final", "words": []}, ["type=final & !words:nonempty"])
    True
    """
    for condition in conditions:
        for path, test, is_negated in _parse_condition(condition):
            if any(map(test, select_values(root, path))) == is_negated:
                break
        else:
            return True
    return False


def _select_alternative(root: Any, path: str) -> tuple[list[Any], str]:
    empty_values: list[Any] = []
    for steps, unit in _parse_path(path):
        if values := _follow_steps(root, steps):
            if values != [""]:
                return values, unit
            empty_values = values
    return empty_values, ""


def _follow_steps(value: Any, steps: _Steps) -> list[Any]:
    for depth, spellings in enumerate(steps, 1):
        if spellings is _WILDCARD:
            if not isinstance(value, dict | list):
                return []
            items = value.values() if isinstance(value, dict) else value
            return [match for item in items for match in _follow_steps(item, steps[depth:])]
        if isinstance(value, dict):
            for key in spellings:
                if (child := value.get(key)) is not None:
                    break
            value = child
        elif isinstance(value, list) and spellings[0].isdigit() and int(spellings[0]) < len(value):
            value = value[int(spellings[0])]
        else:
            return []
    return [] if value is None else [value]


@cache
def _parse_path(path: str) -> tuple[_Alternative, ...]:
    alternatives = []
    for alternative in filter(None, path.split("|")):
        keys, _, unit = alternative.partition("@")
        steps = tuple(_list_spellings(key) for key in keys.split(".") if key)
        alternatives.append(_Alternative(steps, unit))
    return tuple(alternatives)


@cache
def _list_top_level_keys(path: str) -> tuple[tuple[str, str], ...] | None:
    """Return each spelling and its unit, or None if an alternative is not a single key."""
    alternatives = _parse_path(path)
    if any(len(steps) != 1 or steps[0] is _WILDCARD for steps, _ in alternatives):
        return None
    return tuple((key, unit) for steps, unit in alternatives for key in steps[0])


def _list_spellings(key: str) -> tuple[str, ...]:
    """Return `key` in snake, camel and Pascal case. A key with a capital has one spelling."""
    if key == "*":
        return _WILDCARD
    if key != key.lower():
        return (key,)
    pascal_case = "".join(part.capitalize() for part in key.split("_"))
    return tuple(dict.fromkeys((key, key[0] + pascal_case[1:], pascal_case)))


@cache
def _parse_condition(condition: str) -> tuple[_Clause, ...]:
    return tuple(map(_parse_clause, condition.split(" & ")))


def _parse_clause(clause: str) -> _Clause:
    is_negated = clause.startswith("!")
    path, _, listed_values = clause.removeprefix("!").partition("=")
    if not listed_values:
        path, _, test_name = path.partition(":")
        return _Clause(path, _VALUE_TESTS[test_name], is_negated)
    expected = set(listed_values.lower().split(","))

    def is_expected(value: Any) -> bool:
        if not isinstance(value, str | bool):
            return False
        # Some serializers write every number as a float.
        return str(value).strip().lower().removesuffix(".0") in expected

    return _Clause(path, is_expected, is_negated)
