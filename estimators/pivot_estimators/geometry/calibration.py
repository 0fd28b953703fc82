"""The adapters that `pivot calibrate` fits, and the file that holds them."""

import math
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from pivot.errors import PivotError
from pivot.files import read_document
from pivot.record import Floats
from pivot.record.settings import Settings
from pivot_estimators.geometry.lens import PRIOR, PRIOR_SD, Lens
from pivot_estimators.geometry.sightings import Sightings

ROLE = "calibration"
BY_SIZE = "size"
NO_EVIDENCE = 1e-6  # A precision that is only rounding error.
SMALL = 10  # px. The size at which an outline's error, relative to it, counts as 1.
LARGEST_FEATURE = 2  # Beyond this, blur or smallness would make one sample rule the fit.


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class LensAdapter(_Part):
    """Swaps the prior on the focal length for what is known of the cameras, and corrects the edges' say."""

    field_of_view: float = Field(gt=1, lt=170, description="Typical degrees across the longer side.")
    spread: float = Field(0.02, ge=0.001, le=1, description="Standard deviation of log focal length.")
    bias: float = Field(0.0, ge=-1, le=1, description="Of the log focal length that edges give.")
    widening: float = Field(1.0, ge=0.1, le=10, description="Factor on its uncertainty.")

    def __call__(self, lens: Lens) -> Lens:
        mean, variance = lens.mean[0], lens.covariance[0, 0]
        # Dividing out the stock prior leaves the evidence of the edges alone.
        evidence = max(1 / variance - PRIOR_SD[0] ** -2, 0.0)
        pull = (
            mean / variance - PRIOR[0] / PRIOR_SD[0] ** 2 - evidence * self.bias
            if evidence > NO_EVIDENCE
            else 0.0
        )
        typical = -math.log(2 * math.tan(math.radians(self.field_of_view) / 2))
        adapted = 1 / (evidence / self.widening**2 + self.spread**-2)
        return lens.with_focal(adapted * (pull / self.widening**2 + typical / self.spread**2), adapted)


def depth_features(seen: Sightings, focal: float) -> Floats:
    """What depth errors go with: a constant, SMALL over the size, blur, and the squared angle off axis."""
    blur = np.clip(np.nan_to_num(seen.tracks["length"] / seen.size - 1), 0, LARGEST_FEATURE)
    small = np.minimum(SMALL / seen.size, LARGEST_FEATURE)
    off_axis = ((seen.offset / focal) ** 2).sum(axis=1)
    return np.column_stack([np.ones(len(seen)), small, blur, off_axis])


class DepthAdapter(_Part):
    """The log of true over estimated depth, as a weighted sum of `depth_features`."""

    estimator: str = Field(description="The estimator whose outlines it was fitted on.")
    source: str = Field(description="`size`, or the depth model that it was fitted on.")
    weights: tuple[float, float, float, float]
    sd: float = Field(gt=0, le=2, description="What error remains from clip to clip.")


class Errors(_Part):
    """Mean absolute relative errors, and the share of depths whose 95 % interval holds the truth."""

    focal_length: float = Field(title="Error of the focal length")
    depth: float = Field(title="Error of the depth")
    depth_with_true_lens: float = Field(title="The same, were the lens known")
    coverage: float = Field(title="Depths inside their 95 % interval")


class Audit(_Part):
    """How the adapters do on episodes that they were not fitted on."""

    training: list[str]
    test: list[str]
    clips: int
    unusable_clips: int
    before: Errors
    after: Errors


class Calibration(_Part):
    """Either adapter may be left out."""

    schema_version: Literal[1] = 1
    lens: LensAdapter | None = None
    depth: DepthAdapter | None = None
    audit: Audit | None = None

    def lens_for(self, found: Lens) -> Lens:
        """The lens that edges gave, adapted if there is an adapter."""
        return self.lens(found) if self.lens else found


def depth_source(settings: Settings) -> str:
    """What fixes the scale under these settings, as a depth adapter names it."""
    return BY_SIZE if settings.object_size else settings.models.get("depth", BY_SIZE)


def calibration_of(settings: Settings) -> Calibration:
    """The calibration that the settings name; an empty one if none, or under the ablation."""
    if ROLE not in settings.models or "enhancement" in settings.without:
        return Calibration()
    path = Path(settings.models[ROLE])
    calibration = read_document(path, Calibration)
    depth, wanted = calibration.depth, (settings.estimator, depth_source(settings))
    if depth and (depth.estimator, depth.source) != wanted:
        raise PivotError(
            f"{path} was fitted for the estimator '{depth.estimator}' with depth from '{depth.source}', "
            f"not for '{wanted[0]}' with depth from '{wanted[1]}'; run pivot calibrate again"
        )
    return calibration
