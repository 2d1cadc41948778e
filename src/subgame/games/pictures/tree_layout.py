"""Where each node of a drawn tree goes.

The layout has two axes: *along* the play, and *across* it. Each subtree has a band across to itself. Each
level has three zones along: the fan in which edges spread, the actions' labels, and the nodes. Labels
therefore never meet each other or a foreign edge, and the links of information sets run in the fans.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from subgame.games.pictures.folding import Item

_GAP = 10.0  # between neighbouring bands
_STUB = 8.0  # of plain edge on each side of a label
_FAN, _MAX_FAN = 22.0, 70.0
LANE = 8.0
BOX_MARGIN = 7.0


class Size(NamedTuple):
    across: float
    along: float


class TreeLayout:
    def __init__(
        self,
        root: Item,
        nodes: Mapping[Item, Size],
        labels: Mapping[Item, Size],
        linked: Sequence[Sequence[Item]],
        boxed: Collection[Item],
    ) -> None:
        self._items = list(root.walk())
        self._nodes, self._labels, self._boxed = nodes, labels, boxed
        self.level = _levels(self._items, linked)
        self.across: dict[Item, float] = {}
        self.band: dict[Item, tuple[float, float]] = {}
        self._place_across()
        self.lanes = self._assign_lanes(linked)
        self._place_along()
        self.size = Size(self.band[root][1], self.far_side[root])

    def _place_across(self) -> None:
        before: dict[Item, float] = {}
        after: dict[Item, float] = {}
        shift: dict[Item, float] = {}
        for item in reversed(self._items):
            position = 0.0
            for child in item.children:
                shift[child] = position + before[child]
                position = shift[child] + after[child] + _GAP
            middle = (shift[item.children[0]] + shift[item.children[-1]]) / 2 if item.children else 0.0
            for child in item.children:
                shift[child] -= middle
            half = max(self._nodes[item].across, self._labels[item].across) / 2
            margin = BOX_MARGIN * (item in self._boxed)
            before[item] = max(half, middle) + margin
            after[item] = max(half, position - _GAP - middle) + margin
        self.across[self._items[0]] = before[self._items[0]]
        for item in self._items:
            self.band[item] = self.across[item] - before[item], self.across[item] + after[item]
            for child in item.children:
                self.across[child] = self.across[item] + shift[child]

    def _assign_lanes(self, linked: Sequence[Sequence[Item]]) -> dict[Item, int]:
        """For the first node of each set that must pass other nodes, a lane in the next fan, from 1."""
        lanes: dict[Item, int] = {}
        ends: dict[int, list[float]] = defaultdict(list)
        for members in sorted(linked, key=lambda members: self.across[members[0]]):
            level, low, high = self.level[members[0]], self.across[members[0]], self.across[members[-1]]
            between = [
                item for item in self._items if self.level[item] == level and low <= self.across[item] <= high
            ]
            if len(between) > len(members) and all(self.level[item] == level for item in members):
                lane = next((k for k, end in enumerate(ends[level]) if end < low), len(ends[level]))
                ends[level][lane : lane + 1] = [high]
                lanes[members[0]] = lane + 1
        return lanes

    def _place_along(self) -> None:
        """`fan_end`, `label_middle` and `node_start` are by level; `far_side` is where a subtree ends."""
        count = max(self.level.values()) + 1
        fans, labels, nodes = [0.0] * (count + 1), [0.0] * (count + 1), [0.0] * count
        for item in self._items:
            level = self.level[item]
            if item.children:
                nodes[level] = max(nodes[level], self._nodes[item].along)
            for child in item.children:
                spread = min(_MAX_FAN, _FAN + abs(self.across[child] - self.across[item]) / 6)
                fans[level + 1] = max(fans[level + 1], spread, _FAN + LANE * self.lanes.get(item, 0))
                labels[level + 1] = max(labels[level + 1], self._labels[child].along)
        margins = {self.level[item]: BOX_MARGIN for item in self._boxed}
        self.fan_end, self.label_middle, self.node_start = [0.0], [0.0], [margins.get(0, 0.0)]
        self.node_end = [self.node_start[0] + nodes[0]]
        for level in range(1, count):
            self.fan_end.append(self.node_end[-1] + fans[level])
            self.label_middle.append(self.fan_end[-1] + _STUB / 2 + labels[level] / 2)
            self.node_start.append(self.fan_end[-1] + 1.5 * _STUB + labels[level] + margins.get(level, 0.0))
            self.node_end.append(self.node_start[-1] + nodes[level])
        self.far_side: dict[Item, float] = {}
        for item in reversed(self._items):
            own = self.node_start[self.level[item]] + self._nodes[item].along
            furthest = max([own, *(self.far_side[child] for child in item.children)])
            self.far_side[item] = furthest + BOX_MARGIN * (item in self._boxed)


def _levels(items: Sequence[Item], linked: Sequence[Sequence[Item]]) -> dict[Item, int]:
    """The nodes of an information set share a level, unless the order of play makes that impossible."""
    level = {item: item.depth for item in items}
    for _ in range(len(linked) + 1):
        if all(len({level[item] for item in members}) == 1 for members in linked):
            return level
        for members in linked:
            level.update(dict.fromkeys(members, max(level[item] for item in members)))
        for item in items:
            for child in item.children:
                level[child] = max(level[child], level[item] + 1)
    return {item: item.depth for item in items}
