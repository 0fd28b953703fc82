"""Opening a file that nobody vouches for, and choosing its picture and its sound."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from pivot.errors import ClipError

# Only demuxers that read nothing but their own file. Playlists, concat scripts and image patterns
# would open other files or URLs.
DEMUXERS = (
    "mov,matroska,avi,gif,apng,ogg,flv,asf,mpeg,mpegts,mpegvideo,mxf,dv,h264,hevc,m4v,ivf,yuv4mpegpipe,"
    "wav,w64,aiff,caf,au,flac,mp3,aac,ac3,eac3,amr,wv"
)
MAX_BYTES = 8 * 10**9  # Ten minutes of a phone's 4K; hashing more takes longer than verifying.
MAX_PIXELS = 8192 * 4320  # 8K. Decoders hold many frames, and one of these is 50 MB.
MAX_DURATION = 600.0  # s analysed at a time: an event lasts seconds, and the record must fit in memory.
MAX_SAMPLE_RATE = 384_000  # Hz, the highest that recorders offer.
BLANK_HEAD = 32  # Bytes of zeros. No compressed picture or sound begins with as many.
MIN_BLANK = 8  # Bytes. Vorbis and Opus can code silence as a zero or two.
# Before version 19, PyAV refuses a file whose tags are not UTF-8 unless told; from 19 it has no such option.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}
_STILLS = Disposition.attached_pic | Disposition.timed_thumbnails | Disposition.still_image


def _check_file(path: Path) -> bytes:
    """Refuse what cannot be a clip, and return the file's first bytes."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ClipError(f"{path}: not a regular file")
        with path.open("rb") as file:
            head = file.read(12)
    except OSError as error:
        raise ClipError(f"{path}: {str(error.strerror).lower()}") from error
    if not head:
        raise ClipError(f"{path}: the file is empty")
    if status.st_size > MAX_BYTES:
        raise ClipError(
            f"{path}: {status.st_size / 1e9:.1f} GB is over the limit of {MAX_BYTES / 1e9:.0f} GB; "
            "cut out the event first"
        )
    return head


@contextmanager
def past_damage() -> Iterator[None]:
    """Carry on after data that FFmpeg rejects. Lack of memory is no fault of the file, and is raised."""
    try:
        yield
    except (av.error.MemoryError, av.error.BlockingIOError) as error:  # The second: no room for a thread.
        raise MemoryError from error
    except av.FFmpegError:
        pass


@contextmanager
def opened(path: Path) -> Iterator[InputContainer]:
    """Open a local file, and nothing that it points to."""
    head = _check_file(path)
    try:
        container = av.open(
            f"file:{path}",  # Without the prefix, a name with a colon is taken for a URL.
            container_options={"format_whitelist": DEMUXERS, "protocol_whitelist": "file"},
            options={"max_pixels": str(MAX_PIXELS)},
            **_ANY_TAGS,
        )
    except MemoryError:
        raise
    except av.FFmpegError as error:
        if head[4:8] == b"ftyp":
            cause = "the MP4 or MOV index is missing or damaged, as when a download or recording is cut short"
        else:
            cause = "not a video or sound file (still images and playlists are not clips)"
        raise ClipError(f"{path}: {cause}") from error
    with container:
        yield container


def origin(container: InputContainer) -> float:
    """The timestamp, in seconds, at which the clip's clock reads zero."""
    return (container.start_time or 0) / av.time_base


def _preference(stream: Stream) -> tuple[bool, bool]:
    return stream.codec_context is None, not stream.disposition & Disposition.default


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The video stream that a player would show. Cover art and thumbnails do not count."""
    moving = [stream for stream in container.streams.video if not stream.disposition & _STILLS]
    return min(moving, key=_preference, default=None)


def sound_stream(container: InputContainer) -> av.AudioStream | None:
    """The audio stream that a player would play."""
    return min(container.streams.audio, key=_preference, default=None)


def packets(container: InputContainer, *streams: Stream) -> Iterator["av.Packet[Any]"]:
    """The streams' packets, as far as the file can be read."""
    with past_damage(), suppress(IndexError):  # IndexError: a stream that the header did not announce.
        for packet in container.demux(streams):
            if packet.size:
                yield packet


def is_blank(packet: "av.Packet[Any]") -> bool:
    """Whether the packet is zeros, as in the part of a download that never arrived.

    Uncompressed formats write silence and black that way, so theirs do not count.
    """
    if packet.size < MIN_BLANK or any(memoryview(packet)[:BLANK_HEAD]):
        return False
    decoder = None if packet.stream is None else packet.stream.codec_context
    return decoder is not None and decoder.codec.lossy and "pcm" not in decoder.name
