id: object.lasting-shape
title: A ball stays round
basis: >-
  A ball's outline is a circle from every side. A disc that tilts or a ball that is half hidden grows narrower, but
  neither grows longer, and blur adds no more length than the ball moves in a frame.
table: tracks
group: [object]
order: t
where: {if: not missing(length) and kind == "body" and repeated == 0, else: no ball is seen whole and sharp}
when: {if: "step < 0.2 * width", else: no ball is seen moving slowly}
use: [trusted]
fields:
  t: {unit: s}
  x: {unit: px}
  y: {unit: px}
  length: {column: clear_length, unit: px}
  width: {column: clear_width, unit: px}
  gap: {column: pusher_gap, unit: size, optional: true}
  kind: {table: objects, unit: text}
  repeated: {table: picture, default: 0}
joins:
  picture: {table: frames, by: [frame]}
constants:
  outline: 0 ± 0.02     # Of its length: how far off a clear outline may be.
define:
  # From sample to sample, since slowed footage shows each picture several times, with all its blur.
  stride: hypot(next(x) - x, next(y) - y)
  step: exact(max(stride, previous(stride)))
  round: length < 1.13 * width
  diameter: median(length, where=round)
  lasting_length: min(previous(length), length, next(length)) - step
  stretch: lasting_length / max(width, diameter) + outline
applies:
  - if: count(round) >= 10 and exact(hypot(spread(x, where=round), spread(y, where=round))) >= 2 * diameter
    else: nothing is seen to stay round as it travels
unless:
  - {id: squeezed, if: "gap < 0.2 [size]", because: a hand or foot may be squeezing it}
  - {id: soft, because: "it is soft, or is an egg or a can that was first seen end on"}
constraint: stretch <= 1
support: 0.9
tolerance: {absolute: 0.2, because: "a wide lens, a shadow or a reflection draws an outline out this far"}
quantities: {stretch: stretch}
summary:
  supported: The ball stays round.
  violated: By {time} the ball has stretched out of shape, to {stretch} times as long as it is wide.
  uncertain: The ball's outline is too unsteady to tell.
witness: shape
weight: 0.5
decisive: false
convicts: trusted
examples:
  - expect: supported
    data: &ball
      {object: 0, t: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], y: 0, length: 41, width: 40, gap: 10,
       x: [0, 20, 40, 60, 80, 90, 95, 99, 102, 104, 106, 108, 110, 112, 114], kind: [body]}
  - expect: violated
    data: {<<: *ball, length: [41, 41, 41, 41, 41, 41, 41, 41, 41, 41, 55, 70, 70, 70, 70]}
  - name: a coin tips over
    expect: supported
    data: {<<: *ball, width: [40, 40, 40, 40, 40, 40, 40, 40, 40, 40, 30, 20, 15, 15, 15]}
