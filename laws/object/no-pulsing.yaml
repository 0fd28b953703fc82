id: object.no-pulsing
title: A ball does not shrink and regrow in an instant
basis: >-
  Distance changes a solid body's apparent size only slowly. Turning can hide some of its width and blur can add to
  its length, but neither makes it shorter than it was wide a moment before and after.
table: tracks
group: [object]
order: t
where: rim >= 0.65 and gap >= 1 [size] and kind == "body" and roundness >= 0.8
when: next(t, 4) - previous(t, 3) < 0.45 [s] and min(before, after) >= 24 [px]
fields:
  t: {unit: s}
  x: {unit: px}
  y: {unit: px}
  length: {unit: px}
  width: {unit: px}
  rim: {}
  gap: {column: pusher_gap, unit: size, default: 10}
  kind: {table: objects, unit: text}
  roundness: {table: objects}
  prominence: {table: objects, default: 1}
define:
  # Each size is seen in two frames, so that no single outline decides.
  before: min(previous(width, 2), previous(width, 3))
  during_it: max(length, next(length))
  after: min(next(width, 3), next(width, 4))
  pulse: min(before, after) / during_it
  detour: >-
    exact(hypot(x + next(x) - previous(x, 2) - next(x, 3), y + next(y) - previous(y, 2) - next(y, 3))) / 2
    / min(before, after)
unless:
  - {id: slipped, if: detour > 1.5, because: "its path swerves there, so it may bounce away from the camera, or the track may have slipped"}
  - id: hidden
    if: min(width / length, next(width / length)) < 0.55
    because: only a sliver shows, as when it passes behind something
  - {id: glows, because: "it is a light, a flame or a drawn graphic"}
constraint: pulse <= 1
tolerance: {absolute: 0.15, because: "shade, and the background behind it, change a measured outline this much"}
quantities: {pulse: pulse}
summary:
  supported: From {start} to {end} the object's size never flickers.
  violated: At {time} the object shrinks from {before} across to {during_it}, and at once grows back to {after}.
  uncertain: The object's outline at {time} is too unsteady to tell.
witness: appearance
weight: 0.8
decisive: false
convicts: prominence >= 0.5
examples:
  - expect: supported
    data: &ball
      {object: 0, kind: body, roundness: 1, rim: 1, t: [0, 0.04, 0.08, 0.12, 0.16, 0.2, 0.24, 0.28], y: 100,
       x: [0, 10, 20, 30, 40, 50, 60, 70], length: [60, 60, 58, 57, 57, 58, 60, 60], width: [58, 58, 56, 55, 55, 56, 58, 58]}
  - expect: violated
    data: &pulsing {<<: *ball, length: [60, 60, 45, 30, 32, 48, 60, 60], width: [58, 58, 43, 28, 30, 46, 58, 58]}
  - name: it passes behind a post
    expect: uncertain
    data: {<<: *pulsing, width: [58, 58, 43, 10, 12, 46, 58, 58]}
  - name: a tumbling disc
    expect: supported
    data: {<<: *ball, width: [58, 58, 43, 18, 20, 46, 58, 58]}
  - name: the track slips to something else
    expect: uncertain
    data: {<<: *pulsing, y: [100, 100, 100, 200, 200, 100, 100, 100]}
