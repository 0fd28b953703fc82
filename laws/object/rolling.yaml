id: object.rolling
title: A ball that runs to a stop turns as it goes
basis: >-
  Friction sets a skidding ball rolling before it has lost half of its speed, and a rolling ball turns its markings
  out of sight within one diameter. Only a ball that has just landed is judged, since a puck slides.
table: segments
group: [object]
use: [trusted, untouched]
where:
  if: 'before == "flight" and kind == "glide" and after == "rest" and ends_abruptly == 0 and roundness >= 0.9'
  else: no ball is seen to land and run to a stop
fields:
  kind: {unit: text}
  before: {unit: text}
  after: {unit: text}
  ends_abruptly: {}
  t_end: {unit: s}
  travel: {unit: size}
  unturned: {table: last, unit: size}
  redness: {table: last}
  yellowness: {table: last}
  roundness: {table: objects}
joins:
  last: {table: tracks, by: [object], nearest: t_end, within: 0.1 s}
constants:
  chance: 0 ± 0.1 size     # How far a ball rolls before its face is seen to differ.
define:
  slid: min(unturned, travel) + chance
unless:
  - {id: mirror, if: "hypot(redness, yellowness) < 25", because: it may be a shiny ball that mirrors the room}
  - {id: axis, because: its only marking runs round the axis on which it turns}
constraint: slid <= 0
tolerance: {absolute: 0.7 size, because: a broad marking looks much the same while the ball rolls this far}
quantities: {slid: slid}
summary:
  supported: The ball turns as it runs to a stop at {t_end}.
  violated: The ball slides its last {slid} to a stop at {t_end} without its markings turning.
  uncertain: It is unclear whether the ball turns as it stops at {t_end}.
witness: turning
weight: 0.5
decisive: false
convicts: trusted
examples:
  - expect: supported
    data: &run
      {object: 0, before: flight, kind: glide, after: rest, ends_abruptly: 0, t_end: [2], travel: 5, gap: 10, roundness: [0.95],
       tracks.object: 0, tracks.t: [2], unturned: 0.2, redness: 50, yellowness: 20}
  - expect: violated
    data: {<<: *run, unturned: 6}
  - name: a steel ball
    expect: uncertain
    data: {<<: *run, unturned: 6, redness: 0, yellowness: 2}
