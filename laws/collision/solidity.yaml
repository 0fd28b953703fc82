id: collision.solidity
title: Bodies do not pass through each other
basis: Two solid balls on one surface cannot overlap; if they meet, at least one changes its velocity.
table: collisions
group: [object, other]
where: airborne == 0 and min(roundness_a, roundness_b) >= 0.75 and approach > 1 [1/s] * d
fields:
  t: {unit: s}
  d: {column: size, unit: px}
  gap: {unit: size}
  ratio: {column: size_ratio}
  a_vx_in: {unit: px/s}
  a_vy_in: {unit: px/s}
  b_vx_in: {unit: px/s}
  b_vy_in: {unit: px/s}
  dx: {unit: px}
  dy: {unit: px}
  airborne: {default: 0}
  roundness_a: {table: objects, column: roundness, default: 1}
  roundness_b: {table: b, column: roundness, default: 1}
joins:
  b: {table: objects, by: {other: object}}
define:
  approach: hypot(a_vx_in - b_vx_in, a_vy_in - b_vy_in)
  # How far from each other their centres would pass if neither swerved.
  aim: abs(dx * (a_vy_in - b_vy_in) - dy * (a_vx_in - b_vx_in)) / approach / d
unless:
  - id: behind
    if: abs(log(ratio)) > 0.08 or exact(aim) > 0.3
    because: they differ in apparent size or level, so one may pass behind the other
constraint: -gap <= 0
tolerance: {absolute: 0.65 size, because: balls that touch overlap in the picture when the camera looks along them}
summary:
  supported: At {time} the two bodies meet without passing into each other.
  violated: At {time} two bodies of one size and on one line overlap by {-gap}.
  uncertain: At {time} the overlap of the two bodies is too uncertain to tell.
witness: collision
weight: 0.5
decisive: false
convicts: false
examples:
  - expect: supported
    data: &meeting
      {object: 0, other: 1, t: [1], d: 30, gap: [0 ± 0.05], ratio: 1, dx: 30, dy: 0, a_vx_in: 300, a_vy_in: 0, b_vx_in: 0, b_vy_in: 0}
  - expect: violated
    data: {<<: *meeting, gap: [-0.95 ± 0.05]}
  - name: one is further away
    expect: uncertain
    data: {<<: *meeting, gap: [-0.95 ± 0.05], ratio: 0.8}
