id: sound.loudness-follows-speed
title: Harder impacts are not quieter
basis: >-
  A fixed share of an impact's energy becomes sound, so the level rises by about 6 dB when the speed doubles.
  Gain control can flatten that rise, but does not turn it round.
table: contacts
group: [object]
order: t
where: kind == "bounce" and sd(t) <= 15 [ms] and speed > 0
fields:
  t: {unit: s}
  kind: {unit: text}
  speed: {column: speed_in, unit: size/s}
  onset: {table: sounds, column: t, unit: s}
  impact: {table: sounds}
  level: {table: sounds, column: rms_level, unit: dB}
joins:
  sounds:
    where: impact >= 0.5
    match: t
    offset: {name: lag, min: -0.35 s, max: 0.45 s}
    within: 0.04 s
define:
  doublings: log(speed / 1 [size/s]) / log(2)
  gain: trend(level, doublings)
  # The slope's standard error, from the scatter of the levels and at least 1 dB of it.
  doubt: exact(max(std(level - gain * doublings), 1) / std(doublings, where=not missing(level)) / sqrt(count(level)))
applies:
  - {if: count(level) >= 4, else: fewer than four bounces are heard}
  - {if: "rms(onset - t - lag) < 15 [ms]", else: the sounds do not keep time with these bounces}
  - {if: "exact(spread(doublings, where=not missing(level))) >= 0.7", else: the bounces are all about as hard}
unless:
  - {id: approach, because: the ball may be coming toward the microphone or onto a louder surface}
constants:
  chance: 0 ± 1
constraint: gain + chance * doubt >= 0
tolerance: {absolute: 1, because: gain control recovers while the bounces weaken and can overshoot a little}
quantities:
  gain_per_doubling: gain
summary:
  supported: Harder bounces are no quieter, at {gain} dB for twice the speed.
  violated: Harder bounces are quieter, by {-gain} dB for twice the speed, where about 6 dB louder is natural.
  uncertain: The levels scatter too much to tell whether harder bounces are louder.
weight: 0.4
witness: sound character
convicts: false
decisive: false
explained_by: [replaced sound, retiming, reversal]
examples:
  - expect: supported
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [60, 45, 34, 26, 20],
           onset: [1.05, 1.85, 2.45, 2.95, 3.35], impact: 1, level: [-10, -13, -15, -17, -20]}
    quantities: {gain_per_doubling: 6 ± 0.5}
  - expect: violated
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [60, 45, 34, 26, 20],
           onset: [1.05, 1.85, 2.45, 2.95, 3.35], impact: 1, level: [-20, -17, -15, -13, -10]}
  - expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [60, 45, 34, 26, 20],
           onset: [1.05, 1.85, 2.45, 2.95, 3.35], impact: 1, level: [-16, -11, -18, -12, -14]}
