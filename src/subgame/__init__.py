"""Game theory, solved: exact, checked, explained and drawn.

The names in `__init__.pyi` are the public interface. Every submodule is private.
"""

import sys
from types import ModuleType

import lazy_loader

__version__ = "0.1.0"

# Each name is imported on first use, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing a topic, such as `subgame.play`, must not replace the function of that name."""
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
