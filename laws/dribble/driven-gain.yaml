id: dribble.driven-gain
title: A dribbled ball gains energy only from a hand or foot
basis: >-
  Between pushes a ball can only lose energy. If it meets the floor faster than it did the time before, someone
  touched it in between.
table: contacts
group: [object]
order: t
where: kind == "bounce" and samples >= 4 and miss < 0.3 [size]
when: next(v) > 1.1 * v + 3 * sd(next(v) - v) and abs(next(level) - level) < 1 [size] and next(t) - t < 2 [s]
fields:
  kind: {unit: text}
  t: {unit: s}
  y: {unit: px}
  v: {column: whole_speed_in, unit: size/s}
  samples: {default: 10}
  miss: {unit: size, default: 0}
  d: {table: objects, column: size, unit: px}
  pusher_gap: {table: tracks, unit: size}
  track_quality: {table: tracks, column: quality, default: 1}
joins:
  tracks:
    by: [object]
    between: [t, next(t)]
    take: {gap: min(pusher_gap), worst_quality: min(track_quality)}
define:
  level: y / d * 1 [size]
unless:
  - {id: unseen, if: worst_quality < 0.5, because: the ball was not seen clearly all the way}
constraint: gap <= 0
tolerance: {absolute: 1.5 size, because: a fast hand blurs and is found a little short}
summary:
  supported: Whenever the object gains speed, a hand or foot is near it.
  violated: The object hits the floor at {v} at {time} and next at {next(v)}, with no hand or foot within {gap}.
  uncertain: It is unclear whether anything touched the object after {time}.
witness: energy
weight: 0.6
decisive: false
convicts: false
explained_by: [reversal, retiming]
examples:
  - expect: supported
    data: &dribble
      {kind: bounce, object: 0, t: [1, 2], y: 400, v: [40, 55], v_sd: 0.5, d: [30],
       tracks.object: 0, tracks.t: [1.2, 1.5, 1.8], pusher_gap: [3, 0, 3]}
  - expect: violated
    data: {<<: *dribble, pusher_gap: [8, 6, 8]}
  - name: hidden at the top
    expect: uncertain
    data: {<<: *dribble, pusher_gap: [8, 6, 8], track_quality: [1, 0.2, 1]}
