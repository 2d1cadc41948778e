"""Why an answer is not complete: text for the user, which also has a kind for programs."""

from __future__ import annotations

from typing import Literal, Self

Kind = Literal["interrupted", "time", "memory", "method"]


class Reason(str):
    """The text is the cause, then any remedy in brackets. A plain string counts as of the kind "method"."""

    kind: Kind
    cause: str

    def __new__(cls, cause: str, kind: Kind = "method", remedy: str = "") -> Self:
        reason = super().__new__(cls, f"{cause} ({remedy})" if remedy else cause)
        reason.kind, reason.cause = kind, str.__str__(cause)
        return reason


INTERRUPTED = Reason("interrupted", "interrupted")


def kind_of(stopped: str | None) -> Kind | None:
    if not stopped:
        return None
    return stopped.kind if isinstance(stopped, Reason) else "method"


def cause_of(stopped: str) -> str:
    return stopped.cause if isinstance(stopped, Reason) else stopped


def reworded(stopped: str | None, text: str) -> Reason:
    """Other words for a stop of the same kind."""
    return Reason(text, kind_of(stopped) or "method")
