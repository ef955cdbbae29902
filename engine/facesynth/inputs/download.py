"""Getting the Pointing'04 database onto this computer, once."""

import gzip
import hashlib
import re
import shutil
import tarfile
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from facesynth.base.errors import FaceSynthError
from facesynth.base.progress import Report, silent
from facesynth.inputs.names import printable
from facesynth.inputs.pointing import PERSON_FOLDER, SHOT_NAME

CITATION = (
    'N. Gourier, D. Hall and J. L. Crowley, "Estimating Face Orientation from Robust Detection of '
    'Salient Facial Features", Pointing 2004, ICPR.'
)
URL = "http://crowley-coutaz.fr/HeadPoseDataSet/HeadPoseImageDatabase.tar.gz"
SHA256 = "5629cb428f38c65ba0220f480ea53ba859f56fbfc5a34e7396a981f0485ed209"

_ARCHIVE = "HeadPoseImageDatabase.tar.gz"
_TIMEOUT_SECONDS = 15
_MAX_UNPACKED_BYTES = 500 * 10**6


def fetch_pointing04(
    report: Report = silent, *, url: str = URL, sha256: str = SHA256, cache: Path | None = None
) -> Path:
    """The database's root folder, downloaded unless `cache` (by default the user's) has it."""
    import pooch

    cache = cache or _user_cache()
    downloader = pooch.HTTPDownloader(
        progressbar=_Progress(report), chunk_size=2**14, timeout=_TIMEOUT_SECONDS
    )
    pooch.get_logger().setLevel("WARNING")
    report(_Progress.DOING, 0.0)
    remedy = f"or get {_ARCHIVE} another way and open that archive"
    try:
        # pooch's own temporary files would meet a forbidden folder as `tempfile` does.
        with nullcontext() if (cache / _ARCHIVE).exists() else _draft_folder(cache):
            archive = pooch.retrieve(
                url, f"sha256:{sha256}", _ARCHIVE, cache, downloader=downloader
            )
    except OSError as error:
        if error.errno:  # The errors of the network library carry no number.
            raise _cannot_write(cache, error) from error
        raise FaceSynthError(
            f"Could not download {url}. Check the connection and try again, {remedy}."
        ) from error
    except ValueError as error:
        raise FaceSynthError(
            f"The download from {url} failed its checksum and was discarded. Try again, {remedy}."
        ) from error
    return unpack_pointing04(Path(archive), report, cache=cache)


def unpack_pointing04(archive: Path, report: Report = silent, *, cache: Path | None = None) -> Path:
    """The root folder of the database in a tar archive, unpacked unless `cache` has it."""
    cache = cache or _user_cache()
    try:
        with archive.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise FaceSynthError(f"Cannot open {printable(archive)}: {error.strerror}.") from error
    root = cache / f"pointing04-with-boxes-{digest[:12]}"
    if root.is_dir():
        return root
    try:
        with _draft_folder(cache) as draft:
            unpacked = draft / root.name
            _extract_photos(archive, unpacked, report)
            unpacked.rename(root)
    except (tarfile.TarError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise _wrong_archive(archive, "is damaged or is not a tar archive") from error
    except OSError as error:
        raise _cannot_write(cache, error) from error
    return root


@contextmanager
def _draft_folder(cache: Path) -> Iterator[Path]:
    """A folder that lasts for the block.

    On Windows, `tempfile` retries for hours where an ACL forbids writing (CPython issue 66305).
    """
    draft = cache / f".draft-{uuid.uuid4().hex}"
    draft.mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _extract_photos(archive: Path, root: Path, report: Report) -> None:
    """Only a matching file name is taken from the archive, so nothing lands outside `root`."""
    size = archive.stat().st_size
    with archive.open("rb") as file, tarfile.open(fileobj=file) as tar:
        unpacked_bytes = 0
        for member in tar:
            report("Unpacking Pointing'04", file.tell() / size)
            unpacked_bytes += member.size
            if unpacked_bytes > _MAX_UNPACKED_BYTES:
                raise _wrong_archive(archive, "is far too large to be Pointing'04")
            stored = PurePosixPath(member.name)
            # A photo's face box is in a text file of the same name.
            shot = SHOT_NAME.fullmatch(re.sub(r"\.txt$", ".jpg", stored.name))
            is_wanted = member.isfile() and PERSON_FOLDER.fullmatch(stored.parent.name)
            if shot and is_wanted and (photo := tar.extractfile(member)):
                folder = root / f"Person{shot[1]}"
                folder.mkdir(parents=True, exist_ok=True)
                (folder / stored.name).write_bytes(photo.read())
    if not root.is_dir():
        raise _wrong_archive(archive, "holds no Pointing'04 photos")


@dataclass
class _Progress:
    """The part of a tqdm bar that pooch drives."""

    DOING = "Downloading Pointing'04"

    report: Report
    total: int = 0
    received: int = 0

    def update(self, size: int) -> None:
        self.received += size
        self.report(self.DOING, min(self.received / self.total, 1.0) if self.total else 0.0)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        """There is nothing to release."""


def _user_cache() -> Path:
    import pooch

    return Path(pooch.os_cache("facesynth"))


def _wrong_archive(archive: Path, fault: str) -> FaceSynthError:
    return FaceSynthError(f"{printable(archive.name)} {fault}: choose a complete {_ARCHIVE}.")


def _cannot_write(cache: Path, error: OSError) -> FaceSynthError:
    return FaceSynthError(
        f"Cannot write to {printable(cache)}: {error.strerror}. "
        "Check its permissions and free space, and try again."
    )
