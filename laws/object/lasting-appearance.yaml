id: object.lasting-appearance
title: A plain object keeps its colour
basis: Shade and blur dull a colour, but they do not turn it into its opposite.
table: tracks
group: [object]
where: quality >= 0.7 and kind == "body" and gap >= 0.5 [size]
fields:
  t: {unit: s}
  a: {column: redness}
  b: {column: yellowness}
  quality: {}
  gap: {column: pusher_gap, unit: size, default: 10}
  kind: {table: objects, unit: text}
  texture: {table: objects, default: 0}
define:
  early: index() < count(t) / 4
  late: index() >= 3 * count(t) / 4
  a0: median(a, where=early)
  b0: median(b, where=early)
  a1: median(a, where=late)
  b1: median(b, where=late)
  hue_change: abs(atan2(a0 * b1 - b0 * a1, a0 * a1 + b0 * b1))
applies:
  - {if: count(t) >= 16, else: no object is seen clearly for long enough}
  - {if: "min(hypot(a0, b0), hypot(a1, b1)) > 20", else: no object is strongly coloured}
unless:
  - {id: many-colours, if: mean(texture) > 0.15, because: it is patterned and may have turned}
  - {id: lit, because: "it glows, or moves through coloured light"}
constraint: hue_change <= 0
tolerance: {absolute: 50 deg, because: white balance and light reflected from nearby things shift a hue}
quantities: {hue_change: {value: hue_change, unit: deg}}
summary:
  supported: The object keeps its colour.
  violated: Between {start} and {end} the object's hue turns by {hue_change} of the colour circle.
  uncertain: The object's colour is too unsteady to tell.
witness: appearance
weight: 0.5
decisive: false
convicts: false
examples:
  - expect: supported
    data: &red {object: 0, t: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], a: 60, b: 40, quality: 0.9, kind: [body]}
  - expect: violated
    data: {<<: *red, a: [60, 60, 60, 60, 60, 60, 30, 0, -30, -60, -60, -60, -60, -60, -60, -60]}
  - name: a beach ball
    expect: uncertain
    data: {<<: *red, a: [60, 60, 60, 60, 60, 60, 30, 0, -30, -60, -60, -60, -60, -60, -60, -60], texture: [0.3]}
