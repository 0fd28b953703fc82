id: bounce.speed-loss
title: A bounce leaves no faster than it arrived
basis: A fixed surface does no work, so the speed after a bounce is at most the speed before.
table: contacts
group: [object, run]
where: kind == "bounce" and v_in >= 1 [size/s] and samples >= 5 and miss < 0.3 [size]
fields:
  kind: {unit: text}
  t: {unit: s}
  v_in: {column: speed_in, unit: size/s}
  v_out: {column: speed_out, unit: size/s}
  whole_in: {column: whole_speed_in, unit: size/s}
  samples: {}
  miss: {unit: size, default: 0}
  acceleration_range: {default: 1}
  before: {unit: text}
  after: {unit: text}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
  growth_in: {table: arrival, column: growth, default: 1}
  growth_out: {table: departure, column: growth, default: 1}
  rise: {table: departure, column: rise_seen, unit: size, default: 10}
  fall: {table: arrival, column: fall_seen, unit: size, default: 10}
  misfit: {table: departure, unit: size, default: 0}
joins:
  arrival: {table: flights, by: {segment_before: segment}}
  departure: {table: flights, by: {segment_after: segment}}
unless:
  - id: depth
    if: max(abs(log(growth_in)), abs(log(growth_out))) > 0.1
    because: it also moves toward or away from the camera, which a slanting view adds to its rise and fall
  - {id: pushed, if: "min(gap, body_gap) < 0.7 [size]", because: a hand or another object was near enough to hit it}
  - {id: tumbling, if: roundness < 0.6, because: a tumbling shape can turn spin into speed}
  - {id: slow-motion-ramp, if: acceleration_range > 10, scores: true, because: the clip may ramp into or out of slow motion}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does"}
constraint: v_out <= whole_in
tolerance: {relative: 0.15, because: spin and motion toward the camera can turn into upward speed}
quantities: {restitution: median(v_out / v_in)}
summary:
  supported: No bounce gains speed; each keeps about {restitution} of it.
  violated: At {time} the object hits at {whole_in} and leaves faster, at {v_out}.
  uncertain: The speeds into and out of the bounce at {time} are too close to tell.
witness: energy
credit: 0.5
decisive: any(before == "flight" and v_out > 0.2 * v_in)
# Motion in depth too slight to see can add half again to the speed after a short fall.
convicts: >-
  (fall >= 3 [size] or v_out > 1.6 * whole_in and fall >= 1 [size]) and misfit < 0.04 * rise
  and roundness >= 0.7 and quality >= 0.7 and before == "flight" and after == "flight"
  and gap >= 1.5 [size] and rise >= 1 [size]
explained_by: {reversal: "count(v_out < 0.9 * v_in) == 0", retiming: true}
examples:
  - expect: supported
    data: &bounce {kind: bounce, t: [1], before: flight, after: flight, samples: 12, v_in: [40 ± 1], whole_in: [41 ± 1], v_out: [32 ± 1]}
  - expect: violated
    data: {<<: *bounce, v_out: [58 ± 1]}
  - expect: uncertain
    data: {<<: *bounce, v_out: [50 ± 6]}
