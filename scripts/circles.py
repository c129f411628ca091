"""Fails if modules of a crate import each other in a circle, at any depth.

Usage: circles.py SRC...

Siblings are compared, a folder counting as one. A re-export counts as the module that defines the
item, so a `mod.rs` that only declares and re-exports is in no circle. Tests are left out.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

RustPath = tuple[str, ...]

USE = re.compile(r"^\s*(?:pub(?:\([^)]*\))? )?use ([^;]+);", re.MULTILINE)
INLINE = re.compile(r"(?<![\w:])\w+(?:::\w+)+")
TESTS = re.compile(r"\n#\[cfg\((?:all\()?test.*\]\nmod \w+ \{")
NOT_CODE = re.compile(r"^\s*//.*$|pub\(in [^)]*\)", re.MULTILINE)


def flatten(tree: str) -> Iterator[tuple[RustPath, str]]:
    """Each path of a `use` tree, with the name that it gets."""
    prefixes: list[RustPath] = [()]
    for text, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        words, _, alias = text.partition(" as ")
        path = prefixes[-1] + tuple(it for it in re.findall(r"\w+", words) if it != "self")
        if mark == "{":
            prefixes.append(path)
        elif words.strip() and path:
            yield path, alias.strip() or path[-1]
        if mark == "}":
            prefixes.pop()


class Crate:
    """What each module of a crate imports from the others."""

    def __init__(self, src: Path) -> None:
        self.code: dict[RustPath, str] = {}
        for file in src.rglob("*.rs"):
            parts = file.relative_to(src).with_suffix("").parts
            if "tests" not in parts:
                module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
                self.code[module] = NOT_CODE.sub("", TESTS.split(file.read_text("utf-8"))[0])
        self.imports = {
            module: {name: path for tree in USE.findall(code) for path, name in flatten(tree)}
            for module, code in self.code.items()
        }

    def home(self, module: RustPath, path: RustPath) -> RustPath | None:
        """The module that defines what `path` means in `module`, if it is in this crate."""
        for place, name in enumerate(path):
            imported = self.imports[module].get(name)
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif imported and imported[0] != name:
                return self.home(module, imported + path[place + 1 :])
            else:
                return module if place else None
        return None

    def circles(self) -> Iterator[str]:
        """One circle for each folder that has any."""
        folders: dict[RustPath, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for module, code in self.code.items():
            inline = (tuple(it.split("::")) for it in INLINE.findall(USE.sub("", code)))
            for path in (*self.imports[module].values(), *inline):
                home = self.home(module, path)
                if home is not None and home != module:
                    ours, theirs = (*module, "mod.rs"), (*home, "mod.rs")
                    depth = next(at for at, name in enumerate(ours) if name != theirs[at])
                    folders[ours[:depth]][ours[depth]].add(theirs[depth])
        for folder, graph in sorted(folders.items()):
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                yield "/".join((*folder, "")) + " -> ".join(reversed(error.args[1]))


if __name__ == "__main__":
    found = [f"{src}: {it}" for src in sys.argv[1:] for it in Crate(Path(src)).circles()]
    sys.exit("Modules import each other:\n" + "\n".join(found) if found else 0)
