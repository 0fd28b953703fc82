"""Lawful motion that looks suspect, seen from many cameras at many frame rates, is never implausible."""

import numpy as np
import pytest
from motions import events_of

from pivot.engine import evaluate
from pivot.judge.verdict import decide
from pivot.judge.weights import shipped_weights
from pivot.law import load_laws

G, STEP, FOCAL = 9.81, 0.002, 900.0
CLOCK = np.arange(0, 5.2, STEP)


def bounces(rng, stairs=0.0, spin=0.0):
    """With drag, sideways losses and motion in depth."""
    drag, restitution = rng.choice([0, 0.02, 0.13]), rng.uniform(0.6, 0.92)
    place = np.array([-0.3, rng.uniform(0.3, 1.8), 0.0])
    velocity = rng.uniform([0, -1, -0.7], [1, 2, 1.2])
    places, floor = [], 0.0
    for _ in CLOCK:
        velocity = velocity + STEP * ([0, -G, 0] - drag * np.linalg.norm(velocity) * velocity)
        place = place + STEP * velocity
        if place[1] < floor:
            place[1], floor = floor, floor - stairs * (velocity[1] < -1)
            velocity *= [rng.uniform(0.6, 1), -restitution * rng.normal(1, 0.015), rng.uniform(0.6, 1)]
            if spin:  # Friction turns spin into speed along the floor, at the cost of the spin.
                velocity[::2] += spin * rng.normal(size=2)
                spin /= 2
        places.append(place)
    return [np.array(places)]


def down_stairs(rng):
    return bounces(rng, stairs=rng.uniform(0.05, 0.18))


def spinning(rng):
    return bounces(rng, spin=0.5)


def up_a_ramp(rng):
    """Rolls along the level, up a ramp and back."""
    speed, angle, t = rng.uniform(1, 2.5), rng.uniform(0.2, 0.9), CLOCK - rng.uniform(0.4, 1)
    pull = 5 / 7 * G * np.sin(angle)
    on_ramp = np.clip(t, 0, 2 * speed / pull)
    run = speed * on_ramp - pull * on_ramp**2 / 2
    return [along(rng, run * np.cos(angle) - speed * abs(t - on_ramp), -run * np.sin(angle))]


def along(rng, distance, drop):
    heading = rng.uniform(0, 2 * np.pi)
    return np.column_stack([distance * np.cos(heading), 0.5 - drop, distance * np.sin(heading)])


def down_a_ramp(rng):
    """Released on a slope, and rolling on along the level."""
    angle, length = rng.uniform(0.05, 0.6), rng.uniform(0.4, 1.5)
    pull, t = 5 / 7 * G * np.sin(angle), np.maximum(CLOCK - rng.uniform(0, 1), 0)
    on_ramp = np.minimum(t, np.sqrt(2 * length / pull))
    run = pull * on_ramp**2 / 2
    return [along(rng, run * np.cos(angle) + pull * on_ramp * (t - on_ramp) - 0.5, run * np.sin(angle))]


def off_a_table(rng):
    speed, edge = rng.uniform(0.2, 1), rng.uniform(0.5, 1.5)
    return [along(rng, speed * (CLOCK - edge), G * np.maximum(CLOCK - edge, 0) ** 2 / 2)]


def over_a_dip(rng):
    """Speeds up into a shallow hollow and slows out of it."""
    depth, start, distance = rng.uniform(0.02, 0.15), rng.uniform(0.2, 0.6), [-0.8]
    for _ in CLOCK[1:]:
        distance.append(
            distance[-1] + STEP * np.sqrt(start**2 + 1.4 * G * depth * np.exp(-20 * distance[-1] ** 2))
        )
    return [along(rng, np.array(distance), depth * np.exp(-20 * np.array(distance) ** 2))]


def pendulum(rng):
    """It also circles, and its plane turns."""
    length, wide = rng.uniform(0.2, 1.2), rng.uniform(0.1, 0.6)
    phase, decay = np.sqrt(G / length) * CLOCK, wide * np.exp(-rng.uniform(0, 0.1) * CLOCK)
    across = rng.uniform(0, 0.5)
    swing = length * decay * (np.cos(phase) + 1j * across * np.sin(phase))
    swing *= np.exp(1j * (rng.uniform(0, 3) + 3 / 8 * across * wide**2 * phase))
    return [np.column_stack([swing.real, 0.5 + length - np.sqrt(length**2 - abs(swing) ** 2), swing.imag])]


