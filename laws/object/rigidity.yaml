id: object.rigidity
title: A ball's apparent size changes only with its distance
basis: >-
  Apparent size is inverse to distance, and the distance of a free body changes smoothly. So one over the size
  follows a low curve through each stretch of free motion.
table: motion
group: [object, segment]
where: kind != "held" and roundness >= 0.8 and quality >= 0.75 and gap >= 1 [size] and body_gap >= 0.5 [size]
fields:
  t: {unit: s}
  d: {column: size, unit: px}
  kind: {table: segments, unit: text}
  gap: {table: segments, column: pusher_gap, unit: size, default: 10}
  body_gap: {table: segments, unit: size, default: 10}
  roundness: {table: objects}
  quality: {table: objects}
define:
  age: (t - mean(t)) / spread(t)
  distance: median(d) / d
  smooth: 1 + c0 + c1 * age + c2 * age^2
  misfit: rms(distance - smooth)
fit:
  equations: [distance == smooth]
  parameters: {c0: {}, c1: {}, c2: {}}
  spare: 12
unless:
  - {id: too-small, if: "median(d) < 16 [px]", because: it is too small for its outline to be trusted}
  - {id: soft, because: "it is soft, or is being blown up or let down"}
constraint: misfit <= 0
tolerance: {absolute: 0.12, because: "blur, shadows and the background behind it change a measured outline this much"}
quantities: {misfit: misfit}
summary:
  supported: From {start} to {end} the object keeps its size.
  violated: From {start} to {end} the object swells or shrinks, by {misfit:%} more than a change of distance explains.
  uncertain: From {start} to {end} the object's size is too unsteady to tell.
witness: appearance
weight: 0.4
decisive: false
convicts: false
examples:
  - expect: supported
    data: &ball
      {segment: 0, t: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], d: [40, 40, 41, 41, 42, 42, 43, 43, 44, 44, 45, 45, 46, 47, 47, 48],
       d_sd: 0.4, segments.segment: [0], kind: [glide], roundness: [0.95], quality: [0.9]}
  - expect: violated
    data: {<<: *ball, d: [40, 40, 40, 40, 40, 40, 40, 40, 70, 70, 70, 70, 70, 70, 70, 70]}
  - name: a tiny ball
    expect: uncertain
    data: {<<: *ball, d: [8, 8, 8, 8, 8, 8, 8, 8, 14, 14, 14, 14, 14, 14, 14, 14], d_sd: 0.1}
