id: bounce.interval-decay-by-sound
title: Bounces that fade are heard closer and closer together
basis: >-
  A passive bounce returns less speed than it receives, and the time in the air goes as that speed. So while
  the impacts grow fainter, each wait is a steady share of the one before: the restitution.
table: sounds
group: [run]
order: t
where: {if: impact >= 0.5, else: no impact is heard}
fields:
  t: {unit: s}
  impact: {}
  level: {column: rms_level, unit: dB}
  heard: {table: shown, optional: true}
joins:
  shown: {table: sync, during: t}
define:
  wait: next(t) - t
  # The median passes over a missed onset or a stray one.
  ratio: median(next(wait) / wait)
  wobble: exact(median(abs(next(wait) / wait - ratio)))
applies:
  - {if: count(t) >= 4, else: fewer than four like impacts are heard}
  - if: exact(rank_correlation(level, t)) <= -0.7 and spread(level) >= 4
    else: the impacts do not fade, so something may be driving them
  - {if: wobble <= 0.08, else: the impacts lack the steady rhythm of one bouncing body}
  - {if: exact(abs(ratio - 1)) >= 0.015, else: the impacts keep an even pace like footsteps or a machine}
unless:
  - {id: other-source, because: "a ratchet or a wheel that runs down also fades, and ticks ever more slowly"}
constraint: ratio <= 1
tolerance: {absolute: 0.03, because: "steps that recede fade too, and keep their pace within a few percent"}
quantities:
  restitution: ratio
  impacts: count(t)
summary:
  supported: "{impacts} bounces are heard to fade and to come closer together, each wait {ratio:%} of the one before."
  violated: From {start} to {end} the bounces sound ever fainter and yet further apart, each wait {ratio} times the one before.
  uncertain: "{impacts} impacts fade, but it is unclear whether the waits between them shrink."
weight: 0.5
witness: sound rhythm
# Only bounces that are seen as well as heard rule out a ratchet.
convicts: default(max(heard), 0) >= 3 and count(t) >= 5 and ratio > 1.15
decisive: count(t) >= 6 and ratio < 0.98 and wobble <= 0.03
explained_by: [replaced sound, retiming, reversal]
examples:
  - expect: supported
    data: {t: [0.5, 1.0, 1.4, 1.72, 1.976, 2.181], t_sd: 0.0005, impact: 1, level: [-10, -12, -14, -16, -18, -20]}
    quantities: {restitution: 0.8 ± 0.01}
  - name: a missed onset
    expect: supported
    data: {t: [0.5, 1.0, 1.4, 1.72, 1.976, 2.181, 2.476], impact: 1, level: [-10, -12, -14, -16, -18, -20, -24]}
  - expect: violated
    data: {t: [0.5, 0.7, 0.95, 1.26, 1.65], t_sd: 0.0005, impact: 1, level: [-10, -12, -14, -16, -18]}
  - expect: uncertain
    data: {t: [0.5, 0.6, 0.703, 0.809], t_sd: 0.003, impact: 1, level: [-10, -12, -14, -16]}
  - name: hammering
    expect: not_applicable
    data: {t: [0.5, 0.9, 1.4, 2.0], impact: 1, level: [-10, -12, -9, -11]}
