id: collision.momentum
title: A collision pushes both bodies in opposite directions
basis: >-
  Momentum is conserved, so one body's change of velocity is the other's reversed, times a positive ratio of
  masses. A camera keeps such vectors in line.
table: collisions
group: [object, other, frame]
where: min(change_a, change_b) > 0.15 * approach and min(change_a, change_b) > 0.7 [1/s] * d and airborne == 0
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
  ax: a_vx_out - a_vx_in
  ay: a_vy_out - a_vy_in
  bx: b_vx_out - b_vx_in
  by: b_vy_out - b_vy_in
  change_a: hypot(ax, ay)
  change_b: hypot(bx, by)
  approach: hypot(a_vx_in - b_vx_in, a_vy_in - b_vy_in)
  opposition: -(ax * bx + ay * by) / (change_a * change_b)
  angle: acos(exact(opposition))
fit:
  equations: [ax == -m * bx, ay == -m * by]
  parameters:
    m: {start: mean(change_a / change_b), min: 0.01, max: 100}
unless:
  - {id: pushed, if: "gap < 0.5 [size]", because: a hand or cue was near enough to push one of them}
  - {id: third-body, if: "body_gap < 0.5 [size]", because: a third object was near enough to take part}
  - {id: two-impacts, if: "miss > 0.5 [size]", because: "the paths do not meet at one point, so a cushion may have been hit too"}
  - {id: cushion, because: one of them lies against a wall or cushion}
constraint: opposition >= 1
tolerance: {absolute: 0.18, because: spin and friction with the table can turn a push by 35 degrees}
quantities:
  mass_ratio: m
  angle: {value: angle, unit: deg}
summary:
  supported: In the collision at {time} the two bodies are pushed in opposite directions, as masses in the ratio {mass_ratio} would be.
  violated: In the collision at {time} the pushes on the two bodies are {angle} from opposite; no masses give that.
  uncertain: In the collision at {time} the pushes are {angle} from opposite, too near the measuring error to tell.
witness: collision
decisive: min(quality_a, quality_b) >= 0.6
convicts: min(roundness_a, roundness_b) >= 0.7 and min(quality_a, quality_b) >= 0.7 and angle > 100 [deg]
examples:
  - name: a glancing blow between equal balls
    expect: supported
    data: &blow
      {object: 0, other: 1, t: [1], d: 30, a_vx_in: [300 ± 5], a_vy_in: [0 ± 5], b_vx_in: [0 ± 5], b_vy_in: [0 ± 5],
       a_vx_out: [150 ± 5], a_vy_out: [150 ± 5], b_vx_out: [150 ± 5], b_vy_out: [-150 ± 5]}
    quantities: {mass_ratio: 1 ± 0.05}
  - name: both leave backward
    expect: violated
    data: {<<: *blow, a_vx_out: [-200 ± 5], a_vy_out: [0 ± 5], b_vx_out: [-150 ± 5], b_vy_out: [20 ± 5]}
  - expect: uncertain
    data: {<<: *blow, b_vx_out: [200 ± 60], b_vy_out: [-30 ± 60]}
