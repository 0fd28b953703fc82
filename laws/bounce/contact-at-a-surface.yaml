id: bounce.contact-at-a-surface
title: Bounces happen at one surface
basis: >-
  A ball turns upward only where something stops it. On a floor, level or receding, each bounce lies on the line
  through the bounces before and after it.
table: contacts
group: [object, run]
order: t
where: kind == "bounce" and samples >= 5
fields:
  kind: {unit: text}
  t: {unit: s}
  x: {unit: px}
  y: {unit: px}
  samples: {default: 10}
  d: {table: objects, column: size, unit: px}
  down_x: {table: scene, default: 0}
  down_y: {table: scene, default: 1}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  handled: {default: 0}
define:
  level: (x * down_x + y * down_y) / d * 1 [size]
  across: (x * down_y - y * down_x) / d * 1 [size]
  above: min(previous(level), next(level)) - level
  apart: max(abs(next(across) - across), abs(previous(across) - across))
applies:
  - {if: count(level) >= 3, else: fewer than three bounces in a row were seen}
unless:
  - {id: struck, if: "min(gap, body_gap) < 1 [size]", because: a hand or another object may have stopped it}
  - {id: batted, if: handled == 1, because: someone handles it and may have hit it up}
  - {id: obstacle, because: "it meets a box, a rim or a step"}
constraint: above <= 0
tolerance:
  absolute: 0.4 [size] + 0.3 * apart
  because: a ball squeezes as it lands, and ground that it travels over can be uneven
quantities: {above: above}
summary:
  supported: The {count(level)} bounces lie on one surface.
  violated: At {time} the object turns upward {above} above the surface that it hits before and after.
  uncertain: The level of the bounce at {time} is too uncertain to tell.
witness: surface
weight: 0.7
decisive: false
convicts: false
examples:
  - expect: supported
    data: &train {kind: bounce, t: [1, 2, 3], x: [100, 105, 110], y: [400, 398, 396], y_sd: 1, d: [20]}
  - expect: violated
    data: {<<: *train, y: [400, 360, 396]}
  - expect: uncertain
    data: {<<: *train, y: [400, 384, 396], y_sd: 8}
