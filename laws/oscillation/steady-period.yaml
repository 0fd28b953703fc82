id: oscillation.steady-period
title: A free swing keeps its period
basis: The period of a pendulum or a spring is set by its length or stiffness, and hardly depends on the swing's size.
table: swings
group: [object, train]
order: t_start
where: travel >= 0.3 [size]
fields:
  t_start: {unit: s}
  T: {column: duration, unit: s}
  travel: {unit: size}
  samples: {default: 10}
  sag: {default: 0}
  growth: {default: 1}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
  prominence: {table: objects, default: 1}
define:
  period: T + next(T)
applies:
  - {if: count(T) >= 3 and min(samples) >= 4, else: fewer than three swings were seen in enough frames}
  - {if: exact(spread(T) / mean(T)) < 0.6, else: the motion to and fro keeps no rhythm}
unless:
  - {id: pushed, if: "min(gap) < 1 [size]", because: a hand or foot was near enough to drive it}
  - {id: coupled, if: "min(body_gap) < 4 [size]", because: another moving object may pull on it}
  - {id: circling, if: spread(sag) > 0.08, because: "it goes out and back on different paths, so its plane may turn"}
  - id: end-on
    if: median(abs(log(growth))) > 0.06 and exact(max(travel)) < 2 [size]
    scores: true
    because: it swings toward and away from the camera, so the picture shows other turns than the true ones
  - {id: driven, because: "its pivot moves, or it is part of a double pendulum"}
constraint: period <= min(period)
tolerance:
  relative: 0.1 + 2 * max(sag)^2
  because: wide swings take longer, by up to twice the square of their sag, and a swing's ends are blunt
# The shortest row holds against itself, so half the rows would be no test.
support: 0.75
quantities: {period: median(period)}
summary:
  supported: The swings keep one period, {period}.
  violated: The cycle from {time} takes {T + next(T)}, though another takes only {min(T + next(T))}.
  uncertain: The periods are too uncertain to compare.
witness: swing
weight: 0.8
decisive: quality >= 0.6 and count(T) >= 4
# Coarsely filmed bounces can pass for swings, but they die away fast.
convicts: >-
  min(samples) >= 6 and exact(min(travel) / max(travel)) > 0.5
  and prominence >= 0.5 and roundness >= 0.7 and quality >= 0.7 and min(gap) >= 10 [size] and count(T) >= 5
explained_by: [retiming]
examples:
  - {expect: supported, data: {t_start: [0, 1, 2, 3], T: [1, 1.01, 0.99, 1], T_sd: 0.005, travel: 5}}
  - {expect: violated, data: {t_start: [0, 0.8, 1.7, 2.8], T: [0.8, 0.9, 1.1, 1.2], T_sd: 0.005, travel: 5}}
  - {expect: uncertain, data: {t_start: [0, 0.9, 1.9, 2.9], T: [0.9, 1, 1, 1.15], T_sd: 0.1, travel: 5}}
