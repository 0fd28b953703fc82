id: bounce.settling-takes-time
title: A hard body does not freeze on landing
basis: A body that lands fast on a hard surface rebounds, rolls or rocks before it lies still.
table: contacts
group: [object]
where: kind in ["bounce", "landing"] and before == "flight" and samples >= 5 and v_in >= 15 [size/s]
fields:
  kind: {unit: text}
  before: {unit: text}
  after: {unit: text}
  samples: {}
  v_in: {column: speed_in, unit: size/s}
  v_out: {column: whole_speed_out, unit: size/s}
  gap: {column: pusher_gap, unit: size, default: 10}
unless:
  - {id: caught, if: "gap < 0.7 [size]", because: a hand may have caught it}
  - {id: soft, because: "it lands on sand, cloth or water, or is soft itself"}
constraint: v_out >= 0.04 * v_in
quantities: {speed_kept: v_out / v_in}
summary:
  supported: The object keeps moving after it lands at {time}.
  violated: The object lands at {v_in} at {time} and is still at once, as only a soft landing allows.
  uncertain: The motion after the landing at {time} is too slight to measure.
witness: settling
weight: 0.3
decisive: false
convicts: false
examples:
  - expect: supported
    data: &landing {kind: landing, before: flight, after: glide, samples: 9, v_in: [60 ± 1], v_out: [15 ± 1]}
  - expect: violated
    data: {<<: *landing, v_out: [0.1 ± 0.1]}
  - expect: uncertain
    data: {<<: *landing, v_out: [2 ± 2]}
