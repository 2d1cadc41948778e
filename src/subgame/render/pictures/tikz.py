"""A Scene as a TikZ picture, in a document of its own that compiles as it stands."""

from __future__ import annotations

from subgame.render.latex import TEXT_PREAMBLE, escape
from subgame.render.pictures.scene import Box, Dot, Label, Line, Point, Scene, Shape

_POINTS_PER_PIXEL = 0.75
_LARGEST_SIDE = 16_000  # points; TeX cannot measure more
_STYLE = "line join=round, line cap=round, inner sep=0pt"
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def to_tikz(scene: Scene) -> str:
    unit = min(_POINTS_PER_PIXEL, _LARGEST_SIDE / max(scene.width, scene.height))
    painter = _Painter(unit)
    body = [painter.shape(shape) for shape in scene.shapes]
    page = f"paperwidth={scene.width * unit + 2:.0f}pt,paperheight={scene.height * unit + 2:.0f}pt,margin=0pt"
    return "\n".join(
        [
            "% To use this in your own document, copy the tikzpicture.",
            r"\documentclass{article}",
            rf"\usepackage[{page}]{{geometry}}",
            r"\usepackage{tikz}",
            TEXT_PREAMBLE,
            r"\pagestyle{empty}",
            r"\begin{document}\noindent",
            rf"\begin{{tikzpicture}}[x={unit:.4g}pt, y=-{unit:.4g}pt, {_STYLE}]",
            *(
                rf"\definecolor{{c{colour[1:]}}}{{HTML}}{{{colour[1:].upper()}}}"
                for colour in sorted(painter.colours)
            ),
            rf"\useasboundingbox (0,0) rectangle {_point((scene.width, scene.height))};",
            *body,
            r"\end{tikzpicture}",
            "\\end{document}\n",
        ]
    )


def _point(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


class _Painter:
    def __init__(self, unit: float) -> None:
        self.unit = unit
        self.colours: set[str] = set()

    def colour(self, colour: str) -> str:
        self.colours.add(colour)
        return f"c{colour[1:]}"

    def path(self, fill: str | None, colour: str | None, width: float, *more: str) -> str:
        options = [f"fill={self.colour(fill)}"] if fill else []
        if colour:
            options += [f"draw={self.colour(colour)}", f"line width={width * self.unit:.2f}pt"]
        return rf"\path[{', '.join(filter(None, [*options, *more]))}]"

    def shape(self, shape: Shape) -> str:
        match shape:
            case Line(points, colour, width, dashed, fill):
                route = " -- ".join([*map(_point, points), *["cycle"] * bool(fill)])
                return f"{self.path(fill, colour, width, 'dashed' * dashed)} {route};"
            case Box(left, top, width, height, fill, colour, radius, dashed):
                style = self.path(
                    fill, colour, 1.2, "dashed" * dashed, f"rounded corners={radius * self.unit:.1f}pt"
                )
                return f"{style} {_point((left, top))} rectangle {_point((left + width, top + height))};"
            case Dot(centre, radius, fill, colour, width):
                circle = f"circle[radius={radius * self.unit:.1f}pt]"
                return f"{self.path(fill, colour, width)} {_point(centre)} {circle};"
            case Label((x, _), text, colour, size, anchor, bold):
                font = rf"\fontsize{{{size * self.unit:.1f}}}{{0}}\sffamily" + r"\bfseries" * bold
                style = f"anchor={_ANCHORS[anchor]}, text={self.colour(colour)}, font={font}"
                return rf"\node[{style}] at {_point((x, shape.baseline))} {{{escape(text)}}};"
