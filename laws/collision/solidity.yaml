id: collision.solidity
title: Bodies do not pass through each other
basis: Two solid balls on one surface cannot overlap; if they meet, at least one changes its velocity.
table: collisions
group: [object, other]
use: [pair]
where: {if: "airborne == 0 and min(roundness_a, roundness_b) >= 0.75 and approach > 1 [size/s]", else: no two balls were seen to meet on the ground}
fields:
  gap: {unit: size}
  ratio: {column: size_ratio}
  dx: {unit: px}
  dy: {unit: px}
constants:
  outline: 0 ± 0.05 size     # How far off a tracked outline's edge may be.
define:
  overlap: outline - gap
  # How far from each other their centres would pass if neither swerved.
  aim: abs(dx * y_in - dy * x_in) / approach / d
unless:
  - {id: end-on, if: knocked, because: "they do knock each other, so the camera may be looking along them"}
  - {id: behind, if: abs(log(ratio)) > 0.08 or exact(aim) > 0.3, because: "they differ in apparent size or level, so one may pass behind the other"}
constraint: overlap <= 0
tolerance: {absolute: 0.4 size, because: balls that touch overlap in the picture when the camera looks along them}
summary:
  supported: At {time} two balls meet without passing into each other.
  violated: At {time} two balls pass into each other, by {overlap / 1 [size]:%} of their width.
  uncertain: It is unclear whether the balls that meet at {time} pass into each other.
witness: solidity
decisive: false
convicts: both_trusted
examples:
  - expect: supported
    data: &meeting
      {object: 0, other: 1, t: [1], d: 30, gap: [0], ratio: 1, dx: 30, dy: 0, a_vx_in: 300, a_vy_in: 0, b_vx_in: 0, b_vy_in: 0,
       a_vx_out: 300, a_vy_out: 0, b_vx_out: 0, b_vy_out: 0}
  - {expect: violated, data: {<<: *meeting, gap: [-0.95]}}
  - {name: one is further away, expect: uncertain, data: {<<: *meeting, gap: [-0.95], ratio: 0.8}}
