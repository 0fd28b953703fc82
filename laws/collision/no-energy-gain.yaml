id: collision.no-energy-gain
title: Bodies part no faster than they met
basis: A passive collision adds no kinetic energy, so the speed of one body relative to the other cannot grow.
table: collisions
group: [object, other]
use: [one-impact]
where:
  if: knocked and max(approach, separation) > 1 [size/s] and airborne == 0
  else: no two objects on the ground were seen to knock each other
define:
  separation: hypot(x_out, y_out)
  # A slanting view shortens what runs up the picture, by up to four times. This is how much that can flatter the ratio.
  slant: exact(max(1, separation / approach * hypot(x_in, 4 * y_in) / hypot(x_out, 4 * y_out)))
unless:
  - {id: spring, because: a spring or a magnet is released between them}
constraint: separation <= approach
tolerance:
  relative: 1.07 * slant - 1
  because: spin can turn into speed, and a slanting view shortens what runs up the picture
quantities: {restitution: separation / approach}
summary:
  supported: At {time} two objects collide, and part at {restitution:%} of the speed at which they met.
  violated: At {time} two objects fly apart {restitution} times as fast as they met, with energy from nowhere.
  uncertain: It is unclear whether the objects that collide at {time} part faster than they met.
witness: collision energy
decisive: both_trusted and 0.3 < exact(separation / approach) < 1.1
convicts: both_trusted
explained_by: [reversal]
examples:
  - expect: supported
    data: &hit
      {object: 0, other: 1, t: [1], d: 30, gap: 10, a_vx_in: [300 ± 5], a_vy_in: 0, b_vx_in: [0 ± 5], b_vy_in: 0,
       a_vx_out: [20 ± 5], a_vy_out: 0, b_vx_out: [280 ± 5], b_vy_out: 0}
  - {expect: violated, data: {<<: *hit, b_vx_out: [600 ± 5]}}
  - name: it came from far off, and is knocked sideways
    expect: supported
    data: {<<: *hit, a_vx_in: [50 ± 5], a_vy_in: 100, a_vx_out: [-150 ± 5], b_vx_out: [100 ± 5]}
  - {expect: uncertain, data: {<<: *hit, b_vx_out: [420 ± 60]}}
