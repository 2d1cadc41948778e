"""A tree as a picture: from the top down if that fits a slide, and otherwise from left to right."""

from __future__ import annotations

import itertools
from dataclasses import replace
from typing import NamedTuple

from subgame.games.finite import CHANCE
from subgame.games.pictures.folding import Item
from subgame.games.pictures.tree_layout import BOX_MARGIN, LANE, Size, TreeLayout
from subgame.games.pictures.tree_view import TreeView
from subgame.render.pictures.scene import (
    ALERT,
    FAINT,
    FONT_SIZE,
    INK,
    LINE_HEIGHT,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Box,
    Dot,
    Label,
    Line,
    Point,
    Scene,
    colour_of,
    framed,
    shortened,
    text_width,
    tint,
)

_SLIDE_WIDTH, _SLIDE_HEIGHT = 1600, 640
_LEAF_GAP = 8.0  # between a leaf's dot and its payoffs


class Words(NamedTuple):
    text: str
    colour: str = INK
    size: float = FONT_SIZE
    bold: bool = False

    @property
    def width(self) -> float:
        return text_width(self.text, self.size, self.bold)


class Stack(NamedTuple):
    """Pieces of text, one under another or side by side, with room around them."""

    words: list[Words]
    upright: bool
    padding: Point = (3.0, 0.0)

    @property
    def extent(self) -> Point:
        widths, heights = (
            [w.width for w in self.words] or [0],
            [w.size * LINE_HEIGHT for w in self.words] or [0],
        )
        width = max(widths) if self.upright else sum(widths) + 4 * (len(widths) - 1)
        return width + 2 * self.padding[0], (
            sum(heights) if self.upright else max(heights)
        ) + 2 * self.padding[1]

    def labels(self, centre: Point) -> list[Label]:
        x, y = (c - e / 2 + p for c, e, p in zip(centre, self.extent, self.padding, strict=True))
        labels = []
        for words in self.words:
            height = words.size * LINE_HEIGHT
            at = (centre[0], y + height / 2) if self.upright else (x + words.width / 2, centre[1])
            labels.append(Label(at, words.text, words.colour, words.size, bold=words.bold))
            x, y = x + words.width + 4, y + height
        return labels

    def box(self, centre: Point, fill: str, colour: str | None = None, radius: float = 0.0) -> Box:
        width, height = self.extent
        return Box(
            centre[0] - width / 2,
            centre[1] - height / 2,
            width,
            height,
            fill,
            colour,
            radius,
            fill == PAPER and bool(colour),
        )


def tree_scene(view: TreeView, downwards: bool | None = None) -> Scene:
    if downwards is not None:
        return _Painter(view, downwards).paint()
    down, right = _Painter(view, True), _Painter(view, False)
    return (down if down.shrinkage <= max(1.0, right.shrinkage) else right).paint()


class Lettering:
    """What is written at the nodes and on the edges, and how an edge is stroked, in any layout."""

    def __init__(self, view: TreeView, downwards: bool) -> None:
        self.view, self.downwards, self.overlay = view, downwards, view.overlay
        self.threatened = self.overlay.threat.slots if self.overlay.threat else ()

    def is_leaf(self, item: Item) -> bool:
        return not item.note and not item.children

    def colour(self, mover: int | None) -> str:
        return MUTED if mover in (None, CHANCE) else colour_of(mover or 0)

    def node_stack(self, item: Item) -> Stack:
        view, mover = self.view, self.view.mover(item)
        if item.note:
            return Stack([Words(item.note, MUTED, SMALL_SIZE)], True, (7, 4))
        paid = [shortened(text).replace("-", "−") for text in view.payoffs(item)]
        if mover is None:
            commas = ["" if self.downwards else ","] * (len(paid) - 1) + [""]
            return Stack(
                [
                    Words(x + c, colour_of(k), bold=True)
                    for k, (x, c) in enumerate(zip(paid, commas, strict=True))
                ],
                self.downwards,
            )
        details = [shortened(view.tag(item)), view.belief(item), f"pays {', '.join(paid)}" if paid else ""]
        name = Words(shortened(view.mover_name(mover)), PAPER, bold=True)
        return Stack([name, *(Words(text, PAPER, SMALL_SIZE) for text in details if text)], True, (8, 4))

    def edge_stack(self, item: Item) -> Stack:
        if item.slot is None:
            return Stack([], True)
        chance = self.view.chance_of(item.slot)
        better = item.slot in self.threatened
        colour = ALERT if better else MUTED if chance == 0 else INK
        words = [Words(shortened(self.view.tree.slot_label(item.slot)), colour, bold=bool(chance) or better)]
        if odds := self.view.odds(item.slot):
            words.append(Words(shortened(odds), self.edge_colour(item.slot), 12, True))
        return Stack(words + [Words("(better)", ALERT, SMALL_SIZE)] * better, self.downwards)

    def edge_colour(self, slot: int) -> str:
        return self.colour(int(self.view.tree.owner[self.view.tree.slot_infoset[slot]]))

    def edge_weight(self, item: Item) -> float:
        return 0.0 if item.slot is None else float(self.view.chance_of(item.slot) or 0)

    def edge_line(self, child: Item, route: list[Point]) -> Line:
        if child.slot is None:
            return Line(route, FAINT)
        if child.slot in self.threatened:
            return Line(route, ALERT, 2.2)
        if weight := self.edge_weight(child):
            return Line(route, self.edge_colour(child.slot), 2 + 2.5 * weight)
        return Line(route, FAINT if self.view.chance_of(child.slot) == 0 else MUTED)

    def page(self, scene: Scene) -> Scene:
        alert = self.overlay.threat.caption if self.overlay.threat else ""
        return framed(scene, "Game tree", self.view.tree.title, self.overlay.caption, alert=alert)


