id: bounce.steady-restitution
title: Bounces of one ball are about equally lively
basis: >-
  The share of speed that a bounce returns belongs to the ball and the floor, and changes only slowly with speed.
table: flights
group: [object, run]
order: t_start
when: next(t_start) == t_end and next(t_start, 2) == next(t_end) and min(samples, next(samples), next(samples, 2)) >= 6
fields:
  h: {column: apex_height, unit: size}
  t_start: {unit: s}
  t_end: {unit: s}
  samples: {default: 10}
  handled: {default: 0}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  gap: {column: pusher_gap, unit: size, default: 10}
  roundness: {table: objects, default: 1}
define:
  e: sqrt(next(h) / h)
applies:
  - {if: count(h) >= 3, else: fewer than three apexes in a row were seen}
unless:
  - {id: pushed, if: "min(gap, next(gap), next(gap, 2)) < 0.5 [size]", because: a hand or foot was near enough to push it}
  - {id: batted, if: "handled == 1 and exact(max(e, next(e))) > 1.1", because: someone handles it and may have hit it up}
  - {id: not-round, if: roundness < 0.7, because: only a ball bounces the same way each time}
  - id: other-surface
    if: default(exact(next(abs(rise - fall) / h)), 0) > 0.25
    because: the two bounces lie on different levels
  - {id: seam, because: it meets an edge or a seam}
constraint: next(e) == e
tolerance: {absolute: 0.12, because: "restitution rises as impacts soften, and floors and seams are uneven"}
quantities: {restitution: median(e)}
summary:
  supported: The bounces are about equally lively, with a restitution of {restitution}.
  violated: The bounce at {t_end} returns {e} of the speed, and the next {next(e)}.
  uncertain: The restitutions after {t_end}, {e} and {next(e)}, are too uncertain to compare.
witness: energy
weight: 0.6
convicts: false
explained_by: {reversal: "min(e) > 0.95"}
examples:
  - {expect: supported, data: {t_start: [0, 1, 2], t_end: [1, 2, 3], h: [8, 5.1, 3.4], h_sd: 0.03}}
  - {expect: violated, data: {t_start: [0, 1, 2], t_end: [1, 2, 3], h: [8, 2.9, 2.7], h_sd: 0.03}}
  - {expect: uncertain, data: {t_start: [0, 1, 2], t_end: [1, 2, 3], h: [8, 4, 3], h_sd: 0.6}}
