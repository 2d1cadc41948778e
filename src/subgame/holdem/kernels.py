"""One player's pass over a spot: the villain's reach goes down the tree, and the hero's values come back.

Each street is walked in chunks, on one board at a time. A chunk is the rounds that follow 16 closes of the
street before. It has a row of hands for each of those, then one for each of its own closes, and then one for
each fold. A row holds first the villain's reach, and later the hero's value: see `plan.py`.

Decisions are worked along rows. Cards are worked across them: 16 rows are turned into the lanes of a vector
for each hand, so that one sweep from the weakest hand to the strongest settles 16 showdowns.

These are one file because Numba renews a cached kernel only when its own file changes.
"""

from __future__ import annotations

from typing import Any

from subgame.base.compiled import kernel
from subgame.games.holdem.cards import DECK, RIVER
from subgame.games.holdem.runouts import LANES
from subgame.holdem.vectors import (
    TILE,
    ahead,
    claim,
    larger,
    load,
    prefetch,
    spread,
    start_of,
    store,
    transpose,
)

# The fields of a board, of a hand on a board, of a chunk and of a decision. Those from the one marked
# come in pairs, for the two players.
STREET, FIRST_CHILD, LAST_CHILD, COPIES, MERGES, BOARD_PAIRS = range(6)
COUNT, OFFSET, HANDS, BOARD_FIELDS = range(BOARD_PAIRS, BOARD_PAIRS + 8, 2)
HIGH_CARD, LOW_CARD, SAME, ABOVE, WEAKER, NO_STRONGER, TIE_END, TWIN = range(HAND_FIELDS := 8)
ENTRIES, CLOSES, NEXT_CHUNK, CHUNK_PAIRS = range(4)
FIRST_NODE, LAST_NODE, FIRST_FOLD, LAST_FOLD, STAKES, FIRST_SLOT, LAST_SLOT, CHUNK_FIELDS = range(
    CHUNK_PAIRS, CHUNK_PAIRS + 16, 2
)
SOURCE, ACTIONS, SLOT, TARGETS = range(NODE_FIELDS := 4)

LEARN, FOLLOW, BEST = range(3)  # what the hero does
OPEN, DEAL, CLOSE = 1, 2, 4  # the parts of a pass: down the first street, the later streets, and back up

# Nothing is ever less likely than this, so that no product is so small as to slow the processor down.
_TRACE, _FLOOR = 1e-12, 1e-30

