id: object.lasting-appearance
title: A ball keeps its colour
basis: >-
  Shade dims all of a surface's colours alike, so its tint, the colour for each unit of brightness, stays as it was.
  Only sharp, opaque views are compared, because blur and fades mix in the background. A ball of two colours shows both
  as it turns, so the whole face must be seen to change.
table: tracks
group: [object]
order: t
where: {if: not missing(red) and rim >= 0.4 and kind == "body" and roundness >= 0.8, else: no ball is seen whole and sharp}
use: [trusted]
fields:
  t: {unit: s}
  red: {column: red_tint}
  blue: {column: blue_tint}
  mottling: {column: tint_spread, default: 0}
  lightness: {default: 50}
  rim: {default: 1}
  gap: {column: pusher_gap, unit: size, optional: true}
  kind: {table: objects, unit: text}
  roundness: {table: objects}
  texture: {table: objects, default: 0}
define:
  first_red: median(red, where=index() < 5)
  first_blue: median(blue, where=index() < 5)
  change: hypot(red - first_red, blue - first_blue)
  changed: exact(change) > max(0.5 * exact(max(change)), 0.15)
applies:
  - {if: count(t) >= 12, else: no ball is seen sharply for long enough}
unless:
  - {id: many-colours, if: texture > 0.15, because: it is patterned and may have turned}
  - id: two-colours
    if: default(first(mottling, where=changed), 0) > 0.5 * exact(max(change))
    scores: true
    because: it shows both colours at once as it changes, so it may have turned, or be lit or covered in part
  - id: unseen
    if: default(first(t - previous(t), where=changed), 0 [s]) > 0.3 [s]
    scores: true
    because: it may have turned while it was blurred or hidden
  - id: black
    if: median(lightness, where=index() < 5) < 20 and hypot(first_red, first_blue) < 0.25
    scores: true
    because: a black ball shows mostly the light that falls on it
  - id: brief
    if: any(changed) and (count(changed) < 6 or spread(t, where=changed) < 0.2 [s])
    because: a passing light or a blend of two frames lasts as long
  - {id: covered, if: "gap < 0.1 [size]", because: a hand may be covering it}
  - {id: lit, because: "it glows, or moves through coloured light"}
constraint: change <= 0
support: 0.9
tolerance: {absolute: 0.24, because: white balance and light reflected from nearby things shift a tint this far}
quantities: {change: change}
summary:
  supported: The ball keeps its colour.
  violated: By {time} the ball has changed colour, more than light and shade can explain.
  uncertain: The ball's colour is too unsteady to tell.
witness: appearance
weight: 0.5
decisive: false
convicts: trusted
examples:
  - expect: supported
    data: &red
      {object: 0, t: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1], red: 0.8, red_sd: 0.01, blue: -0.2, gap: 10, kind: [body],
       roundness: [0.95]}
  - name: it turns grey
    expect: violated
    data: &greying {<<: *red, red: [0.8, 0.8, 0.8, 0.8, 0.8, 0.5, 0.3, 0.1, 0, 0, 0, 0]}
  - name: its grey half turns into view
    expect: uncertain
    data: {<<: *greying, mottling: [0, 0, 0, 0, 0.1, 0.7, 0.7, 0.1, 0, 0, 0, 0]}
  - name: a beach ball
    expect: uncertain
    data: {<<: *greying, texture: [0.3]}
