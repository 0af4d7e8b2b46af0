"""Strict JSON in, whole files out."""

import errno
import json
import os
import secrets
import shutil
import stat
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast

from lmgui.core.outcome import InputError
from lmgui.core.text import Text

MAX_BYTES = 256_000_000
MAX_ITEMS = 4_000_000  # a parsed item takes far more memory than its text
MAX_DEPTH = 20
# One Chinese character or emoji makes Python store the whole text at up to four bytes a character.
MAX_WIDE_BYTES = MAX_BYTES // 4

T = TypeVar("T")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write to. It takes the place of `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".lmgui-{secrets.token_hex(6)}{target.suffix}"
    try:
        if target.is_file() and not target.stat().st_mode & stat.S_IWUSR:
            # A rename takes no notice that the file is marked read-only.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        draft.touch()
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # there may be no old file, or no permissions on this disk
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = Text("Could not write {path}: {cause}.")
        raise InputError(message.filled(path=str(path), cause=error.strerror or error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_json(path: Path, document: dict[str, Any]) -> None:
    content = json.dumps(document, allow_nan=False).encode()
    if len(content) <= MAX_WIDE_BYTES:
        content = json.dumps(document, ensure_ascii=False).encode(errors="replace")
    content += b"\n"
    _check_size(content)  # never save what could not be opened again
    with replacing(path) as draft:
        draft.write_bytes(content)


def read_json(path: Path, kind: str, newest: int) -> dict[str, Any]:
    """A document whose "format" is `kind`, and whose "version" this program knows."""
    try:
        document = json.loads(_read_text(path), parse_constant=_refuse_constant)
        _check_depth(document)
    except OSError as error:
        raise InputError(Text("Could not read it: {cause}.", cause=error.strerror)) from None
    except RecursionError:
        raise InputError(Text("The file is damaged: it is nested too deeply.")) from None
    except InputError:
        raise
    except ValueError as error:
        raise InputError(Text("The file is damaged: {cause}.", cause=str(error))) from None
    if not isinstance(document, dict) or document.get("format") != kind:
        raise InputError(Text("This is not a file of the format “{kind}”.", kind=kind))
    if (version := entry(document, "version", int)) > newest:
        message = Text("It has format version {version}; this lmgui reads up to {newest}. Upgrade.")
        raise InputError(message.filled(version=version, newest=newest))
    return document


def entry(document: object, key: str, kind: type[T], *default: Any) -> T:
    """`document[key]`, which must be of this kind. Given a default, it may be missing or null."""
    value = document.get(key) if isinstance(document, dict) else None
    if value is None and default and isinstance(document, dict):
        value = default[0]
    elif type(value) is not kind:
        raise damaged(key)
    return cast(T, value)


def one_of(document: object, key: str, allowed: Container[str], default: str) -> Any:
    """A word that is among those allowed, or else is the default."""
    word = entry(document, key, str, default)
    if word != default and word not in allowed:
        raise damaged(key)
    return word


def numbers(value: object, key: str, count: int | None = None) -> Any:
    """A list, of this length if one is given, as a tuple of floats."""
    if not (isinstance(value, list | tuple) and value and count in (None, len(value))):
        raise damaged(key)
    if not all(map(is_number, value)):
        raise damaged(key)
    return tuple(map(float, value))


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= 1e308


def damaged(key: str) -> InputError:
    return InputError(Text("The file is damaged: “{key}” is missing or wrong.", key=key))


def _read_text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(min(path.stat().st_size, MAX_BYTES) + 1)
    _check_size(content)
    return content.decode("utf-8-sig")


def _check_size(content: bytes) -> None:
    most = MAX_BYTES if content.isascii() else MAX_WIDE_BYTES
    if len(content) > most or sum(map(content.count, (b",", b"[", b"{"))) > MAX_ITEMS:
        message = Text("It is too large: the limit is {size} MB and {items} items.")
        raise InputError(message.filled(size=most // 10**6, items=MAX_ITEMS))


def _check_depth(document: object) -> None:
    """What the parser just manages would overflow the stack later, when it is shown or saved."""
    level: list[Any] = [[document]]
    for _ in range(MAX_DEPTH + 1):
        groups = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for group in groups for item in group if isinstance(item, (list, dict))]
    if level:
        raise RecursionError


def _refuse_constant(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a JSON number")
