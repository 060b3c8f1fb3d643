"""Dijkstra's search for the cheapest path through two lattices at once.

Errors are counted against the reference's default reading. Its other readings must match
exactly, and the hypothesis may take any of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from normlang.align.lattice import EMPTY, VALUE, VALUE_WORD, WORD, Node, ReadingSymbols
from normlang.text.edits import Edit, Span

ERROR_COST = 1 << 40
# The cost of equal words for two written values that have not been found equal. It keeps a near
# miss cheap, but never makes two forms match.
CONFLICT_COST = 1 << 20
ALTERNATIVE_COST = 1


class Move(NamedTuple):
    cost: int
    ref: Node
    hyp: Node
    hyp_label: str


type _PlainMove = tuple[int, Node, Node, str]
"""A `Move` as a plain tuple, which is faster to create."""


class Bounds(NamedTuple):
    beam: int
    """A path that falls this many symbols behind a cheaper one is pruned, so time is linear."""
    allows_near_misses: bool
    """If False, the hypothesis too must match its alternative readings exactly."""
    error_limit: float
    """A path must have fewer errors."""
    ref_lower_bounds: Sequence[int]
    hyp_lower_bounds: Sequence[int]
    """For each position of a text, a lower bound on the errors after it."""


def _list_moves(
    ref: Node,
    hyp: Node,
    reading_symbols: ReadingSymbols,
    allows_near_misses: bool,
    allows_errors: bool,
) -> list[_PlainMove]:
    ref_default, ref_alternatives = ref.default_arc, ref.get_alternative_arcs(reading_symbols)
    moves: list[_PlainMove] = []
    if ref_default and ref_default[1] == EMPTY:
        moves.append((0, ref_default[2], hyp, ""))
        ref_default = None
    for _, role, target in ref_alternatives:
        if role == EMPTY:
            moves.append((ALTERNATIVE_COST, target, hyp, ""))
    if ref_default and allows_errors and (allows_near_misses or hyp.is_default):
        moves.append((ERROR_COST, ref_default[2], hyp, ""))  # deletion
    hyp_default, hyp_alternatives = hyp.default_arc, hyp.get_alternative_arcs(reading_symbols)
    for arc in (hyp_default, *hyp_alternatives) if hyp_default else hyp_alternatives:
        label, role, target = arc
        cost = ALTERNATIVE_COST if hyp.is_default and arc is not hyp_default else 0
        if role == EMPTY:
            moves.append((cost, ref, target, ""))
            continue
        for ref_label, ref_role, ref_target in ref_alternatives:
            if ref_label == label and (role != ref_role or role in (WORD, VALUE)):
                moves.append((ALTERNATIVE_COST, ref_target, target, ""))
        if not ref.is_default or role > VALUE_WORD:
            continue
        may_be_error = allows_errors and (allows_near_misses or arc is hyp_default)
        if may_be_error:
            moves.append((cost + ERROR_COST, ref, target, label))  # insertion
        if ref_default and ref_default[0] == label:
            conflict = CONFLICT_COST if role == ref_default[1] == VALUE_WORD else 0
            moves.append((cost + conflict, ref_default[2], target, label))  # hit
        elif ref_default and may_be_error:
            moves.append((cost + ERROR_COST, ref_default[2], target, label))  # substitution
    return moves


def find_cheapest_path(
    ref: tuple[Node, Node], hyp: tuple[Node, Node], reading_symbols: ReadingSymbols, bounds: Bounds
) -> list[Move]:
    """Return the moves from the first nodes to the last ones, after one move for the start.

    The list is empty if no path stays within `bounds`.
    """
    beam, allows_near_misses, error_limit, ref_lower_bounds, hyp_lower_bounds = bounds
    # For each total cost, a stack of moves with their predecessors.
    queued: dict[int, list[tuple[_PlainMove, _PlainMove | None]]] = defaultdict(list)
    queued[0].append(((0, ref[0], hyp[0], ""), None))
    # By reference node and then hypothesis node, which is faster than a tuple as the key.
    predecessors: dict[Node, dict[Node, _PlainMove | None]] = defaultdict(dict)
    best_progress = errors_at_best = 0
    while queued:
        total_cost = min(queued)
        error_count, stack = total_cost // ERROR_COST, queued[total_cost]
        remaining_limit = error_limit - error_count
        while stack:
            move, previous = stack.pop()
            _, ref_node, hyp_node, _ = move
            visited = predecessors[ref_node]
            if (
                hyp_node in visited
                or ref_lower_bounds[ref_node.position] >= remaining_limit
                or hyp_lower_bounds[hyp_node.position] >= remaining_limit
            ):
                continue
            progress = ref_node.position + hyp_node.position
            if (excess_lag := best_progress - progress - beam) > 0:
                # An alternative path keeps its position until it ends, so it may lag by its width.
                width = ref_node.width + hyp_node.width
                if error_count > errors_at_best or excess_lag > 2 * width:
                    continue
            visited[hyp_node] = previous
            if ref_node is ref[1] and hyp_node is hyp[1]:
                path = [Move(*move)]
                while previous := predecessors[path[-1].ref][path[-1].hyp]:
                    path.append(Move(*previous))
                return path[::-1]
            if progress > best_progress and ref_node.is_default and hyp_node.is_default:
                best_progress, errors_at_best = progress, error_count
            for next_move in _list_moves(
                ref_node, hyp_node, reading_symbols, allows_near_misses, remaining_limit > 1
            ):
                queued[total_cost + next_move[0]].append((next_move, move))
        del queued[total_cost]
    return []


def find_value_conflicts(path: list[Move]) -> set[Span | None]:
    """Return the hypothesis's forms that read like the reference's, but have another value."""
    spans_with_errors: set[Span | None] = set()
    for previous, move in pairwise(path):
        if move.cost >= ERROR_COST:
            for source, target in ((previous.ref, move.ref), (previous.hyp, move.hyp)):
                if source is not target or not source.is_default:
                    spans_with_errors.add(source.span)
    return {
        previous.hyp.span
        for previous, move in pairwise(path)
        if CONFLICT_COST <= move.cost < ERROR_COST
        and spans_with_errors.isdisjoint((previous.ref.span, previous.hyp.span))
    }


def get_path_edits(path: list[Move], ref: str, hyp: str) -> list[Edit]:
    """Return the edits to the symbols `hyp` that give it the readings on `path`."""
    edits, parts = [], []
    ref_start, hyp_start = path[0].ref.position, path[0].hyp.position
    for previous, move in pairwise(path):
        if not move.ref.is_default:
            continue
        ends_alternative = (
            move.ref is not previous.ref and not move.hyp_label and move.cost < ERROR_COST
        )
        parts.append(ref[ref_start : move.ref.position] if ends_alternative else move.hyp_label)
        ref_start = move.ref.position
        if move.hyp.is_default:
            if (text := "".join(parts)) != hyp[hyp_start : move.hyp.position]:
                edits.append(Edit(hyp_start, move.hyp.position, text))
            hyp_start, parts = move.hyp.position, []
    return edits
