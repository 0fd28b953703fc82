id: passive.gravity-acts
title: A body that goes straight down speeds up, and one that goes straight up slows
basis: Gravity changes the speed of a body in the air all the time. Only at high speed can drag balance it.
table: paths
group: [object, stretch]
use: [stretch, no-swing]
where: {if: "height >= 0.7 [size] and height > 3 * breadth and sweeps < 1.1", else: nothing was seen to move straight up or down}
joins:
  others: {table: stretches, by: [object], take: {roams: max(sideways)}}
fields:
  sideways: {table: others, column: breadth, unit: size}
  height: {table: whole, unit: size}
  breadth: {table: whole, unit: size}
  sweeps: {table: whole}
  down_shown: {table: scene, default: 0}
  down_x: {table: scene, default: 0}
  down_y: {table: scene, default: 1}
define:
  depth: (x * down_x + y * down_y) / scale
  speed: mean(height) / span
  gain: trend(depth, t, where=tau >= 0) - trend(depth, t, where=tau <= 0)
applies:
  - {if: "speed < 10 [size/s] and span > 0.25 [s]", else: every rise and fall is too quick for gravity to show}
unless:
  - {id: rolling, if: mean(depth_travel) > mean(extent), because: it may be rolling toward the camera or away from it}
  - {id: from-above, if: "down_shown == 0 and roams > 1 [size]", because: "it also runs across the picture and never bounces, as on a table seen from above"}
  - {id: lifted, if: "span < 0.45 [s]", because: a hand that moves it can stay hidden behind it for so short a time}
  - {id: buoyant, because: "it is a balloon, is in a liquid, hangs on a thread, or rolls on a table seen from above"}
constraint: gain >= 0.4 * speed
tolerance: {absolute: 0.25 * speed, because: drag and a running start leave less to gain}
summary:
  supported: From {start} to {end} gravity changes the object's speed, as it should.
  violated: From {start} to {end} the object drifts up or down as if there were no gravity.
  uncertain: From {start} to {end} gravity changes the object's speed less than is usual.
witness: support
decisive: false
# Without a bounce to show which way is down, the picture may be of a table seen from above.
convicts: filmed and trusted and down_shown == 1
examples:
  - name: a slow fall
    expect: supported
    data: &stretch
      {stretch: 0, stretches.stretch: [0], diameter: [20], gap: [10], extent: [5], height: [5], breadth: [0], sweeps: [1],
       t: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1], x_sd: 0.3, y_sd: 0.3,
       x: 0, y: [0, 0.8, 3.2, 7.2, 12.8, 20, 28.8, 39.2, 51.2, 64.8, 80, 96.8]}
  - name: a fall at one speed
    expect: violated
    data:
      {<<: *stretch, x: 0, y: [0, 9, 18, 27, 36, 45, 54, 63, 72, 81, 90, 99]}
  - name: a rise at one speed
    expect: violated
    data:
      {<<: *stretch, x: 0, y: [0, -9, -18, -27, -36, -45, -54, -63, -72, -81, -90, -99]}
