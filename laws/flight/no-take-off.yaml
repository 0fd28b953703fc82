id: flight.no-take-off
title: A drifting body does not shoot upward by itself
basis: >-
  A body gains speed only by descending or by being pushed. One that has drifted slowly has no speed for a bounce
  or a ramp to turn upward.
table: speed_changes
group: [object]
where: before == "glide" and after != "swing" and descent < -50 [deg] and travel >= 3 [size] and v_out > v_in
fields:
  before: {unit: text}
  after: {unit: text}
  t_start: {unit: s}
  t_end: {unit: s}
  v_in: {column: speed_before, unit: size/s}
  v_out: {column: speed_after, unit: size/s}
  time_before: {unit: s}
  time_after: {unit: s}
  travel: {unit: size}
  descent: {unit: rad}
  turn: {unit: rad}
  growth: {column: growth_before, default: 1}
  pusher_gap: {unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  d: {table: objects, column: size, unit: px}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
  prominence: {table: objects, default: 1}
constants:
  focal_length: 2500 px
define:
  # Had it already had its later speed, along the line of sight of even this long a lens, it would have grown or
  # shrunk by this much.
  growth_needed: exact(v_out) * time_before * d / 1 [size] / focal_length
applies:
  - {if: "min(time_before / 2, time_after) >= 0.8 * (t_end - t_start)", else: the speed changes gradually}
unless:
  - {id: pushed, if: "min(pusher_gap, body_gap) < 2 [size]", because: a hand or another object was near enough to hit it}
  - id: depth
    if: abs(log(growth)) + 0.05 > growth_needed
    because: it may have been moving fast toward or away from the camera
  - {id: slow-motion-ramp, if: "turn < 45 [deg]", because: "it keeps its course, so the clip may ramp out of slow motion"}
  - {id: too-small, if: "d < 28 [px]", because: a cue or a thread would be too thin to see}
  - {id: unseen-force, because: "a thread, a gust or a jet lifts it, or it rolls downhill seen from above"}
constraint: v_out <= v_in
tolerance:
  relative: 2
  because: a slanting view shortens some directions up to three times more than others
summary:
  supported: At {start} the object turns upward with no more speed than it had.
  violated: At {start} the object, drifting at {v_in}, shoots up {travel} at {v_out} with nothing near it.
  uncertain: It is unclear whether the object gains speed as it turns upward at {start}.
witness: unexplained force
decisive: false
convicts: prominence >= 0.5 and roundness >= 0.8 and quality >= 0.75
explained_by: [reversal]
examples:
  - expect: violated
    data: &take-off
      {object: 0, before: glide, after: glide, t_start: [1], t_end: 1.1, v_in: 3 ± 0.3, v_out: 30 ± 1, time_before: 0.5,
       time_after: 0.4, travel: 12, descent: -1.5, turn: 1.5, d: 40}
  - name: a ramp turns it upward
    expect: supported
    data: {<<: *take-off, v_in: 15 ± 0.3}
  - name: it was rolling away from the camera
    expect: uncertain
    data: {<<: *take-off, growth: 0.75}
  - name: a foot is near
    expect: uncertain
    data: {<<: *take-off, pusher_gap: 0.5}
