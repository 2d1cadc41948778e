"""For MkDocs: fills in the Python reference, and captions the examples that are saved as files."""

import re

import subgame

# Of the classes that also have private members without an underscore.
MEMBERS = {
    "Answer": ["complete", "exact", "to_dict"],
    "Equilibrium": ["to_dict"],
    "Game": ["parameters", "with_parameters", "is_constant_sum", "payoff_range"],
    "Profile": ["keys", "items", "to_dict"],
    "ReadAs": [],
    "Table": ["payoffs"],
    "Tree": [],
}


def on_page_markdown(markdown: str, **_: object) -> str:
    markdown = markdown.replace("<!-- reference -->", reference())
    return re.sub(r"^```(\w+) file=(.+)$", r"`\2`:\n\n```\1", markdown, flags=re.MULTILINE)


def reference() -> str:
    """A section for each public name. A class lists only its public members."""
    sections = []
    for name in sorted(subgame.__all__, key=lambda name: (name[0].isupper(), name)):
        own = getattr(subgame, name)
        members = f"\n    options:\n      members: {MEMBERS[name]}" if name in MEMBERS else ""
        sections.append(f"::: {own.__module__}.{name}{members}")
    return "\n\n".join(sections)
