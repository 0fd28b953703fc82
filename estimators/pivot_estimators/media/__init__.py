"""Reading and writing audio-video files."""

from pivot_estimators.media.decode import Frame, Image, View, frames

__all__ = ["Frame", "Image", "View", "frames"]
