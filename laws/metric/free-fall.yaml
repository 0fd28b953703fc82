id: metric.free-fall
title: Free fall is 9.81 m/s²
basis: >-
  A dense body in free flight near the Earth accelerates at g. A camera sees the part of that which lies across
  its line of sight: never more than g, and less only as far as it looks up or down.
table: falls
fields:
  object: {}
  a: {column: acceleration, unit: m/s^2}
  seen_share: {column: foreshortening, default: 1}
  v_middle: {column: middle_speed, unit: m/s, default: 0}
  v_top: {column: top_speed, unit: m/s, default: 0}
  D: {column: diameter, unit: m}
  samples: {table: flights}
  rise: {table: flights, column: rise_seen, unit: size, default: 0}
  fall: {table: flights, column: fall_seen, unit: size}
  rebounds: {table: flights, default: 0}
  gap: {table: flights, column: pusher_gap, unit: size, default: 10}
  roundness: {table: objects, default: 1}
  real_time: {table: scene, default: 0}
  given: {table: scene, column: object_size, unit: m, optional: true}
constants:
  g: 9.81 ± 0.02 m/s^2
define:
  seen: median(a)
  gravity: median(a / seen_share)
  # A foam ball's drag is its speed squared over 60 diameters. It cancels between a rise and a fall.
  drag: exact(median(v_middle * v_top / (60 * D)))
# Only the main object's size is known.
where: object == 0 and samples >= 6 and fall > 1.5 [size] and gap > 0.5 [size]
applies:
  - {if: count(a) >= 1, else: no free fall of the main object was measured in metres}
  - {if: min(roundness) > 0.7, else: "the object is not round, so its outline does not give its distance"}
unless:
  - id: slow-motion
    if: gravity < g and max(real_time) < 0.5
    because: the clip may be in slow motion
    scores: true
  - id: hidden-support
    if: gravity < g and max(rebounds) < 0.5 and max(rise) < 3 [size]
    because: with no rebound or high arc, the object may be on a slope, a thread or a spring
  - id: floats
    # A balloon, light enough for the air to bear half its weight, never gets this fast.
    if: gravity < g and median(D) > 0.1 [m] and max(v_top^2 / (a * D)) < 12
    because: the object may be a balloon or a beach ball
  - {id: wrong-size, because: "the stated size is wrong, or belongs to another object than the one followed"}
constraint: seen <= g and gravity >= g
tolerance:
  - {relative: 0.25, absolute: drag, because: "an outline can miss a ball's shaded rim, and drag adds to a rise"}
  - {relative: 0.25, absolute: drag, because: "blur widens an outline, and drag slows a fall"}
quantities:
  g_measured: {value: gravity, unit: m/s^2}
  diameter: {value: median(D), unit: mm}
  flights: count(a)
summary:
  violated: At a diameter of {diameter}, the object falls at {g_measured} and not at 9.81 m/s².
  supported: At a diameter of {diameter}, the object falls at {g_measured}, as on Earth.
  uncertain: At a diameter of {diameter}, the object falls at {g_measured}, too loosely measured to tell.
witness: scale
convicts: max(real_time) > 0.5 and count(given) >= 1
decisive: false
explained_by: [retiming]
examples:
  - name: a ping-pong ball
    expect: supported
    data: {a: [9.3 ± 0.3, 9.5 ± 0.3], seen_share: 0.97 ± 0.01, D: 0.04, samples: 15, fall: 9, object: 0}
    quantities: {g_measured: 9.7 ± 0.1}
  - name: the same, seen from high above
    expect: supported
    data: {a: [5.5 ± 0.2], seen_share: 0.57 ± 0.03, D: 0.04, samples: 15, fall: 9, object: 0, real_time: 1}
  - name: said to be ten times as large
    expect: violated
    data: {a: [93 ± 3, 95 ± 3], D: 0.4, samples: 15, fall: 9, object: 0, real_time: 1, given: 0.4}
  - name: too slow at a known true speed
    expect: violated
    data: {a: [2.1 ± 0.1], D: 0.04, samples: 30, fall: 9, rebounds: 1, object: 0, real_time: 1, given: 0.04}
  - name: the same, perhaps in slow motion
    expect: uncertain
    data: {a: [2.1 ± 0.1], D: 0.04, samples: 30, fall: 9, rebounds: 1, object: 0}
  - name: a lone descent, perhaps down a slope
    expect: uncertain
    data: {a: [2.1 ± 0.1], D: 0.04, samples: 30, fall: 9, object: 0, real_time: 1, given: 0.04}
  - name: a balloon
    expect: uncertain
    data: {a: [1.5 ± 0.1], v_top: 1.2, D: 0.25, samples: 30, fall: 3, rebounds: 1, object: 0, real_time: 1}
  - name: too few frames
    expect: not_applicable
    data: {a: [30 ± 9], D: 0.04, samples: 4, fall: 9, object: 0}
