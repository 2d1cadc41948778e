"""A signalling game of two types and two messages in the H shape of the textbooks (Cho and Kreps, 1987).

Chance is in the middle, with one type above it and one below. One message goes left and the other right.
"""

from __future__ import annotations

from subgame.games.finite import CHANCE
from subgame.games.pictures.folding import Item
from subgame.games.pictures.tree_scene import Lettering
from subgame.games.pictures.tree_view import TreeView
from subgame.render.pictures.scene import PAPER, Dot, Line, Point, Scene

_ROW = 44.0  # between the ends of two responses
_EDGE_ROOM = 44.0  # of an edge, beside its label
_LEAF_GAP = 6.0
_MAX_RESPONSES = 5


def signalling_scene(view: TreeView) -> Scene | None:
    """None for a game of any other shape."""
    sides = _sides(view)
    return _Painter(view, sides).paint() if sides else None


def _sides(view: TreeView) -> list[tuple[Item, Item]]:
    """For each message, where it leads from the first type and from the second."""
    tree, types = view.tree, view.root.children
    if view.mover(view.root) != CHANCE or len(types) != 2 or any(item.note for item in view.items):
        return []
    sender = view.mover(types[0])
    if sender in (None, CHANCE) or view.mover(types[1]) != sender or len(tree.players) != 2:
        return []
    if any(len(kind.children) != 2 for kind in types) or len({tree.infoset[k.node] for k in types}) < 2:
        return []
    for order in (1, -1):
        sides = list(zip(types[0].children, types[1].children[::order], strict=True))
        answered = [first for first, _ in sides if first.children]
        if (
            all(tree.infoset[first.node] == tree.infoset[second.node] for first, second in sides)
            and len({tree.infoset[first.node] for first in answered}) == len(answered) > 0
            and all(
                view.mover(x) not in (sender, CHANCE) and len(x.children) <= _MAX_RESPONSES for x in answered
            )
            and not any(end.children for side in sides for item in side for end in item.children)
        ):
            return sides
    return []


class _Painter(Lettering):
    def __init__(self, view: TreeView, sides: list[tuple[Item, Item]]) -> None:
        super().__init__(view, downwards=False)
        self.sides, self.places = sides, {view.root: (0.0, 0.0)}
        self.outwards: dict[Item, int] = {}  # -1 on the left, and 1 on the right

    def widest(self, items: list[Item], edges: bool = False) -> float:
        stacks = map(self.edge_stack if edges else self.node_stack, items)
        return max((stack.extent[0] for stack in stacks), default=0.0)

    def lay_out(self) -> None:
        root, heard = self.view.root, [item for side in self.sides for item in side]
        rise = max(110.0, _ROW * (max(len(item.children) for item in heard) + 1) / 2)
        self.places |= {kind: (0.0, y) for kind, y in zip(root.children, (-rise, rise), strict=True)}
        near = self.widest([root, *root.children]) / 2 + self.widest(heard, edges=True) + _EDGE_ROOM
        for direction, side in zip((-1, 1), self.sides, strict=True):
            half = self.widest([item for item in side if item.children]) / 2
            ends = [end for item in side for end in item.children]
            far = near + 2 * half + self.widest(ends, edges=True) + 1.5 * _EDGE_ROOM
            self.outwards |= dict.fromkeys([*side, *ends], direction)
            for item, y in zip(side, (-rise, rise), strict=True):
                self.places[item] = direction * (near + half), y
                for k, end in enumerate(item.children):
                    self.places[end] = direction * far, y + _ROW * (k - (len(item.children) - 1) / 2)

    def centre(self, item: Item) -> Point:
        """A leaf's payoffs stand beyond its dot."""
        x, y = self.places[item]
        if item.children:
            return x, y
        return x + self.outwards[item] * (_LEAF_GAP + self.node_stack(item).extent[0] / 2), y

    def paint(self) -> Scene:
        self.lay_out()
        body, items = Scene(0, 0), self.view.items
        for first, second in self.sides:
            if first.children:
                colour = self.colour(self.view.mover(first))
                body.add(Line([self.places[first], self.places[second]], colour, 1.5, dashed=True))
        for item in items:
            for child in item.children:
                self.paint_edge(body, item, child)
        for item in items:
            stack, at = self.node_stack(item), self.centre(item)
            colour = self.colour(self.view.mover(item))
            body.add(stack.box(at, colour, radius=11) if item.children else Dot(self.places[item], 3))
            body.add(*stack.labels(at))
        boxes = [self.node_stack(item).box(self.centre(item), PAPER) for item in items]
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        scene = Scene(max(box.left + box.width for box in boxes) - left, -2 * top)
        scene.place(body, -left, -top)
        return self.page(scene)

    def paint_edge(self, body: Scene, item: Item, child: Item) -> None:
        (x, y), (end_x, end_y), label = self.places[item], self.places[child], self.edge_stack(child)
        direction = self.outwards.get(child, 0)
        start = x + direction * self.node_stack(item).extent[0] / 2
        if item in self.outwards:  # a response fans out, and then runs level under its label
            start += direction * _EDGE_ROOM * 0.8
            route = [(x, y), (start, end_y), (end_x, end_y)]
        else:
            route = [(x, y), (end_x, end_y)]
        stop = end_x - direction * bool(child.children) * self.node_stack(child).extent[0] / 2
        at = (start + stop) / 2, end_y if direction else (y + end_y) / 2
        body.add(self.edge_line(child, route), label.box(at, PAPER), *label.labels(at))