def with_a_jump_cut(rng):
    """Some of a take is cut out, on the same background."""
    (path,) = rng.choice([bounces, pendulum, down_a_ramp])(rng)
    cut, lost = (round(seconds / STEP) for seconds in rng.uniform((0.5, 0.1), (2, 1)))
    return [np.vstack([path[:cut], path[cut + lost :], np.full((lost, 3), np.nan)])]


def quick_spring(rng):
    """A hanging weight, whose cycle may last only a few frames."""
    phase = 2 * np.pi * CLOCK / rng.uniform(0.22, 0.6)
    return [along(rng, 0 * CLOCK, rng.uniform(0.03, 0.2) * np.cos(phase) * np.exp(-0.03 * CLOCK))]


def billiards(rng, diameter=0.067):
    """A rolling ball strikes another, and its spin carries it on."""
    arrival = rng.uniform(0.3, 1.5) * np.exp(1j * rng.uniform(0, 2 * np.pi))
    normal = arrival / abs(arrival) * np.exp(1j * rng.uniform(-1.1, 1.1))
    given = (arrival * normal.conjugate()).real * normal
    t = CLOCK - 1
    after = np.maximum(t, 0)
    skidded = after - 0.15 * (1 - np.exp(-after / 0.15))
    paths = (
        arrival * t - given * after + 2 / 7 * given * skidded,
        diameter * normal + given * (after - 2 / 7 * skidded),
    )
    return [np.column_stack([path.real, 0 * t + 0.3, path.imag]) for path in paths]


def between_cushions(rng):
    """Struck from rest by a cue that is not seen, it runs toward the camera, away, and back."""
    run = rng.uniform(2, 3.5) * (1 - np.exp(-0.4 * np.maximum(CLOCK - 0.5, 0))) / 0.4
    depth = abs((rng.uniform(0.3, 1) - run + 1.8) % 3.6 - 1.8)
    return [np.column_stack([0.01 * run, 0 * run + 0.1, depth - 0.5])]


def filmed(motion, seed, diameter=0.067):
    rng = np.random.default_rng(seed)
    bodies = motion(rng)
    rate, ratio = rng.choice([15, 24, 30, 60]), rng.choice([1, 1, 1.2, 1.25, 1.5])
    t = np.arange(0, rng.uniform(2, 5), 1 / rate)
    taken = np.floor(np.arange(len(t)) * ratio + 0.2) / ratio / rate
    camera = np.array([0, rng.uniform(0.6, 2), -rng.uniform(1.3, 4)])
    pitch = np.arctan2(camera[1] - 0.5, -camera[2])
    paths, sizes = [], []
    for body in bodies:
        x, y, z = body[np.round(taken / STEP).astype(int)].T - camera[:, None]
        depth = np.maximum(z * np.cos(pitch) - y * np.sin(pitch), 1e-3)
        right, down = FOCAL * x / depth, -FOCAL * (y * np.cos(pitch) + z * np.sin(pitch)) / depth
        paths.append((np.where((abs(right) < 640) & (abs(down) < 500), right, np.nan), down))
        sizes.append(FOCAL * diameter / depth * rng.normal(1, 0.03, len(t)))
    return events_of(t, *paths, noise=rng.choice([0.2, 0.5, 1.2]), seed=seed, size=np.concatenate(sizes))


@pytest.mark.parametrize(
    "motion",
    [
        *(bounces, spinning, down_stairs, down_a_ramp, up_a_ramp, off_a_table, over_a_dip),
        *(pendulum, quick_spring, billiards, between_cushions, with_a_jump_cut),
    ],
)
def test_lawful_motion_is_not_accused(motion):
    laws = load_laws([])
    findings = [evaluate(laws, filmed(motion, seed)).findings for seed in range(15)]
    assert sum(any(finding.status == "supported" for finding in found) for found in findings) >= 5
    weights = shipped_weights().of(laws)
    accused = [seed for seed, found in enumerate(findings) if decide(found, weights).verdict == "implausible"]
    assert not accused
    for seed, found in enumerate(findings):
        assert decide([f for f in found if not f.law.startswith("passive.")]).verdict != "implausible", seed
