id: collision.no-energy-gain
title: Bodies part no faster than they met
basis: A passive collision adds no kinetic energy, so the speed of one body relative to the other cannot grow.
table: collisions
group: [object, other]
where: change > 0.3 * approach and max(approach, separation) > 1 [size/s] and airborne == 0
fields:
  t: {unit: s}
  d: {column: size, unit: px}
  a_vx_in: {unit: px/s}
  a_vy_in: {unit: px/s}
  a_vx_out: {unit: px/s}
  a_vy_out: {unit: px/s}
  b_vx_in: {unit: px/s}
  b_vy_in: {unit: px/s}
  b_vx_out: {unit: px/s}
  b_vy_out: {unit: px/s}
  airborne: {default: 0}
  miss: {unit: size, default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  roundness_a: {table: objects, column: roundness, default: 1}
  quality_a: {table: objects, column: quality, default: 1}
  roundness_b: {table: b, column: roundness, default: 1}
  quality_b: {table: b, column: quality, default: 1}
joins:
  b: {table: objects, by: {other: object}}
define:
  x_in: (a_vx_in - b_vx_in) / d * 1 [size]
  y_in: (a_vy_in - b_vy_in) / d * 1 [size]
  x_out: (a_vx_out - b_vx_out) / d * 1 [size]
  y_out: (a_vy_out - b_vy_out) / d * 1 [size]
  approach: hypot(x_in, y_in)
  separation: hypot(x_out, y_out)
  change: hypot(x_out - x_in, y_out - y_in)
  sidestep: exact(abs(x_in * y_out - y_in * x_out) / (approach * separation))
unless:
  - {id: pushed, if: "gap < 0.5 [size]", because: a hand or cue was near enough to push one of them}
  - {id: third-body, if: "body_gap < 0.5 [size]", because: a third object was near enough to take part}
  - {id: two-impacts, if: "miss > 0.5 [size]", because: "the paths do not meet at one point, so more than one impact took place"}
  - {id: spring, because: a spring or a magnet is released between them}
constraint: separation <= approach
tolerance:
  relative: 0.2 + hypot(1, 6 * sidestep) - 1
  because: spin can turn into speed, and a slanting view shortens some directions up to six times more than others
quantities: {restitution: separation / approach}
summary:
  supported: At {time} the bodies meet at {approach} and part at {separation}.
  violated: At {time} the bodies meet at {approach} but part at {separation}, with energy from nowhere.
  uncertain: At {time} the speeds of meeting and parting, {approach} and {separation}, are too close to tell.
witness: collision
decisive: min(quality_a, quality_b) >= 0.6 and exact(separation / approach) < 1.1
convicts: min(roundness_a, roundness_b) >= 0.7 and min(quality_a, quality_b) >= 0.7
explained_by: [reversal]
examples:
  - expect: supported
    data: &hit
      {object: 0, other: 1, t: [1], d: 30, a_vx_in: [300 ± 5], a_vy_in: 0, b_vx_in: [0 ± 5], b_vy_in: 0,
       a_vx_out: [20 ± 5], a_vy_out: 0, b_vx_out: [280 ± 5], b_vy_out: 0}
  - expect: violated
    data: {<<: *hit, b_vx_out: [600 ± 5]}
  - expect: uncertain
    data: {<<: *hit, b_vx_out: [420 ± 60]}
