id: flight.gravity-against-size
title: A fall is as quick as the object's size demands
basis: >-
  An object that falls with an acceleration of a, counted in its own diameters, is g / a across. Balls that are
  dropped, thrown and bounced are seldom much larger than a basketball, and other things than a suitcase.
table: flights
group: [object]
use: [trusted, true-speed]
where: {if: samples >= 6 and a > 0 and (arcs or drops), else: nothing was seen clearly in free flight}
fields:
  a: {column: acceleration, unit: size/s^2}
  rise: {column: rise_seen, unit: size, default: 0}
  fall: {column: fall_seen, unit: size}
  extent: {unit: size, default: 0}
  samples: {}
  touched: {default: 0}
  rebounded: {default: 0}
  rebounds: {default: 0}
  roundness: {table: objects, default: 1}
  d: {table: objects, column: size, unit: px}
constants:
  g: 9.81 ± 0.02 m/s^2
define:
  # A straight, slanting run may be a roll on a slope or across a table.
  drops: fall >= 1 [size] and fall > 0.9 * extent and (touched < 0.5 or rebounds == 1)
  arcs: min(rise, fall) >= 0.3 [size] and (touched < 0.5 or rebounded + rebounds == 2) or rebounded == 1 and rise >= 1 [size]
  implied: g / max(a) * 1 [size]
  largest: 0.3 [m] if mean(roundness) >= 0.6 else 0.6 [m]
  slowness: sqrt(implied / largest)
applies:
  - {if: count(d) > 0, else: the object's apparent size is unknown}
  - {if: followed, else: no main object was followed well enough through a fall}
unless:
  - {id: slow-motion, if: not true_speed, scores: true, because: the clip may be in slow motion}
  - {id: buoyant, because: "it is a balloon, or sinks in a liquid, or rolls down a slope"}
  - {id: large, because: the object really is that large}
constraint: slowness <= 1
tolerance: {absolute: 0.3, because: blur overstates a diameter and drag slows a fall}
quantities: {implied_size: {value: implied, unit: m}}
summary:
  supported: &sized The object falls as a real one {implied_size} across would.
  tolerated: *sized
  violated: From {start} the object falls too slowly, as only one {implied_size} across would.
  uncertain: The object falls as one {implied_size} across would, which is at the limit of what is usual.
witness: slowness
credit: 1
decisive: false
convicts: any(rebounded == 1)
explained_by: [retiming]
examples:
  - expect: supported
    data: &fall {a: [230 ± 4], fall: 6, samples: 12, d: [20], real_time: [1], t_start: 0}
  - {expect: violated, data: {<<: *fall, a: [5.6 ± 0.1]}}
  - {name: heard live, expect: violated, data: {<<: *fall, a: [5.6 ± 0.1], real_time: [0], heard_live: [0.9]}}
  - {name: perhaps slow motion, expect: uncertain, data: {<<: *fall, a: [5.6 ± 0.1], real_time: [0]}}
