id: dribble.driven-gain
title: A dribbled ball gains energy only from a hand or foot
basis: >-
  Between pushes a ball can only lose energy. The speed at which it next meets the floor is at most the speed at
  which it left, unless someone touched it on the way.
table: contacts
group: [object]
order: t
where: kind == "bounce" and samples >= 5
when: next(segment_before) == segment_after
fields:
  kind: {unit: text}
  t: {unit: s}
  y: {unit: px}
  v_in: {column: speed_in, unit: size/s}
  v_out: {column: speed_out, unit: size/s}
  samples: {default: 10}
  segment_before: {}
  segment_after: {}
  gap: {table: flight, column: pusher_gap, unit: size, default: 10}
  rise: {table: flight, unit: size}
  fall: {table: flight, unit: size}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
joins:
  flight: {table: flights, by: {segment_after: segment}}
unless:
  - {id: pushed, if: "gap < 0.5 [size]", because: a hand or foot was near enough to push it}
constraint: next(v_in) <= v_out * sqrt(max(1, fall / rise))
tolerance: {relative: 0.2, because: perspective and blur change the speeds seen at the two ends of a flight}
summary:
  supported: The object comes down no faster than it went up.
  violated: The object leaves the floor at {v_out} at {time} and returns at {next(v_in)}, though nothing touched it.
  uncertain: The speeds at the ends of the flight from {time} are too uncertain to compare.
witness: energy
weight: 0.8
decisive: false
convicts: roundness >= 0.7 and quality >= 0.7 and gap >= 1.5 [size] and rise >= 1 [size]
explained_by: [retiming]
examples:
  - expect: supported
    data: &flight
      {kind: bounce, t: [1, 2], y: 400, v_in: [50, 38], v_in_sd: 0.5, v_out: [40, 30], v_out_sd: 0.5,
       segment_before: [0, 1], segment_after: [1, 2], flights.segment: [1], rise: [5], fall: [5]}
  - expect: violated
    data: {<<: *flight, v_in: [50, 60]}
  - name: a hand at the top
    expect: uncertain
    data: {<<: *flight, v_in: [50, 60], gap: [0]}
