id: object.steady-size
title: A ball seen twice in one place is the same size
basis: >-
  To look larger a ball must come nearer by many diameters, and so it moves across the picture too, unless it travels
  straight along the line of sight. It may do that one way, but seldom there and back.
table: resizings
group: [object]
where: {if: roundness >= 0.7 and quality >= 0.6, else: no ball is seen whole and sharp}
use: [trusted]
fields:
  t_start: {unit: s}
  t_end: {unit: s}
  ratio: {}
  travel: {unit: size}
  regained: {}
  roamed: {unit: size}
  gap: {column: pusher_gap, unit: size, optional: true}
  roundness: {table: objects}
constants:
  nearing: 0.2 1/size     # A ball that rolls toward a camera five diameters above it grows so fast as it crosses the picture.
define:
  swelling: abs(log(ratio)) - nearing * travel
  event: '"swells" if exact(ratio) > 1 else "shrinks"'
applies:
  - {if: "roamed >= 1 [size]", else: "no ball moves by its own width, and one that stays put may be a balloon"}
unless:
  - {id: carried, if: "gap < 0.2 [size]", scores: true, because: a hand may have carried it toward the camera or away}
  - {id: head-on, if: regained < 1.2, scores: true, because: it may be moving straight toward the camera or away}
  - {id: soft, because: "it is soft, or is being blown up or let down"}
constraint: swelling <= 0
support: 0.9
tolerance: {absolute: 0.12, because: "blur, shade and a little motion in depth change a clear outline this much"}
quantities: {ratio: ratio}
summary:
  supported: Wherever the ball is seen again, it has the same size.
  violated: Between {t_start} and {t_end} the ball {event} to {ratio:%} of its size, though it ends only {travel} from where it was.
  uncertain: The ball's size is too unsteady to tell.
witness: size
weight: 0.5
decisive: false
convicts: trusted
examples:
  - expect: supported
    data: &ball
      {object: 0, t_start: [1], t_end: [2], ratio: [1.03 ± 0.02], travel: 0.5, regained: 1.02, roamed: 6, gap: 10, roundness: [0.95]}
  - expect: violated
    data: {<<: *ball, ratio: [0.55 ± 0.02], regained: 1.8}
  - name: it rolls toward the camera
    expect: uncertain
    data: {<<: *ball, ratio: [1.8 ± 0.04]}
  - name: a balloon on a stand
    expect: not_applicable
    data: {<<: *ball, ratio: [0.55 ± 0.02], roamed: 0.3}
