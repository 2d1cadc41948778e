"""Blocks as a whole LaTeX document, which pdfLaTeX, XeLaTeX and LuaLaTeX all compile."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from subgame.base.labels import printable
from subgame.render.blackboard import with_mathematics
from subgame.render.document import (
    Block,
    Bullets,
    Equations,
    Grid,
    Heading,
    Math,
    Paragraph,
    Piece,
    Text,
    pieces,
    plain,
)
from subgame.render.mathematics import LatexMathematics
from subgame.render.notation import PLAIN, Notation

# What the output of `escape` needs. A character that no font has is printed as its code point.
TEXT_PREAMBLE = r"""\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\glyph}[2]{{\footnotesize[U+#1]}}
\else
  \usepackage{fontspec}
  \IfFontExistsTF{DejaVu Sans}{\newfontfamily\widefont{DejaVu Sans}}{\let\widefont\relax}
  \IfFontExistsTF{Noto Sans CJK SC}{\newfontfamily\cjkfont{Noto Sans CJK SC}}{\let\cjkfont\relax}
  \newcommand{\glyphor}[2]{\iffontchar\font"#1 \char"#1 \else#2\fi}
  \newcommand{\glyph}[2]{{\glyphor{#1}{\widefont\glyphor{#1}{\cjkfont\glyphor{#1}{\footnotesize[U+#1]}}}}}
\fi"""

_PREAMBLE = rf"""\documentclass{{article}}
\usepackage[margin=2cm]{{geometry}}
{TEXT_PREAMBLE}
\usepackage{{array,graphicx,longtable}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{1ex}}
\renewcommand{{\arraystretch}}{{1.35}}
\newsavebox{{\measured}}
\newcommand{{\struck}}[1]{{\sbox0{{#1}}\rlap{{\rule[0.5ex]{{\wd0}}{{0.5pt}}}}#1}}
\newcommand{{\fitted}}[1]{{\sbox\measured{{#1}}%
  \ifdim\wd\measured>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox\measured}}\else\usebox\measured\fi}}"""

_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi"
_MATHS = {
    **dict(zip("αβγδεζηθικλμνξ", _GREEK.split(), strict=True)),
    **dict(zip("πρστφχψω", ["pi", "rho", "sigma", "tau", "varphi", "chi", "psi", "omega"], strict=True)),
    "×": "times",
    "·": "cdot",
    "≤": "leq",
    "≥": "geq",
    "≠": "neq",
    "≈": "approx",
    "±": "pm",
    "√": "surd",
    "→": "rightarrow",
    "⇒": "Rightarrow",
    "∞": "infty",
    "∈": "in",
    "Σ": "Sigma",
    "Δ": "Delta",
}
_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # not an argument of a preceding \\ or \item
    **{character: rf"\ensuremath{{\{name}}}" for character, name in _MATHS.items()},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "|": r"\textbar{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}",
    "−": r"\ensuremath{-}",
    "²": r"\textsuperscript{2}",
    "³": r"\textsuperscript{3}",
    "–": "--",
    "—": "---",
    "…": r"\dots{}",
    "’": "'",
    "‘": "`",
    "“": "``",
    "”": "''",
}
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"
_MINUS = re.compile(r"(?<![^\s(\[])-(?=[\w(\s])")
_STYLES = {"bold": "textbf", "underline": "underline", "strike": "struck"}
_SECTIONS = ("section", "subsection", "subsubsection")
_LINE = 100  # characters, roughly
_ROWS_ON_A_PAGE = 35
_WRAPPED_FROM = 24


def render_blocks(blocks: Sequence[Block], notation: Notation = PLAIN) -> str:
    blocks = with_mathematics(blocks, notation, fractions=True)
    return "\n\n".join([_PREAMBLE, r"\begin{document}", *map(_block, blocks), r"\end{document}"])


def escape(text: str) -> str:
    """Any text as LaTeX that prints it. The document must include TEXT_PREAMBLE."""
    text = _MINUS.sub("−", unicodedata.normalize("NFC", printable(text)))
    return "".join(map(_character, text))


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    if character.isascii() or ("À" <= character <= "ž" and character not in _NOT_IN_T1):
        return character
    return rf"\glyph{{{ord(character):04X}}}{{{character}}}"


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{_SECTIONS[min(level, len(_SECTIONS)) - 1]}*{{{_inline(text)}}}"
        case Paragraph(text):
            return _inline(text)
        case Bullets(items):
            return _environment("itemize", [rf"\item {_inline(item)}" for item in items])
        case Equations(lines):
            return _environment("quote", [rf"\fitted{{{_spaced(line)}}}\par" for line in lines])
        case Grid():
            return _grid(block)


def _spaced(line: Text) -> str:
    return re.sub("  +", r"\\quad{}", _inline(line))


def _environment(name: str, lines: Sequence[str], arguments: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{arguments}", *lines, rf"\end{{{name}}}"]) if lines else ""


def _inline(text: Text) -> str:
    return "".join(map(_piece, pieces(text)))


def _piece(piece: Piece) -> str:
    if isinstance(piece, Math):
        return f"${LatexMathematics(escape, _MATHS).set(piece.formula.term)}$"
    return escape(piece) if isinstance(piece, str) else rf"\{_STYLES[piece.style]}{{{escape(piece.text)}}}"


def _grid(grid: Grid) -> str:
    rows = [row for row in [grid.header, *grid.rows] if row]
    if not rows:
        return ""
    lengths = [max(len(plain(cell)) for cell in column) for column in zip(*rows, strict=True)]
    columns = _columns(lengths)
    if grid.row_labels:
        columns.insert(1, "|")
    lines = [" & ".join(map(_inline, row)) + r" \\" for row in rows]
    if grid.header:
        lines.insert(1, r"\hline")
    layout = f"{{{''.join(columns)}}}"
    if len(rows) > _ROWS_ON_A_PAGE:
        return rf"{{\small{_environment('longtable', lines, f'[l]{layout}')}}}"
    return rf"\smallskip\fitted{{{_environment('tabular', lines, layout)}}}\medskip"


def _columns(lengths: Sequence[int]) -> list[str]:
    """If the table is wider than the page, its long columns share what the short ones leave."""
    if sum(lengths) + 2 * len(lengths) <= _LINE:
        return ["l"] * len(lengths)
    long = sum(length for length in lengths if length > _WRAPPED_FROM)
    room = _LINE - (sum(lengths) - long) - 2 * len(lengths)
    ragged = r">{\raggedright\arraybackslash}p"
    return [
        rf"{ragged}{{{max(_WRAPPED_FROM, room * length / long) / _LINE:.2f}\linewidth}}"
        if length > _WRAPPED_FROM
        else "l"
        for length in lengths
    ]
