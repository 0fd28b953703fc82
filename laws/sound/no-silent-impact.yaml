id: sound.no-silent-impact
title: A hard impact sounds if a softer one does
basis: The sound of an impact grows with its speed, so a bounce cannot be silent when a slower one is heard.
table: contacts
group: [object]
order: t
where: kind == "bounce" and sd(t) <= 15 [ms]
when: speed >= min(speed, where=heard) and among
fields:
  t: {unit: s}
  kind: {unit: text}
  speed: {column: speed_in, unit: size/s}
  onset: {table: sounds, column: t, unit: s}
  impact: {table: sounds}
  beat: {table: sounds, default: 0}
  level: {table: envelope, unit: dB}
  rise: {table: envelope, unit: dB}
joins:
  sounds:
    where: impact >= 0.5 and beat < 0.5
    match: t
    offset: {name: lag, min: -0.35 s, max: 0.45 s}
    within: 0.04 s
  # The level is read where the sound is due, so that a missed onset is not taken for silence.
  envelope:
    between: ["t + lag - 0.08 [s]", "t + lag + 0.1 [s]"]
    take: {peak: max(level), trough: min(level), jump: max(rise)}
define:
  heard: not missing(onset)
  among: during(t, min(t, where=heard), max(t, where=heard))
  expected: min(peak, where=heard)
constants:
  chance: 0 ± 2     # dB by which a 20 ms level depends on where the onset falls in it.
applies:
  - {if: count(onset) >= 3, else: fewer than three bounces are heard}
  - if: rms(onset - t - lag) < 15 [ms] and count(onset) >= 0.7 * count(among)
    else: the sounds do not keep time with these bounces
unless:
  - {id: dropout, if: trough < -95, because: the sound track drops out altogether there}
  - {id: faint, if: jump > 12, because: "something is heard there, and a softer surface would be that faint"}
  - id: unrelated
    if: not exact(rank_correlation(peak, speed, where=heard)) >= 0.5
    because: the other sounds do not weaken with the bounces, so they may not be the object's
  - {id: soft-spot, because: the ball may have struck a rug or a cushion on that one bounce}
constraint: peak + chance >= expected
tolerance:
  absolute: 15
  because: gain control and the place struck move a bounce's level by up to 10 dB
support: 1
summary:
  supported: All {checks} bounces sound, as the softest of them does.
  violated: The bounce at {time} is silent, {expected - peak} dB under a slower one that is heard.
  uncertain: The bounce at {time} is fainter than slower ones, but not clearly silent.
weight: 0.7
witness: sound presence
convicts: count(onset) >= 4 and exact(rms(onset - t - lag)) < 8 [ms]
decisive: false
explained_by: [replaced sound]
examples:
  - expect: supported
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [50, 40, 32, 26, 21],
           onset: [1.05, 1.85, 2.45, 2.95, 3.35], impact: 1, envelope.t: [1.06, 1.86, 2.46, 2.96, 3.36],
           level: [-10, -12, -14, -16, -18], rise: 40}
  - expect: violated
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [50, 40, 32, 26, 21],
           onset: [1.05, 2.45, 2.95, 3.35], impact: 1, envelope.t: [1.06, 1.86, 2.46, 2.96, 3.36],
           level: [-10, -62, -14, -16, -18], rise: [40, 4, 40, 40, 40]}
  - name: the onset is missed under a voice
    expect: supported
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [50, 40, 32, 26, 21],
           onset: [1.05, 2.45, 2.95, 3.35], impact: 1, envelope.t: [1.06, 1.86, 2.46, 2.96, 3.36],
           level: [-10, -11, -14, -16, -18], rise: [40, 4, 40, 40, 40]}
  - expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9, 3.3], speed: [50, 40, 32, 26, 21],
           onset: [1.05, 2.45, 2.95, 3.35], impact: 1, envelope.t: [1.06, 1.86, 2.46, 2.96, 3.36],
           level: [-10, -34, -14, -16, -18], rise: [40, 4, 40, 40, 40]}
