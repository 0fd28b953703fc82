"""Reading and writing audio-video files."""

from pivot_estimators.media.audio import Samples, Sound, read_sound
from pivot_estimators.media.decode import Frame, frames
from pivot_estimators.media.encode import write_clip
from pivot_estimators.media.picture import Image, View
from pivot_estimators.media.probe import MediaEstimator

__all__ = [
    "Frame",
    "Image",
    "MediaEstimator",
    "Samples",
    "Sound",
    "View",
    "frames",
    "read_sound",
    "write_clip",
]
