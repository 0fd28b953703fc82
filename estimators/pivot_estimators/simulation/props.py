"""Balls, hands and ramps for building scenes."""

import colorsys
import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from pivot_estimators.simulation.stage import Body, Colour, Part, Vector, Voice

WOOD: Colour = (0.55, 0.38, 0.22)
DARK: Colour = (0.12, 0.12, 0.14)
SKINS: tuple[Colour, ...] = ((0.92, 0.70, 0.58), (0.76, 0.54, 0.40), (0.48, 0.32, 0.22))
ALONG_X: Vector = (0.0, math.pi / 2, 0.0)
ALONG_Y: Vector = (math.pi / 2, 0.0, 0.0)
SLIDES = "".join(f'<joint type="slide" axis="{axis}"/>' for axis in ("1 0 0", "0 1 0", "0 0 1"))
# kg. So heavy that what a hand strikes does not disturb its scripted path.
HAND_MASS = 1000.0

# Diameter in metres, mass in kilograms, restitution on a hard floor, and voice.
BALLS = {
    "ping-pong": (0.040, 0.0027, 0.90, Voice(2400, 0.010)),
    "rubber": (0.060, 0.100, 0.86, Voice(700, 0.012)),
    "tennis": (0.067, 0.058, 0.78, Voice(450, 0.014)),
    "billiard": (0.057, 0.170, 0.0, Voice(3100, 0.006)),
    "play": (0.120, 0.120, 0.80, Voice(330, 0.020)),
    "basketball": (0.240, 0.620, 0.80, Voice(210, 0.030)),
}


def paint(rng: Generator) -> Colour:
    """A bright colour."""
    return colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.65, 0.95), rng.uniform(0.75, 1.0))


def ball(rng: Generator, *kinds: str, marked: bool | None = None) -> Body:
    """A ball of one of these kinds, resting on the floor at the origin. Half are marked unless told."""
    kind = kinds[rng.integers(len(kinds))]
    diameter, mass, restitution, voice = BALLS[kind]
    colour, spotted = paint(rng), rng.random() < 0.5
    marks = (colour[0] * 0.3, colour[1] * 0.3, colour[2] * 0.3)
    part = Part(
        "sphere", (diameter / 2,), colour, marks=marks if marked or (marked is None and spotted) else None
    )
    return Body(
        f"{kind} ball",
        (part,),
        (0.0, 0.0, diameter / 2),
        mass,
        restitution=restitution,
        voice=replace(voice, pitch=voice.pitch * rng.uniform(0.9, 1.1)),
    )


def hand(rng: Generator, at: Vector, *, solid: bool = True, span: float = 0.09) -> Body:
    """A flat hand, palm down, on a forearm that leads off to the left. Its driver sets its velocity."""
    skin = SKINS[rng.integers(len(SKINS))]
    palm = Part("box", (span, span / 2, span / 6), skin, seen=False, solid=solid)
    fingers = [
        Part("capsule", (span / 6, span * 0.8), skin, (0.0, y * span / 4, 0.0), ALONG_X, solid=False)
        for y in (-1, 1)
    ]
    arm = Part(
        "capsule", (span / 3, span * 8), skin, (-span * 8.6, 0.0, span), (0.0, -1.45, 0.0), solid=False
    )
    return Body("hand", (palm, *fingers, arm), at, HAND_MASS, joints=SLIDES, pusher=True)


def ramp(length: float, angle: float, width: float) -> Part:
    """A plank whose top face comes down from the left and meets the floor at the origin."""
    half = 0.012
    x, _, z = on_ramp(length / 2, angle, -half)
    return Part("box", (length / 2, width / 2, half), WOOD, (x, 0.0, z), (0.0, angle, 0.0))


def on_ramp(distance: float, angle: float, height: float) -> Vector:
    """The point this far up a ramp and this high off its face."""
    return (
        -distance * math.cos(angle) + height * math.sin(angle),
        0.0,
        distance * math.sin(angle) + height * math.cos(angle),
    )


def post(top: Vector, radius: float, colour: Colour = WOOD) -> Part:
    """A post from the floor up to a point. Nothing collides with it."""
    return Part("box", (radius, radius, top[2] / 2), colour, (top[0], top[1], top[2] / 2), solid=False)


def vector(values: np.ndarray) -> Vector:
    """Three numbers as plain floats."""
    return float(values[0]), float(values[1]), float(values[2])
