id: bounce.height-decay
title: Rebound heights do not grow
basis: A passive impact returns at most the energy it receives, so no apex is above the one before.
table: flights
group: [object, run]
order: t_start
when: next(t_start) == t_end and rebounds == 1 and min(samples, next(samples)) >= 5 and max(h, next_h) >= 0.5 [size]
fields:
  h: {column: apex_height, unit: size}
  t_start: {unit: s}
  t_end: {unit: s}
  climb: {column: rise_seen, unit: size, default: 0}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  rebounds: {default: 1}
  samples: {default: 10}
  handled: {default: 0}
  misfit: {unit: size, default: 0}
  scale: {default: 1}
  u: {column: sideways_speed, unit: size/s, default: 0}
  a: {column: acceleration, unit: size/s^2, default: 1}
  gap: {column: pusher_gap, unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  # A flight that is cut short has risen at least this far. That can break the law, but not support it.
  overshoots: next(climb) > h and exact(abs(log(next(a) / a))) < 0.9
  next_h: next(climb) if missing(next(h)) and overshoots else next(h)
  nearer: max(0, next(scale) / scale - 1)
  # Contacts on one level show a floor. A foot or a bat that the tracker missed would move.
  floor: default(median(exact(abs(rise - fall) / h)), 0) < 0.15
  sideways_energy: max(0, exact(u^2 - next(u)^2)) / exact(2 * abs(a))
  # Off one level it takes a large gain, with nothing near, by a ball that was not already moving away.
  plain_gain: >-
    handled == 0 and min(gap, next(gap)) >= 3 [size] and
    default(exact(min(default(next(rise), next_h) / fall / 1.3, fall / rise)), 0) >= 1
applies:
  - {if: count(next_h) >= 1, else: fewer than two apexes in a row were seen}
unless:
  - {id: pushed, if: "min(gap, next(gap)) < 0.5 [size]", because: a hand or foot was near enough to push it}
  - {id: batted, if: handled == 1 and not floor, because: "someone handles it, and it does not land on one floor"}
  - id: stairs
    if: default(exact(next(rise) / fall), 2) <= 1
    because: it rose less than it had fallen, so it may be going down steps
  - id: receding
    if: next(scale) < 0.92 * scale
    because: it moves away so fast that a step down can look like a level floor
  - {id: tumbling, if: roundness < 0.6, because: a tumbling shape can turn spin into height}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does"}
constraint: next_h <= h
tolerance:
  relative: 0.06 + nearer
  absolute: 0.05 [size] + sideways_energy
  because: spin and lost sideways speed can turn into height, and a nearer ball seems to rise further
quantities: {restitution: median(sqrt(next_h / h))}
summary:
  supported: No rebound is higher than the one before; each bounce keeps {restitution} of the speed (the restitution).
  violated: After the bounce at {t_end} the object rises {next_h}, higher than the {h} before it.
  uncertain: The heights before and after the bounce at {t_end}, {h} and {next_h}, are too close to tell.
witness: energy
# A ball that rolls through a hollow also falls and rises, but not in parabolas.
convicts: >-
  roundness >= 0.7 and quality >= 0.7 and (floor or plain_gain) and
  max(misfit / exact(h), next(misfit) / exact(next_h)) < 0.06
explained_by: {reversal: "count(next_h < 0.9 * h) == 0"}
examples:
  - expect: violated
    data: {t_start: [0, 1], t_end: [1, 2], h: [3.2 ± 0.02, 3.75 ± 0.02]}
  - expect: supported
    data: {t_start: [0, 1], t_end: [1, 2], h: [3.75 ± 0.02, 2.6 ± 0.02]}
  - expect: uncertain
    data: {t_start: [0, 1], t_end: [1, 2], h: [3.2 ± 0.4, 3.5 ± 0.4]}
  - name: dribbled
    expect: uncertain
    data: {t_start: [0, 1], t_end: [1, 2], h: [3.2 ± 0.02, 3.75 ± 0.02], gap: 0.2}
