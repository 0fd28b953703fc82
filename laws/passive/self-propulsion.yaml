id: passive.self-propulsion
title: A body that is not going downhill does not speed up by itself
basis: Friction and drag only slow a body, and gravity speeds it only on its way down.
table: paths
group: [object, stretch]
use: [stretch, even-ground, no-swing]
where: {if: "extent >= 0.7 [size] and drop < 0.03 * extent and sweeps < 1.1 and height < max(0.3 * extent, -1.2 * drop)", else: nothing was seen to move on the level or upward}
fields:
  drop: {table: whole, unit: size}
  height: {table: whole, unit: size}
  sweeps: {table: whole}
  recession: {table: whole}
define:
  # The outer samples are left out: they may hold a push that was too brief to be found.
  sooner: tau <= 0 and index() >= min(4, count(t) / 8)
  later: tau >= 0 and index() < count(t) - min(4, count(t) / 8)
  early: hypot(trend(x, t, where=sooner), trend(y, t, where=sooner)) / scale
  late: hypot(trend(x, t, where=later), trend(y, t, where=later)) / scale
unless:
  - {id: released, if: late > 2 * early and mean(height) < 0.1 * mean(extent), because: "it gathers speed as if let go on a long thread, or on a slope that the view hides"}
  - {id: receding, if: recession > 0.1 or depth_travel > 1.5 * extent, because: it may be rolling down a slope that leads away from the camera}
  - {id: driven, because: "a motor, a magnet, a thread or the wind acts on it, or the picture hides a slope"}
constraint: late <= early
tolerance:
  absolute: (0.1 + max(0, -mean(recession))) * mean(extent) / span
  because: floors are not quite level, and whatever nears the camera seems to speed up
summary:
  supported: From {start} to {end} the object does not speed up without a cause.
  violated: From {start} the object speeds up by itself, to {late / early} times its speed, though it is not going downhill.
  uncertain: It is unclear whether the object speeds up by itself from {start} to {end}.
witness: propulsion
decisive: false
convicts: filmed and trusted and long_enough
explained_by: [retiming, reversal]
examples:
  - name: a ball that slows
    expect: supported
    data: &stretch
      {stretch: 0, stretches.stretch: [0], diameter: [20], gap: [10], extent: [5], drop: [0], height: [0], sweeps: [1], recession: [0],
       t: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1], x_sd: 0.3, y_sd: 0.3,
       x: [0, 9.8, 19.2, 28.2, 36.8, 45, 52.8, 60.2, 67.2, 73.8, 80, 85.8], y: 0}
  - name: one that speeds up on the level
    expect: violated
    data:
      {<<: *stretch, x: [0, 6.3, 13.2, 20.7, 28.8, 37.5, 46.8, 56.7, 67.2, 78.3, 90, 102.3], y: 0}
  - name: one that starts gently from rest
    expect: uncertain
    data:
      {<<: *stretch, x: [0, 0.8, 3.2, 7.2, 12.8, 20, 28.8, 39.2, 51.2, 64.8, 80, 96.8], y: 0}
