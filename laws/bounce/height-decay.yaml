id: bounce.height-decay
title: A bounce adds no energy
basis: >-
  A fixed surface returns at most the energy that it receives, so a ball leaves no faster and rises no higher than
  it came. Only a hand or a foot, as in dribbling, can add any.
table: contacts
group: [object]
use: [rebound, trusted, round, untouched, alone]
where: {if: rebounds, else: no bounce was seen clearly}
fields:
  whole_in: {column: whole_speed_in, unit: size/s}
  u_in: {table: arrival, column: sideways_speed, unit: size/s, default: 0}
  u_out: {table: departure, column: sideways_speed, unit: size/s, default: 0}
  scale_in: {table: arrival, column: scale, default: 1}
  scale_out: {table: departure, column: scale, default: 1}
  misfit: {table: departure, unit: size, default: 0}
define:
  gap: min(gap_at, gap_in, gap_out)
  # A receding floor inflates the rise above the contact, and a step down the height of the arc. A gain must show in both.
  from_heights: sqrt(min(h_out / h_in, climb / drop))
  returned: default(from_heights, v_out / whole_in)
  slack: 0.12 if missing(from_heights) else 0.03 + exact(max(0, u_in^2 - u_out^2) / v_in^2 / 2)
unless:
  - {id: receding, if: scale_out < 0.92 * scale_in and exact(returned) < 1.25, because: it moves away so fast that a step down can look like a level floor}
  - {id: rolling, if: "misfit > 0.07 * default(rose, 1 [size]) and not missing(from_heights)", because: "its way up and down is no arc, so it may be rolling away and back between cushions"}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does"}
constraint: returned <= 1
tolerance:
  absolute: slack + max(0, scale_out / scale_in - 1) / 2
  because: spin and sideways speed can turn into height, and a ball that comes nearer seems to rise further
quantities: {restitution: median(returned)}
summary:
  supported: No bounce adds energy. The liveliest, at {time}, returns {returned:%} of the speed.
  violated: At {time} the object bounces back with more energy than it had, at {returned:%} of its speed.
  uncertain: It is unclear whether the bounce at {time} adds energy.
witness: energy
decisive: any(by_heights)
convicts: trusted
explained_by: {reversal: "count(returned < 0.95) == 0"}
examples:
  - expect: supported
    data: &bounce
      {kind: bounce, t: [1], segment_before: 0, segment_after: 1, v_in: 40 ± 1, whole_in: 41 ± 1, v_out: 33 ± 1, gap_at: 10,
       flights.segment: [0, 1], flights.fall_seen: 3, flights.rise_seen: 3, flights.pusher_gap: 10}
  - {expect: violated, data: {<<: *bounce, v_out: 58 ± 1}}
  - {expect: uncertain, data: {<<: *bounce, v_out: 50 ± 6}}
  - {name: dribbled, expect: uncertain, data: {<<: *bounce, v_out: 58 ± 1, flights.pusher_gap: [0.2, 10]}}
  - {name: nobody looked for a hand, expect: uncertain, data: {<<: *bounce, v_out: 58 ± 1, gap_at: null}}
