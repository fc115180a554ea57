"""Static files, served under a digest of their contents so that browsers keep them for good.

One digest covers the whole folder, which lets modules and style sheets use relative addresses.
"""

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

from flask import Flask, Response, abort, url_for
from flask_compress import Compress

_PACKAGE = Path(__file__).parent.parent
# A wheel has templates/ and static/ inside the package; a checkout has them beside it.
HOME = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent

_FOREVER = "public, max-age=31536000, immutable"
_COMMENT_OR_INDENT = re.compile(rb"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)


def install(app: Flask) -> None:
    mimetypes.add_type("font/woff2", ".woff2")
    app.config.update(COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_BR_LEVEL=5)
    Compress(app)
    app.add_url_rule("/assets/<digest>/<path:name>", "asset", _serve)


def asset(name: str) -> str:
    return url_for("asset", digest=_digest(), name=name)


def _serve(digest: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    response = Response(_files()[name], mimetype=mimetypes.guess_type(name)[0] or "text/plain")
    # During an upgrade, a page from one version may ask a server of another.
    response.headers["Cache-Control"] = _FOREVER if digest == _digest() else "no-store"
    return response


@cache
def _files() -> dict[str, bytes]:
    """Every file by name. To save round trips, two more join others in order of name."""
    root = HOME / "static"
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}

    def joined(suffix: str) -> bytes:
        return b"\n".join(body for name, body in files.items() if name.endswith(suffix))

    sheets = _COMMENT_OR_INDENT.sub(b"", joined(".css")).replace(b"../../", b"../")
    return files | {"css/all.css": sheets, "vendor/all.js": joined(".min.js")}


@cache
def edition() -> str:
    """Changes whenever a page that is already open may not understand what it is sent."""
    templates = sorted((HOME / "templates").rglob("*.html"))
    contents = b"".join([_digest().encode(), *map(Path.read_bytes, templates)])
    return hashlib.sha256(contents).hexdigest()[:10]


@cache
def _digest() -> str:
    digest = hashlib.sha256()
    for name, body in _files().items():
        digest.update(name.encode() + body)
    return digest.hexdigest()[:10]
