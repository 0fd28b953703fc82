id: flight.one-gravity
title: All flights feel one gravity
basis: >-
  Every flight of one object has the same downward acceleration. Drag can add to it on the way up and take from
  it on the way down, so a rise gives an upper bound, a fall a lower bound, and a whole arc both.
table: flights
group: [object]
order: t_start
# A flight that is far from a parabola has no one acceleration, and may have been caught. A whole arc that is very
# near one, and taller than a hand's scoop, was free whatever lay beside it. So was a rougher one from bounce to
# bounce with nothing near.
where: >-
  rebounded + rebounds > 0 and height >= 0.4 [size] and (
  samples >= 7 and kinks == 0 and gap >= 0.3 [size] and misfit < 0.045 * height
  or samples >= 7 and whole and (gap >= 0.3 [size] or height >= 1.5 [size]) and misfit < 0.025 * height
  or samples >= 5 and whole and rebounded + rebounds == 2 and kinks == 0 and gap >= 3 [size]
  and roundness >= 0.7 and misfit < 0.08 * height)
when: bounds_below
fields:
  t_start: {unit: s}
  a: {column: acceleration, unit: size/s^2}
  scale: {default: 1}
  growth: {default: 1}
  rise: {column: rise_seen, unit: size}
  fall: {column: fall_seen, unit: size}
  rebounded: {}
  rebounds: {}
  samples: {}
  apex: {column: apex_height, unit: size, optional: true}
  acceleration_range: {default: 1}
  kinks: {default: 0}
  misfit: {unit: size, default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  down_y: {table: scene, default: 1}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  seen: max(rise, fall)
  height: default(apex, seen)
  bounds_below: fall >= 0.3 * seen
  bounds_above: rise >= 0.3 * seen
  whole: bounds_below and bounds_above
  # Apparent size can be misjudged, so the weakest pull must be weaker both in sizes and in pixels.
  weakest: max(min(a, where=bounds_above), min(a * scale, where=bounds_above) / scale)
  all_whole: whole and min(a, where=whole) <= min(a, where=bounds_above)
applies:
  - {if: count(a) >= 2, else: fewer than two flights start or end in a bounce}
unless:
  - id: depth
    if: max(abs(log(growth))) > 0.3
    because: it moves so far toward or away from the camera that perspective changes the acceleration
  - {id: slow-motion-ramp, if: acceleration_range > 10, scores: true, because: the clip may ramp into or out of slow motion}
  - id: rolling
    if: not all_whole and exact(a / weakest) > 4
    scores: true
    because: the weakest flight is only half an arc, and may be a roll away from the camera
  - id: pendulum
    if: abs(down_y) < 0.7 and trend(a, t_start) * spread(t_start) < -0.1 * mean(a)
    because: a pendulum that strikes a wall is pulled less as its swings shrink
  - {id: steep-view, because: "the camera looks steeply down, or through a very wide lens"}
constraint: a <= weakest
tolerance:
  relative: (0.22 if all_whole else 0.55) + 2 / samples
  because: >-
    spin, drag and the angle of view change a whole arc's acceleration by up to a fifth and half an arc's by more,
    and a frame lost near the apex leaves no trace
# The weakest row holds against itself, so half the rows would be no test.
support: 0.75
quantities: {acceleration: median(a), weakest: weakest, ratio: a / weakest}
summary:
  supported: The flights share one gravity, about {acceleration}.
  violated: At {time} the object is pulled down at {a}, but in another flight at only {weakest}.
  uncertain: The flights' accelerations, from {weakest} to {a}, are too uncertain to compare.
witness: flight
credit: 0.5
decisive: count(whole) >= 1
convicts: roundness >= 0.7 and quality >= 0.7
explained_by: {retiming: true, reversal: "abs(down_y) < 0.7 and trend(a, t_start) > 0"}
examples:
  - expect: supported
    data: &arcs {t_start: [0, 1, 2], a: [130, 128, 124], a_sd: 1, rise: 3, fall: 3, rebounded: 1, rebounds: 1, samples: 12}
  - expect: violated
    data: {<<: *arcs, a: [44, 64, 71]}
  - expect: uncertain
    data: {<<: *arcs, a: [44, 64, 71], a_sd: 12}
  - name: a fall slowed by the air
    expect: supported
    data: {<<: *arcs, a: [70, 128, 124], rise: [0, 3, 3]}
