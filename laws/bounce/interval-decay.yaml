id: bounce.interval-decay
title: Flights between bounces get shorter
basis: A flight lasts in proportion to the speed that starts it, and each bounce loses speed.
table: flights
group: [object, run]
order: t_start
when: next(t_start) == t_end and rebounded + next(rebounds) == 2 and min(samples, next(samples)) >= 5 and kinks + next(kinks) == 0
fields:
  T: {column: duration, unit: s}
  t_start: {unit: s}
  t_end: {unit: s}
  h: {column: apex_height, unit: size, optional: true}
  a: {column: acceleration, unit: size/s^2, optional: true}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  rebounded: {default: 1}
  rebounds: {default: 1}
  samples: {default: 10}
  acceleration_range: {default: 1}
  kinks: {default: 0}
  handled: {default: 0}
  u: {column: sideways_speed, unit: size/s, default: 0}
  gap: {column: pusher_gap, unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
applies:
  - {if: count(T) >= 2, else: fewer than three bounces in a row were seen}
unless:
  - {id: pushed, if: "min(gap, next(gap)) < 0.5 [size]", because: a hand or foot was near enough to push it}
  - id: stairs
    if: default(exact(max(abs(fall - rise) / h, next(abs(fall - rise) / h))), handled) > 0.2
    because: it lands higher or lower than it took off
  - {id: faint, if: "default(exact(next(h)), 1 [size]) < 0.4 [size]", because: a bounce this small can be missed}
  - id: missed-bounce
    if: default(exact(next(a * T^2 / (8 * h))), 1) < 0.6
    because: the longer flight is not one arc, so a bounce within it may have been missed
  - {id: tumbling, if: roundness < 0.6, because: a tumbling shape can turn spin into height}
  - {id: slow-motion-ramp, if: acceleration_range > 10, scores: true, because: the clip may ramp into or out of slow motion}
constraint: next(T) <= T
tolerance:
  relative: 0.05 + default(max(0, exact((u^2 - next(u)^2) * T^2 / (32 * h^2))), 0)
  because: spin and lost sideways speed can turn into height
quantities: {restitution: median(next(T) / T)}
summary:
  supported: Each flight is shorter than the last, by a factor of about {restitution} (the restitution).
  violated: The flight after {t_end} lasts {next(T)}, longer than the {T} before it.
  uncertain: The flights either side of {t_end}, {T} and {next(T)}, are too alike to tell.
witness: energy
convicts: roundness >= 0.7 and quality >= 0.7
explained_by: {reversal: "count(next(T) < 0.95 * T and kinks == 0) == 0", retiming: true}
examples:
  - expect: supported
    data: {t_start: [0, 0.6, 1.08], t_end: [0.6, 1.08, 1.46], T: [0.6, 0.48, 0.38], T_sd: 0.003}
  - expect: violated
    data: {t_start: [0, 0.53], t_end: [0.53, 1.16], T: [0.53, 0.63], T_sd: 0.003}
  - expect: uncertain
    data: {t_start: [0, 0.53], t_end: [0.53, 1.1], T: [0.53, 0.57], T_sd: 0.03}