class _Painter(Lettering):
    def __init__(self, view: TreeView, downwards: bool) -> None:
        super().__init__(view, downwards)
        roots = set(view.tree.subgame_roots) if self.overlay.subgames else set()
        roots |= {self.overlay.threat.root} if self.overlay.threat else set()
        self.boxed = [item for item in view.items if item.node in roots and view.mover(item) is not None]
        self.nodes = {item: self.node_stack(item) for item in view.items}
        self.edges = {item: self.edge_stack(item) for item in view.items}
        sizes = {item: self.size(stack) for item, stack in self.nodes.items()}
        for item in filter(self.is_leaf, view.items):
            sizes[item] = Size(sizes[item].across, sizes[item].along + _LEAF_GAP)
        for item in itertools.chain(*view.linked):
            sizes[item] = Size(sizes[item].across + 2 * LANE, sizes[item].along)  # room for the dashes
        self.layout = TreeLayout(
            view.root, sizes, {i: self.size(s) for i, s in self.edges.items()}, view.linked, self.boxed
        )
        self.width, self.height = self.layout.size if downwards else self.layout.size[::-1]
        self.shrinkage = max(self.width / _SLIDE_WIDTH, self.height / _SLIDE_HEIGHT)
        self.scene = Scene(self.width, self.height)

    # Where it goes

    def size(self, stack: Stack) -> Size:
        return Size(*(stack.extent if self.downwards else stack.extent[::-1]))

    def point(self, across: float, along: float) -> Point:
        return (across, along) if self.downwards else (along, across)

    def centre(self, item: Item) -> Point:
        layout, level = self.layout, self.layout.level[item]
        if item.children:
            return self.point(layout.across[item], (layout.node_start[level] + layout.node_end[level]) / 2)
        along = (
            layout.node_start[level] + _LEAF_GAP * self.is_leaf(item) + self.size(self.nodes[item]).along / 2
        )
        return self.point(layout.across[item], along)

    # Painting, back to front

    def paint(self) -> Scene:
        grounds = self.paint_boxes()
        for members in self.view.linked:
            self.paint_link(members)
        for item in self.view.items:
            for child in sorted(item.children, key=lambda child: bool(self.edge_weight(child))):
                self.paint_edge(item, child, grounds[item])
        for item in self.view.items:
            self.paint_node(item)
        self.scene.focus = self.centre(self.view.root)
        return self.page(self.scene)

    def paint_boxes(self) -> dict[Item, str]:
        """Returns the colour behind each node."""
        grounds = dict.fromkeys(self.view.items, PAPER)
        for item in self.boxed:
            alarming = self.overlay.threat is not None and item.node == self.overlay.threat.root
            shade = tint(MUTED, 0.05)
            fill = tint(ALERT, 0.06) if alarming else shade if grounds[item] == PAPER else PAPER
            low, high = self.layout.band[item]
            left, top = self.point(low, self.layout.node_start[self.layout.level[item]] - BOX_MARGIN)
            right, bottom = self.point(high, self.layout.far_side[item])
            self.scene.add(Box(left, top, right - left, bottom - top, fill, ALERT if alarming else FAINT, 10))
            grounds.update(dict.fromkeys(item.walk(), fill))
        return grounds

    def paint_link(self, members: list[Item]) -> None:
        layout, colour = self.layout, self.colour(self.view.mover(members[0]))
        for first, second in itertools.pairwise(members):
            route = [self.centre(first), self.centre(second)]
            if lane := layout.lanes.get(members[0]):
                along = layout.node_end[layout.level[first]] + LANE * lane
                low, high = layout.across[first], layout.across[second]
                bend = min((high - low) / 2, self.size(self.nodes[first]).across / 2 + LANE * lane)
                route[1:1] = [self.point(low + bend, along), self.point(high - bend, along)]
            self.scene.add(Line(route, colour, 1.5, dashed=True))

    def paint_edge(self, item: Item, child: Item, ground: str) -> None:
        layout, level, across = self.layout, self.layout.level[item], self.layout.across[child]
        route = [
            self.centre(item),
            self.point(layout.across[item], layout.node_end[level] - 2),
            self.point(across, layout.fan_end[level + 1]),
            self.centre(child)
            if child.children
            else self.point(across, layout.node_start[layout.level[child]]),
        ]
        self.scene.add(self.edge_line(child, route))
        if child.slot is None:
            return
        at = self.point(across, layout.label_middle[level + 1])
        label = replace(self.edges[child].box(at, ground), hint=self.view.edge_hint(child.slot))
        self.scene.add(label, *self.edges[child].labels(at))

    def paint_node(self, item: Item) -> None:
        stack, centre = self.nodes[item], self.centre(item)
        if item.note:
            self.scene.add(stack.box(centre, PAPER, MUTED, 4))
        elif item.children:
            self.scene.add(stack.box(centre, self.colour(self.view.mover(item)), radius=11))
        else:
            self.scene.add(
                Dot(self.point(self.layout.across[item], self.layout.node_start[self.layout.level[item]]), 3)
            )
        hint = self.view.node_hint(item)
        self.scene.add(*(replace(label, hint=hint) for label in stack.labels(centre)))
