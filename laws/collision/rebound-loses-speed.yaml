id: collision.rebound-loses-speed
title: A rolling body leaves a wall no faster than it arrived
basis: A wall, a cushion or an end stop does no work, so a body that it turns back cannot gain speed.
table: contacts
group: [object]
where: >-
  kind == "other" and before == "glide" and after == "glide" and turn > 50 [deg] and samples >= 6
  and miss < 0.3 [size] and v_in > 1 [size/s] and v_out > 0.2 * v_in and min(travel_in, travel_out) >= 1 [size]
fields:
  kind: {unit: text}
  before: {unit: text}
  after: {unit: text}
  turn: {unit: rad}
  samples: {}
  miss: {unit: size, default: 0}
  v_in: {column: whole_speed_in, unit: size/s}
  v_out: {column: whole_speed_out, unit: size/s}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  travel_in: {table: arrival, column: travel, unit: size, default: 10}
  travel_out: {table: departure, column: travel, unit: size, default: 10}
  bend_in: {table: arrival, column: bend, unit: size, default: 0}
  bend_out: {table: departure, column: bend, unit: size, default: 0}
joins:
  arrival: {table: segments, by: {segment_before: segment}}
  departure: {table: segments, by: {segment_after: segment}}
when: bend_in < 0.1 * travel_in and bend_out < 0.1 * travel_out
unless:
  - {id: struck, if: "min(gap, body_gap) < 1 [size]", because: a hand or another object was near enough to hit it}
  - {id: driven, because: "something too small or fast to track hits it, or the wall moves"}
constraint: v_out <= v_in
tolerance:
  relative: 0.25 + 3 * sin(turn)
  because: spin can turn into speed, and a slanting view shortens some directions up to four times more than others
quantities: {restitution: median(v_out / v_in)}
summary:
  supported: The object is turned back with {restitution} of its speed, and never gains any.
  violated: At {time} the object arrives at {v_in} and is turned back faster, at {v_out}.
  uncertain: The speeds into and out of the rebound at {time} are too close to tell.
witness: collision
weight: 0.7
decisive: exact(max(v_out / v_in)) < 1.1
convicts: false
explained_by: [reversal]
examples:
  - expect: supported
    data: &cushion {kind: other, before: glide, after: glide, turn: 3, samples: 20, v_in: [8 ± 0.2], v_out: [6 ± 0.2]}
  - expect: violated
    data: {<<: *cushion, v_out: [20 ± 0.2]}
  - expect: uncertain
    data: {<<: *cushion, v_out: [14 ± 3]}
