id: object.rigidity
title: A ball's apparent size changes only with its distance
basis: >-
  Apparent size is inverse to distance. Along a straight run it therefore changes evenly with the position in the
  picture, and through a flight or a swing the distance changes evenly with time.
table: motion
group: [object, segment]
where:
  - {if: roundness >= 0.8 and quality >= 0.75, else: no ball is followed well}
  - {if: 'kind != "held" and default(gap, 1 [size]) >= 1 [size] and body_gap >= 0.5 [size]', else: no ball is seen clear of other things}
use: [trusted]
fields:
  t: {unit: s}
  s: {column: distance, unit: size, default: 0}
  d: {column: size, unit: px}
  kind: {table: segments, unit: text}
  gap: {table: segments, column: pusher_gap, unit: size, optional: true}
  body_gap: {table: segments, unit: size, default: 10}
  roundness: {table: objects}
define:
  age: (t - mean(t)) / spread(t)
  progress: exact(s / max(spread(s), 1 [size]))
  relative: d / exact(median(d))
  smooth: 1 + c0 + c1 * progress if kind == "glide" else 1 / (1 + c0 + c1 * age)
  misfit: rms(relative - smooth)
fit:
  equations: [relative == smooth]
  parameters: {c0: {}, c1: {}}
  spare: 12
unless:
  - {id: too-small, if: "median(d) < 16 [px]", because: it is too small for its outline to be trusted}
  - {id: soft, because: "it is soft, or is being blown up or let down"}
constraint: misfit <= 0
tolerance: {absolute: 0.1, because: "blur, shadows and the background behind it change a measured outline this much"}
quantities: {misfit: misfit}
summary:
  supported: From {start} to {end} the ball keeps its size.
  violated: Between {start} and {end} the ball swells or shrinks, {misfit:%} more than coming nearer or moving away explains.
  uncertain: From {start} to {end} the ball's size is too unsteady to tell.
witness: appearance
weight: 0.4
decisive: false
convicts: trusted
examples:
  - expect: supported
    data: &ball
      {segment: 0, t: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], d: [40, 40, 41, 41, 42, 42, 43, 43, 44, 44, 45, 45, 46, 47, 47, 48],
       d_sd: 0.4, segments.segment: [0], kind: [flight], roundness: [0.95], quality: [0.9]}
  - expect: violated
    data: {<<: *ball, d: [40, 40, 40, 40, 40, 40, 40, 40, 70, 70, 70, 70, 70, 70, 70, 70]}
  - name: a tiny ball
    expect: uncertain
    data: {<<: *ball, d: [8, 8, 8, 8, 8, 8, 8, 8, 14, 14, 14, 14, 14, 14, 14, 14], d_sd: 0.1}
