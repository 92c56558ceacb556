"""How a recording names a heightmap: by paths from its own folder, and the files' hashes."""

import json
import os
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from flyby.base.errors import InputError
from flyby.ground.heightmap.options import Options
from flyby.recording.format import Table, check_list, check_table

if TYPE_CHECKING:
    from flyby.ground.heightmap.heightmap import Heightmap, Stored

_MOST_FILES = 10_000
_OPTIONS = {field.name: field.default for field in fields(Options)}


class Grounds:
    """For the recording at `path`. One that both writes and reads needs no file a second time."""

    def __init__(self, path: str | os.PathLike[str] = "flight") -> None:
        self._folder = Path(os.path.realpath(path)).parent
        self._known: dict[str, Heightmap] = {}

    def named(self, table: Table) -> Table:
        """A header or an event, with a table in place of its heightmap."""
        if not (heightmap := table.get("ground")):
            return table
        named: Table = {"files": list(map(self._entry, heightmap.files))}
        named |= {k: v for k, v in asdict(heightmap.options).items() if v != _OPTIONS[k]}
        if heightmap.image_file:
            named["image"] = self._entry(heightmap.image_file)
        self._known[json.dumps(named)] = heightmap
        return table | {"ground": named}

    def opened(self, table: Table) -> Table:
        """The inverse of `named`."""
        if (named := table.get("ground")) is None:
            return table
        if (key := json.dumps(named)) not in self._known:
            self._known[key] = self._read(named)
        return table | {"ground": self._known[key]}

    def _entry(self, file: "Stored") -> Table:
        path = file.path.parent.resolve() / file.path.name
        if path.drive == self._folder.drive:
            path = Path(os.path.relpath(path, self._folder))
        return {"path": path.as_posix(), "sha256": file.digest}

    def _find(self, value: Any) -> tuple[Path, str]:
        """Where it was, or else beside the recording."""
        entry = check_table("a ground's file", value, ("path", "sha256"), ("path", "sha256"))
        name, digest = entry["path"], entry["sha256"]
        # Merely looking for a network share would sign in to it.
        if not isinstance(name, str) or name.replace("\\", "/").startswith("//"):
            raise InputError(f"a ground's path must lead to a local file, not {name!r:.60}.")
        there = Path(os.path.normpath(self._folder / name))
        for path in (there, self._folder / there.name):
            if os.path.isfile(path):  # noqa: PTH113
                return path, str(digest).lower()
        raise InputError(
            f"its ground is missing: there is no {there}. Put that file back, or beside this one."
        )

    def _read(self, value: Any) -> "Heightmap":
        from flyby.ground.heightmap.reading import read_heightmap

        table = dict(check_table("ground", value, ("files", "image", *_OPTIONS), ("files",)))
        files = list(map(self._find, check_list("files", table.pop("files"), _MOST_FILES)))
        if not files:
            raise InputError("its ground was an array in a program, and is in no file.")
        images = [self._find(image)] if (image := table.pop("image", None)) else []
        options, cure = Options(**table), "Put the original back."
        try:
            heightmap = read_heightmap([p for p, _ in files], options, *(p for p, _ in images))
        except InputError as error:
            raise InputError(f"its ground has changed: {error}") from None
        found = dict(filter(None, (*heightmap.files, heightmap.image_file)))
        for path, digest in (*files, *images):
            if found.get(path) != digest:
                raise InputError(f"its ground has changed: {path} is not as it was. {cure}")
        return heightmap
