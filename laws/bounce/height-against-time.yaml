id: bounce.height-against-time
title: Height goes as the square of flight time
basis: A flight of duration T rises g T^2 / 8, so h / T^2 is the same for every flight of one ball.
table: flights
group: [object, run]
order: t_start
where: >-
  rebounded + rebounds == 2 and samples >= 5 and h >= 0.6 [size]
  and misfit < (0.1 if gap >= 0.5 [size] else 0.025) * h and default(abs(rise - fall) / h, 0) < 0.3
fields:
  h: {column: apex_height, unit: size}
  T: {column: duration, unit: s}
  t_start: {unit: s}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  scale: {default: 1}
  rebounded: {default: 1}
  rebounds: {default: 1}
  samples: {default: 10}
  acceleration_range: {default: 1}
  kinks: {default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  misfit: {unit: size, default: 0}
  down_y: {table: scene, default: 1}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  pull: 8 * h / T^2
  # A kink may be a lost frame, which shortens the flight, or a mistimed one.
  doubt: 2 * min(kinks, 1) / samples
  bound: pull * (1 + doubt / 2)
  # Apparent size can be misjudged, so the weakest pull must be weaker both in pixels and in sizes.
  weakest_of_all: max(min(bound), min(bound / scale) * scale)
  # A pendulum that strikes a wall keeps its time as its swings shrink, so its pull may fade, but not grow.
  pendulum: abs(down_y) < 0.7 and exact(trend(pull, t_start)) < 0
  weakest: max(previous(bound), previous(bound / scale) * scale) if pendulum else weakest_of_all
  # Whatever its shape, a body that makes this many clean arcs with nothing near is bouncing.
  long_train: count(samples >= 10 and gap >= 3 [size]) >= 5 and quality >= 0.8
applies:
  - {if: count(pull) >= 2, else: fewer than two whole flights between bounces were seen}
unless:
  - id: slow-motion-ramp
    if: acceleration_range > 10 and not (pendulum and exact(max(pull / weakest)) < 3)
    scores: true
    because: the clip may ramp into or out of slow motion
  - {id: steep-view, because: "the camera looks steeply down, or through a very wide lens"}
constraint: pull <= weakest
tolerance:
  relative: 0.18 + 2 / samples + doubt
  because: drag, spin and the angle of view change the ratio by up to a fifth, and a frame lost near the apex leaves no trace
# The weakest row holds against itself, so half the rows would be no test.
support: 0.75
quantities: {acceleration: median(pull)}
summary:
  supported: The heights and times of {count(pull)} flights agree with one gravity, {acceleration}.
  violated: The flight at {time} rises {h} in {T}, which needs a gravity of {pull}; another allows at most {weakest}.
  uncertain: The heights and times near {time} are too uncertain to compare.
witness: flight
convicts: roundness >= 0.7 and quality >= 0.7 or long_train
explained_by: {retiming: true, reversal: "abs(down_y) < 0.7 and trend(pull, t_start) > 0"}
examples:
  - {expect: supported, data: {t_start: [0, 1], h: [8, 4.5], h_sd: 0.05, T: [0.8, 0.6], T_sd: 0.003}}
  - {expect: violated, data: {t_start: [0, 1], h: [8, 7], h_sd: 0.05, T: [0.8, 0.6], T_sd: 0.003}}
  - {expect: uncertain, data: {t_start: [0, 1], h: [8, 7], h_sd: 1.2, T: [0.8, 0.6], T_sd: 0.03}}
