id: sound.contact-timing
title: Sound follows each contact by one offset
basis: >-
  An impact sounds when it happens. Travel to the microphone and the recorder's own delay shift every sound
  alike, so the waits between sounds equal the waits between contacts.
table: contacts
group: [object]
order: t
# Hard, well-timed contacts. A rebound beside a hand or a bat sounds like any other; a throw or a catch does not.
where: >-
  kind == "bounce" and default(e, 1) >= 0.25 and sd(t) <= 15 [ms] or
  (kind == "collision" or kind == "push" and 0.4 <= default(e, 0) <= 1.1) and sd(t) <= 5 [ms]
fields:
  t: {unit: s}
  kind: {unit: text}
  e: {column: restitution, optional: true}
  speed: {column: speed_in, unit: size/s, optional: true}
  onset: {table: sounds, column: t, unit: s}
  impact: {table: sounds}
  beat: {table: sounds, default: 0}
  voice: {table: sounds, column: run}
  level: {table: sounds, column: rms_level, unit: dB}
  any_level: {table: around, column: rms_level, unit: dB}
joins:
  sounds:
    where: impact >= 0.5
    match: t
    offset: {name: lag, min: -0.35 s, max: 0.45 s}
    within: 0.13 s
    # The hardest impacts are the ones that the picture shows, so a pairing that skips a loud sound is less likely.
    prefer: 10 ^ (level / 30)
  around:
    table: sounds
    between: ["min(onset) - 1 [ms]", "max(onset) + 1 [ms]"]
    take: {onsets: count(any_level), power: sum(10 ^ (any_level / 10))}
define:
  pairs: count(onset)
  miss: onset - t - lag
  allowed: 10 [ms] + 0.003 * abs(t - mean(t))
  excess: max(exact(abs(miss)) - sd(onset - t), 0)
  excess_of_others: (sum(excess) - max(excess)) / (pairs - 2)
  # A contact between two others is timed from two whole flights, so it is not mistimed by this much.
  far_off: >-
    default(excess, 0) > 45 [ms] and sd(t) < 4 [ms] and default(voice - median(voice), 1) == 0 and
    not missing(previous(onset) + next(onset))
  step: next(miss) - miss
  age: t - mean(t, where=not missing(onset))
  about_drift: miss - mean(miss) - trend(miss, age) * age
  wait: exact(next(onset) - onset)
  louder_when_harder: default(exact(rank_correlation(level, speed)), 0) >= 0.4 and spread(level) >= 2
  sole_source: >-
    onsets <= 3 * pairs and sum(10 ^ (level / 10)) >= 0.6 * power and
    count(voice == median(voice)) >= 0.66 * pairs
applies:
  - {if: pairs >= 3, else: fewer than three contacts have an impact sound}
  - if: pairs >= 0.7 * count(during(t + lag, min(onset) - 0.1 [s], max(onset) + 0.1 [s]))
    else: the sounds do not follow these contacts one for one, so they may have another source
unless:
  - id: other-sources
    if: not sole_source
    because: other sources are heard as well, so these sounds may not be the object's
  - id: beat
    if: median(beat) >= 0.8 or spread(wait) < (15 [ms] if pairs >= 4 else 4 [ms])
    because: the sounds keep a strict beat, as music and machines do
  - id: unrelated
    if: not (louder_when_harder or pairs >= 6 and exact(max(abs(miss))) < 45 [ms])
    because: these sounds neither weaken with the impacts nor lie close to them, so they may not be the object's
  - id: far-apart
    if: not max(wait) < 2.5 [s]
    because: these contacts are separate events, which may differ in distance or be joined by a cut
  - id: lone
    if: excess_of_others < 12 [ms] and not any(far_off)
    because: the other sounds are nearly in time, and one contact can be mistimed or paired with a stray noise
  - id: slip
    if: count(exact(abs(step)) > 8 [ms]) < 2
    because: the offset changes only once, as it does when frames are lost
  - id: drift
    if: exact(rms(about_drift)) < 2 [ms] * min(pairs - 2, 3)
    because: the sound keeps time at another steady speed, as under slow motion or a wrong frame rate
constraint: abs(miss) <= 0
tolerance:
  absolute: allowed
  because: >-
    the squeeze of an impact, a rolling shutter and the object's travel move a sound by a few milliseconds
    each, and the clocks of picture and sound drift by up to 0.3 %
support: 0.7
quantities:
  offset: {value: lag, unit: ms}
  scatter: {value: rms(miss), unit: ms}
  pairs: pairs
summary:
  supported: >-
    The sounds of {pairs} contacts keep time with the picture, typically to {exact(median(abs(miss))):ms},
    under a common offset of {offset}.
  violated: >-
    The sounds do not keep time with the contacts: at {time} one is {abs(miss):ms} off the common offset, and
    the {pairs} scatter by {scatter}.
  uncertain: The {pairs} sounds scatter by {scatter} about their contacts, too close to the timing error to tell.
witness: sound timing
decisive: sole_source
explained_by: {replaced sound: true, retiming: true, reversal: "trend(next(t) - t, t) > 0"}
examples:
  - name: a late sound track, whose last waits are shorter than its offset
    expect: supported
    data: {kind: bounce, t: [1.0, 1.3, 1.54, 1.732, 1.886, 2.009], t_sd: 0.002,
           onset: [1.152, 1.449, 1.691, 1.88, 2.037, 2.159], impact: 1, voice: 0, level: -20}
    quantities: {offset: 150 ± 3}
  - name: sounds laid on by hand
    expect: violated
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.04, 1.77, 2.49, 2.9, 3.37], impact: 1, voice: 0, level: [-10, -12, -14, -16, -18]}
  - name: a blurred picture
    expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.014, speed: [50, 40, 32, 26, 21],
           onset: [1.02, 1.78, 2.46, 2.93, 3.36], impact: 1, voice: 0, level: [-10, -12, -14, -16, -18]}
  - name: one stray noise
    expect: supported
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.06, 1.8, 2.44, 2.95, 3.36], impact: 1, voice: 0, level: [-10, -12, -14, -16, -18]}
  - name: two frames lost
    expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.0, 1.8, 2.44, 3.016, 3.426], impact: 1, voice: 0, level: [-10, -12, -14, -16, -18]}
  - name: a drum
    expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.04, 1.77, 2.49, 2.9, 3.37], impact: 1, voice: 0, level: [-10, -12, -14, -16, -18], beat: 1}
  - name: knocks that do not weaken with the bounces
    expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.04, 1.77, 2.49, 2.9, 3.37], impact: 1, voice: 0, level: [-12, -10, -13, -9, -11]}
  - name: speech
    expect: not_applicable
    data: {kind: bounce, t: [1.0, 1.8, 2.44, 2.95, 3.36], t_sd: 0.002, speed: [50, 40, 32, 26, 21],
           onset: [1.04, 1.77, 2.49, 2.9, 3.37], impact: 0.1, voice: 0, level: [-10, -12, -14, -16, -18]}