_inner = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)
_inlined = kernel(_nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


@_inlined
def _width(count: int) -> int:
    return (count + LANES - 1) & -LANES


@_inlined
def _split(actions: int, numbers: Any, source: Any, rows: Any, targets: Any, width: int) -> None:
    """Share the villain's reach among the actions, in proportion to their positive numbers."""
    trace = spread(_TRACE)
    for h in range(0, width, LANES):
        here, total = ahead(numbers, h * actions), larger(load(numbers, h * actions), trace)
        for a in range(1, actions):
            total = total + larger(load(here, a * LANES), trace)
        scale = larger(load(source, h), trace) / total
        for a in range(actions):
            store(rows, targets[a] + h, larger(load(here, a * LANES), trace) * scale)


@_inlined
def _learn(actions: int, node: Any, rows: Any, targets: Any, width: int, rates: Any) -> None:
    """Add the hero's value to the row before, and the regret for each action to its discounted sum."""
    numbers, source, shift = node
    trace, kept, lost = spread(_TRACE), spread(rates[0]), spread(rates[0] - rates[1])
    for h in range(0, width, LANES):
        here, total, value = ahead(numbers, h * actions), spread(-0.0), spread(_FLOOR)
        for a in range(actions):
            share = larger(load(here, a * LANES), trace)
            total, value = total + share, value + share * load(rows, targets[a] + h)
        value = value / total
        store(source, h, load(source, h) + value + shift * load(rows, targets[0] + h))
        for a in range(actions):
            regret = load(here, a * LANES)
            gain = load(rows, targets[a] + h) - value
            store(here, a * LANES, gain + regret * (kept - lost) + larger(regret, trace) * lost)


@_inlined
def _value(actions: int, node: Any, rows: Any, targets: Any, width: int, best: bool) -> None:
    """As `_learn`, but nothing is learnt."""
    numbers, source, shift = node
    for h in range(0, width, LANES):
        total, value, most = spread(0.0), spread(_FLOOR), load(rows, targets[0] + h)
        for a in range(actions):
            share = larger(load(numbers, h * actions + a * LANES), spread(_TRACE))
            own = load(rows, targets[a] + h)
            total, value, most = total + share, value + share * own, larger(most, own)
        value = most if best else value / total
        store(source, h, load(source, h) + value + shift * load(rows, targets[0] + h))


@_inlined
def _clear(numbers: Any, size: int) -> None:
    for k in range(0, size, LANES):
        store(numbers, k, spread(0.0))


@_inlined
def _to_lanes(lanes: Any, rows: Any, count: int, width: int, stride: int) -> None:
    for h in range(0, width, TILE):
        transpose(ahead(lanes, h * LANES), LANES, ahead(rows, h), stride)
        if count > TILE:
            transpose(ahead(lanes, h * LANES + TILE), LANES, ahead(rows, TILE * stride + h), stride)


@_inlined
def _to_rows(rows: Any, lanes: Any, start: int, end: int, width: int, stride: int) -> None:
    for first in range(max(start, 0) & -TILE, min(end, LANES), TILE):
        for h in range(0, width, TILE):
            transpose(ahead(rows, first * stride + h), stride, ahead(lanes, h * LANES + first), LANES)


@_inlined
def _pass_by(passed: Any, end: int, sums: Any) -> Any:
    """Add the reach of the villain's hands up to `end` to the total, and to the sums for their cards."""
    hand, reach, total = passed
    while hand[TIE_END] <= end:  # were the hands counted, the compiler would unroll this short loop
        high, low, own = hand[HIGH_CARD], hand[LOW_CARD], load(reach, 0)
        store(sums, high, load(sums, high) + own)
        store(sums, low, load(sums, low) + own)
        hand, reach, total = ahead(hand, HAND_FIELDS), ahead(reach, LANES), total + own
    return hand, reach, total


@_inlined
def _met(hand: Any, sums: Any, total: Any) -> Any:
    """Of the reach that has passed by, all but that which holds one of this hand's cards."""
    return total - load(sums, hand[HIGH_CARD]) - load(sums, hand[LOW_CARD])


@_inlined
def _sweep(own: Any, count: int, others: Any, other_count: int, lanes: Any, coming: Any) -> Any:
    """Give each of the hero's hands the reach that it meets below it, plus that which is not above it.

    Returns the villain's whole reach. `coming` is memory to fetch meanwhile, and the step through it.
    """
    (reach, values, sums), (wanted, step) = lanes, coming
    passed, i = (others, reach, spread(0.0)), 0
    _clear(sums, DECK * LANES)
    while i < count:
        tie = ahead(own, i * HAND_FIELDS)
        i, passed = int(tie[TIE_END]), _pass_by(passed, tie[WEAKER], sums)
        hand, value = tie, values
        while hand[TIE_END] == i:
            prefetch(wanted, 0)
            store(value, 0, _met(hand, sums, passed[2]))
            hand, value, wanted = ahead(hand, HAND_FIELDS), ahead(value, LANES), ahead(wanted, step)
        hand, passed = tie, _pass_by(passed, tie[NO_STRONGER], sums)
        while hand[TIE_END] == i:
            prefetch(wanted, 0)
            store(values, 0, load(values, 0) + _met(hand, sums, passed[2]))
            hand, values, wanted = ahead(hand, HAND_FIELDS), ahead(values, LANES), ahead(wanted, step)
    return _pass_by(passed, other_count, sums)[2]


@_inlined
def _pay(own: Any, count: int, total: Any, stakes: Any, lanes: Any, folds: Any, coming: Any) -> None:
    """Turn what a sweep has left into the hero's values at the closes, and at the folds beside them.

    Wins less losses are those met before a tie, and those met after it, less all that are met.
    """
    (reach, values, sums), (wanted, step) = lanes, coming
    margin, sure, fold = load(stakes, 0), load(stakes, LANES), load(stakes, 2 * LANES)
    for k in range(count):
        hand = ahead(own, k * HAND_FIELDS)
        prefetch(wanted, k * step)
        prefetch(wanted, k * step + LANES)
        met = _met(hand, sums, total)
        everyone = met + load(reach, hand[SAME])  # the same two cards were taken out twice
        store(values, k * LANES, margin * (load(values, k * LANES) - met) + sure * everyone)
        store(folds, k * LANES, fold * everyone)
    _clear(ahead(values, count * LANES), (_width(count) - count) * LANES)
    _clear(ahead(folds, count * LANES), (_width(count) - count) * LANES)


@_inlined
def _merge_suits(hands: Any, count: int, values: Any) -> None:
    """Give equivalent hands their mean, which is what dealing the merged cards too would have given."""
    for last in range(count):
        first = int(hands[last * HAND_FIELDS + TWIN])  # each points to the next, and the last to the first
        if first < last:
            total, size, k = load(values, last * LANES), 1, first
            while k != last:
                total, size, k = total + load(values, k * LANES), size + 1, int(hands[k * HAND_FIELDS + TWIN])
            for _ in range(size):
                store(values, k * LANES, total / spread(size))
                k = int(hands[k * HAND_FIELDS + TWIN])


@_inlined
def _blocks(chunk: Any) -> int:
    return _width(chunk[CLOSES]) // LANES


@_inlined
def _chance(board: Any) -> float:
    """Of its last card or one that is merged with it, given the board before and the players' four."""
    return board[COPIES] / (DECK - board[STREET] - 6)


@_inner
def _descend(setting: Any, board: Any, chunk: Any, above: Any, scratch: Any) -> None:
    """From the villain's reach `above`, in lanes, to that at the chunk's closes."""
    (hands, nodes, targets, _, _), areas, stride, hero, _, rates, numbers, averages = setting
    villain, rows = 1 - hero, ahead(scratch, areas[3 * board[STREET]])
    count, start = board[COUNT + villain], board[OFFSET + villain]
    width, others = _width(count), ahead(hands, board[HANDS + villain])
    for j in range(count):
        store(scratch, j * LANES, load(above, others[j * HAND_FIELDS + ABOVE]))
    _clear(ahead(scratch, count * LANES), (width - count) * LANES)
    _to_rows(rows, scratch, 0, chunk[ENTRIES], width, stride)
    for n in range(chunk[FIRST_NODE + villain], chunk[LAST_NODE + villain]):
        node = ahead(nodes, n * NODE_FIELDS)
        actions, source, to = node[ACTIONS], ahead(rows, node[SOURCE]), ahead(targets, node[TARGETS])
        own, average = ahead(numbers, start + node[SLOT] * width), ahead(averages, start + node[SLOT] * width)
        if actions == 1:
            for h in range(0, width, LANES):
                store(rows, to[0] + h, load(source, h))
            continue
        if actions == 2:  # a constant lets the compiler write the loops out
            _split(2, own, source, rows, to, width)
        elif actions == 3:
            _split(3, own, source, rows, to, width)
        else:
            _split(actions, own, source, rows, to, width)
        for h in range(0, width if rates[2] >= 0 else 0, LANES):
            for a in range(actions):
                k = h * actions + a * LANES
                store(average, k, load(average, k) * spread(rates[2]) + load(rows, to[a] + h))
    if board[STREET] < RIVER:
        exits, gains = (
            ahead(scratch, areas[3 * board[STREET] + 1]),
            ahead(scratch, areas[3 * board[STREET] + 2]),
        )
        for first in range(0, chunk[CLOSES], LANES):
            closes = ahead(rows, (LANES + first) * stride)
            _to_lanes(ahead(exits, first * stride), closes, chunk[CLOSES] - first, width, stride)
        _clear(gains, _width(chunk[CLOSES]) * stride)


@_inner
def _settle(setting: Any, board: Any, chunk: Any, scratch: Any) -> None:
    """Replace the villain's reach at the chunk's closes with the hero's values.

    This needs no regrets, so meanwhile the hero's for this chunk and the villain's for the next are fetched.
    """
    (hands, _, _, _, stakes), areas, stride, hero, _, _, numbers, _ = setting
    villain, closes, size = 1 - hero, chunk[CLOSES], LANES * stride
    count, other_count = board[COUNT + hero], board[COUNT + villain]
    width, other_width = _width(count), _width(other_count)
    own, others = ahead(hands, board[HANDS + hero]), ahead(hands, board[HANDS + villain])
    reach, values = scratch, ahead(scratch, size)
    folds, sums = ahead(scratch, 2 * size), ahead(scratch, 3 * size)
    regrets = ahead(numbers, board[OFFSET + hero] + chunk[FIRST_SLOT + hero] * width)
    following = ahead(numbers, board[OFFSET + villain] + chunk[LAST_SLOT + villain] * other_width)
    share = (chunk[LAST_SLOT + hero] - chunk[FIRST_SLOT + hero]) * width // _blocks(chunk)
    pace = share // max(count, 1)
    span = 4 * LANES if board[STREET] == RIVER else stride  # few hands at a time stay in the first cache
    for block in range(_blocks(chunk)):
        first = block * LANES
        rows = ahead(scratch, areas[3 * board[STREET]] + (LANES + first) * stride)
        fold_rows, at_stake = (
            ahead(rows, _width(closes) * stride),
            ahead(stakes, chunk[STAKES + hero] + 3 * first),
        )
        first_fold, last_fold = chunk[FIRST_FOLD + hero] - first, chunk[LAST_FOLD + hero] - first
        _to_lanes(reach, rows, closes - first, other_width, stride)
        coming = ahead(regrets, block * share), pace // 2
        total = _sweep(own, count, others, other_count, (reach, values, sums), coming)
        for h in range(0, width, span):
            some, paid = min(span, count - h), ahead(values, h * LANES)
            coming = ahead(following, block * share + h * pace), pace
            _pay(ahead(own, h * HAND_FIELDS), some, total, at_stake, (reach, paid, sums), folds, coming)
            if board[STREET] < RIVER:
                gains = ahead(scratch, areas[3 * board[STREET] + 2] + first * stride)
                for k in range(0, count * LANES, LANES):
                    store(values, k, load(values, k) + load(gains, k))
                for layer in range(2 * board[MERGES]):  # the values, and the folds that follow them
                    _merge_suits(own, count, ahead(values, layer * size))
            _to_rows(ahead(rows, h), paid, 0, closes - first, _width(some), stride)
            _to_rows(ahead(fold_rows, h), folds, first_fold, last_fold, _width(some), stride)


@_inner
def _ascend(setting: Any, board: Any, chunk: Any, above: Any, chance: float, scratch: Any) -> None:
    """From the hero's values at the closes to those at the entries, which are added `above`, in lanes."""
    (hands, nodes, targets, shifts, _), areas, stride, hero, mode, rates, numbers, _ = setting
    rows, count = ahead(scratch, areas[3 * board[STREET]]), board[COUNT + hero]
    width, own = _width(count), ahead(hands, board[HANDS + hero])
    for entry in range((chunk[ENTRIES] + TILE - 1) & -TILE):
        _clear(ahead(rows, entry * stride), width)
    for n in range(chunk[LAST_NODE + hero] - 1, chunk[FIRST_NODE + hero] - 1, -1):
        fields = ahead(nodes, n * NODE_FIELDS)
        actions, source, to = fields[ACTIONS], ahead(rows, fields[SOURCE]), ahead(targets, fields[TARGETS])
        node = ahead(numbers, board[OFFSET + hero] + fields[SLOT] * width), source, spread(shifts[n])
        if actions == 1:
            for h in range(0, width, LANES):
                store(source, h, load(source, h) + load(rows, to[0] + h))
        elif mode != LEARN:
            _value(actions, node, rows, to, width, mode == BEST)
        elif actions == 2:
            _learn(2, node, rows, to, width, rates)
        elif actions == 3:
            _learn(3, node, rows, to, width, rates)
        else:
            _learn(actions, node, rows, to, width, rates)
    _to_lanes(scratch, rows, chunk[ENTRIES], width, stride)
    for k in range(count):
        place = own[k * HAND_FIELDS + ABOVE]
        store(above, place, load(above, place) + spread(chance) * load(scratch, k * LANES))


@kernel(_nrt=False)
def walk(
    parts: int,
    thread: int,
    hero: int,
    mode: int,
    rates: Any,
    numbers: Any,
    averages: Any,
    counter: Any,
    scratches: Any,
    results: Any,
    found: Any,
    weights: Any,
    all_boards: Any,
    hands: Any,
    all_chunks: Any,
    nodes: Any,
    targets: Any,
    shifts: Any,
    stakes: Any,
    areas: Any,
) -> None:
    """Do these parts of a pass. Threads share DEAL by the `counter`, with a row of `results` for each card.

    `rates` has the discounts of positive regrets, of negative ones, and of the average, or -1 to leave it.
    """
    stride = len(found) // LANES
    tables = start_of(hands), start_of(nodes), start_of(targets), start_of(shifts), start_of(stakes)
    at, discounts = start_of(areas), (rates[0], rates[1], rates[2])
    setting = tables, at, stride, hero, mode, discounts, start_of(numbers), start_of(averages)
    root, trunk, shared, size = (
        start_of(all_boards),
        start_of(all_chunks),
        start_of(scratches),
        LANES * stride,
    )
    scratch, street = ahead(shared, thread * scratches.shape[1]), root[STREET]
    if parts & OPEN:
        _descend(setting, root, trunk, ahead(start_of(weights), (1 - hero) * size), shared)
    while parts & DEAL:
        task = claim(start_of(counter))
        if task >= len(results):
            break
        board, result = (
            ahead(root, (task + 1) * BOARD_FIELDS),
            ahead(start_of(results), task * results.shape[1]),
        )
        _clear(result, results.shape[1])
        for block in range(_blocks(trunk)):
            chunk = ahead(trunk, (trunk[NEXT_CHUNK] + block) * CHUNK_FIELDS)
            _descend(setting, board, chunk, ahead(shared, at[3 * street + 1] + block * size), scratch)
            for child in range(board[FIRST_CHILD], board[LAST_CHILD]):
                river = ahead(root, child * BOARD_FIELDS)
                for part in range(_blocks(chunk)):
                    last = ahead(trunk, (chunk[NEXT_CHUNK] + part) * CHUNK_FIELDS)
                    _descend(setting, river, last, ahead(scratch, at[4] + part * size), scratch)
                    _settle(setting, river, last, scratch)
                    _ascend(
                        setting, river, last, ahead(scratch, at[5] + part * size), _chance(river), scratch
                    )
            _settle(setting, board, chunk, scratch)
            _ascend(setting, board, chunk, ahead(result, block * size), _chance(board), scratch)
    if parts & CLOSE:
        gains = ahead(shared, at[3 * street + 2])
        for task in range(len(results)):  # in a fixed order, so that threads change no digit
            result = ahead(start_of(results), task * results.shape[1])
            for k in range(0, results.shape[1], LANES):
                store(gains, k, load(gains, k) + load(result, k))
        _clear(start_of(found), size)
        _settle(setting, root, trunk, shared)
        _ascend(setting, root, trunk, start_of(found), 1.0, shared)
