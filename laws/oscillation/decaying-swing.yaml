id: oscillation.decaying-swing
title: A free swing does not grow
basis: Nothing feeds a free pendulum or spring, so no swing is longer than the one before it.
table: swings
group: [object, train]
order: t_start
when: max(travel, next(travel)) >= 0.4 * max(travel)
fields:
  t_start: {unit: s}
  t_end: {unit: s}
  T: {column: duration, unit: s}
  travel: {unit: size}
  samples: {default: 10}
  sag: {default: 0}
  growth: {default: 1}
  tilt: {unit: rad, default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
  prominence: {table: objects, default: 1}
define:
  regular: exact(spread(T) / mean(T)) < 0.5
applies:
  - {if: count(travel) >= 2 and min(samples) >= 4, else: fewer than two swings were seen in enough frames}
  - {if: regular, else: the motion to and fro keeps no rhythm}
unless:
  - {id: pushed, if: "min(gap) < 1 [size]", because: a hand or foot was near enough to drive it}
  - {id: coupled, if: "min(body_gap) < 4 [size]", because: another moving object may pass energy to it}
  - {id: circling, if: spread(sag) > 0.08, because: "it goes out and back on different paths, so its plane may turn"}
  - id: end-on
    if: median(abs(log(growth))) > 0.06 and exact(max(travel)) < 2 [size]
    scores: true
    because: it swings toward and away from the camera, so the picture shows other turns than the true ones
  - {id: driven, because: "someone pumps the swing, its pivot moves, or it is part of a double pendulum"}
constraint: next(travel) <= travel
tolerance:
  relative: 0.08
  absolute: 0.04 size
  because: a swing's plane turns slowly, and the camera's distance differs between its ends
quantities: {kept: median(next(travel) / travel)}
summary:
  supported: No swing is longer than the one before; each keeps {kept:%} of it.
  violated: The swing after {t_end} covers {next(travel)}, more than the {travel} before it.
  uncertain: The swings either side of {t_end}, {travel} and {next(travel)}, are too alike to tell.
witness: swing
weight: 0.8
decisive: quality >= 0.6 and exact(spread(T) / mean(T)) < 0.25
convicts: prominence >= 0.5 and roundness >= 0.7 and quality >= 0.7 and min(gap) >= 10 [size] and count(travel) >= 4 and min(samples) >= 6
explained_by: {reversal: "count(next(travel) < 0.97 * travel) == 0"}
examples:
  - {expect: supported, data: {t_start: [0, 1, 2], t_end: [1, 2, 3], T: 1, travel: [6, 5.8, 5.6], travel_sd: 0.03}}
  - {expect: violated, data: {t_start: [0, 1, 2], t_end: [1, 2, 3], T: 1, travel: [6, 4.5, 5.8], travel_sd: 0.03}}
  - {expect: uncertain, data: {t_start: [0, 1], t_end: [1, 2], T: 1, travel: [6, 6.4], travel_sd: 0.5}}
