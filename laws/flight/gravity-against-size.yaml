id: flight.gravity-against-size
title: A fall is as quick as the object's size demands
basis: >-
  An object that falls with an acceleration of a, counted in its own diameters, is g / a across. Things that are
  dropped, thrown and bounced are seldom much larger than a basketball.
table: flights
group: [object]
where: samples >= 6 and fall >= 1 [size] and touched < 0.5 and a > 0
fields:
  a: {column: acceleration, unit: size/s^2}
  fall: {column: fall_seen, unit: size}
  samples: {}
  touched: {default: 0}
  rebounded: {default: 0}
  real_time: {table: scene, default: 0}
  d: {table: objects, column: size, unit: px}
constants:
  g: 9.81 ± 0.02 m/s^2
  largest: 0.35 ± 0.1 m
define:
  implied: g / max(a) * 1 [size]
applies:
  - {if: count(d) > 0, else: the object's apparent size is unknown}
unless:
  - {id: slow-motion, if: mean(real_time) == 0, scores: true, because: "the clip may be in slow motion (give --real-time if it is not)"}
  - {id: buoyant, because: "it is a balloon, or sinks in a liquid, or rolls down a slope"}
  - {id: large, because: the object really is that large}
constraint: implied <= largest
tolerance: {relative: 0.2, because: blur overstates a diameter and drag slows a fall}
quantities: {implied_size: {value: implied, unit: m}}
summary:
  supported: The object falls as one {implied_size} across would.
  violated: The object falls as slowly as one {implied_size} across would.
  uncertain: The object falls as one {implied_size} across would, which is at the limit of what is usual.
witness: slowness
weight: 0.9
credit: 1
decisive: false
convicts: any(rebounded == 1)
explained_by: [retiming]
examples:
  - expect: supported
    data: &fall {a: [230 ± 4], fall: 6, samples: 12, d: [20], real_time: [1]}
  - expect: violated
    data: {<<: *fall, a: [5.6 ± 0.1]}
  - name: perhaps slow motion
    expect: uncertain
    data: {<<: *fall, a: [5.6 ± 0.1], real_time: [0]}
