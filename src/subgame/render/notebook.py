"""The picture that Jupyter shows under the text of a game or a result."""

from __future__ import annotations

import base64

from subgame.render.html import escape
from subgame.render.pictures.picture import Picture


def image_html(picture: Picture) -> str:
    # Notebooks strip inline SVG from output that they do not trust yet, but keep images.
    source = base64.b64encode(picture.to_svg().encode()).decode()
    return f'\n<img alt="{escape(picture.title)}" src="data:image/svg+xml;base64,{source}">'
