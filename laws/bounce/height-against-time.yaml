id: bounce.height-against-time
title: Height goes as the square of flight time
basis: A flight of duration T rises g T^2 / 8, so h / T^2 is the same for every flight of one ball.
table: flights
group: [object, run]
order: t_start
where: >-
  rebounded + rebounds == 2 and samples >= 6 and kinks == 0 and h >= 0.7 [size] and gap >= 0.5 [size]
  and default(abs(rise - fall) / h, 0) < 0.3
fields:
  h: {column: apex_height, unit: size}
  T: {column: duration, unit: s}
  t_start: {unit: s}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  scale: {default: 1}
  rebounded: {default: 1}
  rebounds: {default: 1}
  samples: {default: 10}
  acceleration_range: {default: 1}
  kinks: {default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  down_y: {table: scene, default: 1}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  pull: 8 * h / T^2
applies:
  - {if: count(pull) >= 2, else: fewer than two whole flights between bounces were seen}
unless:
  - id: pendulum
    if: abs(down_y) < 0.7 and trend(pull, t_start) < 0
    because: a pendulum that strikes a wall keeps its time as its swings shrink
  - {id: slow-motion-ramp, if: acceleration_range > 10, scores: true, because: the clip may ramp into or out of slow motion}
  - {id: steep-view, because: "the camera looks steeply down, or through a very wide lens"}
constraint: abs(log(next(pull) / pull)) <= 0
tolerance:
  absolute: 0.2 + abs(log(next(scale) / scale))
  because: drag, spin and the angle of view change the ratio, as does a change of distance
quantities: {acceleration: median(pull)}
summary:
  supported: The heights and times of {count(pull)} flights agree with one gravity, {acceleration}.
  violated: The flight at {time} rises {h} in {T}, and the next {next(h)} in {next(T)}; no one gravity gives both.
  uncertain: The heights and times near {time} are too uncertain to compare.
witness: flight
convicts: roundness >= 0.7 and quality >= 0.7
explained_by: [retiming]
examples:
  - {expect: supported, data: {t_start: [0, 1], h: [8, 4.5], h_sd: 0.05, T: [0.8, 0.6], T_sd: 0.003}}
  - {expect: violated, data: {t_start: [0, 1], h: [8, 7], h_sd: 0.05, T: [0.8, 0.6], T_sd: 0.003}}
  - {expect: uncertain, data: {t_start: [0, 1], h: [8, 5.5], h_sd: 0.8, T: [0.8, 0.6], T_sd: 0.03}}
