"""What happened on a stage: every body's pose and look, and every sound source, each millisecond."""

from dataclasses import dataclass, replace

import numpy as np

from pivot.record import Floats
from pivot_estimators.simulation.stage import Part, Stage, Voice

TICK = 0.001
"""Seconds between stored poses."""
NO_BODY = -1


@dataclass(frozen=True)
class Impact:
    """Two things meeting. `t` is the middle of the impulse, and `other` is NO_BODY for a fixed surface."""

    t: float
    body: int
    other: int
    speed: float


@dataclass(frozen=True)
class Knock:
    """An impact's sound as it leaves the source. Its amplitude goes as `speed`."""

    t: float
    speed: float
    voice: Voice


def rotation_of(turn: Floats) -> Floats:
    """Rotation matrices (..., 3, 3) from rotation vectors (..., 3)."""
    angle = np.linalg.norm(turn, axis=-1)[..., None, None]
    cross = np.cross(np.eye(3), turn[..., None, :])
    matrix: Floats = (
        np.eye(3) + np.sinc(angle / np.pi) * cross + np.sinc(angle / (2 * np.pi)) ** 2 / 2 * cross @ cross
    )
    return matrix


@dataclass
class Motion:
    """Arrays are indexed by tick, then body.

    `scale` stretches a body along its own axes, and 0 hides it. `fade` blends its colours to their
    opposites. `rolling` and `hiss` are noise envelopes, and `warp` bends the backdrop, in picture widths.
    """

    stage: Stage
    position: Floats
    rotation: Floats
    scale: Floats
    fade: Floats
    rolling: Floats
    hiss: Floats
    warp: Floats
    impacts: list[Impact]
    knocks: list[Knock]

    @property
    def t(self) -> Floats:
        """The time of each tick."""
        return np.arange(len(self.position), dtype=np.float64) * TICK

    def tick(self, t: Floats) -> np.ndarray:
        """The nearest ticks."""
        return np.clip(np.rint(t / TICK).astype(np.intp), 0, len(self.position) - 1)

    def placed(self, body: int, part: Part, t: Floats) -> tuple[Floats, Floats]:
        """A part's centres (n, 3) and axes (n, 3, 3) in the world at n times."""
        exact = np.clip(t / TICK, 0, len(self.position) - 1)
        before = np.minimum(exact.astype(np.intp), len(self.position) - 2)
        share = (exact - before)[:, None]
        origin = (1 - share) * self.position[before, body] + share * self.position[before + 1, body]
        nearest = self.tick(t)
        axes = self.rotation[nearest, body] * self.scale[nearest, body][:, None, :]
        centre = origin + axes @ np.array(part.at)
        return centre, axes @ rotation_of(np.array(part.turn)) if any(part.turn) else axes

    def centre(self, body: int, t: Floats) -> Floats:
        """A body's centres (n, 3) at n times."""
        return self.placed(body, self.stage.bodies[body].parts[0], t)[0]

    def retime(self, source: Floats, bodies: list[int] | None = None) -> None:
        """Show at each tick what happened at the time in `source`, which must not run backward."""
        t, ticks = self.t, self.tick(source)
        moved = list(range(len(self.stage.bodies))) if bodies is None else bodies
        for body in moved:
            for axis in range(3):
                self.position[:, body, axis] = np.interp(source, t, self.position[:, body, axis])
            self.rotation[:, body] = self.rotation[ticks, body]
        self.rolling = self.rolling[ticks] * np.gradient(source, TICK)
        shown = {
            impact.t: float(np.interp(impact.t, source, t, left=np.nan, right=np.nan))
            for impact in self.impacts
            if impact.body in moved
        }
        impacts = [replace(impact, t=shown.get(impact.t, impact.t)) for impact in self.impacts]
        knocks = [replace(knock, t=shown.get(knock.t, knock.t)) for knock in self.knocks]
        self.impacts = [impact for impact in impacts if np.isfinite(impact.t)]
        self.knocks = [knock for knock in knocks if np.isfinite(knock.t)]

    def add_twin(self, body: int) -> int:
        """Add a copy of a body that moves as it does, and return the copy's index."""
        self.stage = replace(self.stage, bodies=(*self.stage.bodies, self.stage.bodies[body]))
        for name in ("position", "rotation", "scale", "fade"):
            values = getattr(self, name)
            setattr(self, name, np.concatenate([values, values[:, [body]]], axis=1))
        return len(self.stage.bodies) - 1
