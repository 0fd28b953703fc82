id: sound.one-voice
title: One object keeps one voice
basis: A body's resonances follow from its size and material, so they stay alike from one impact to the next.
table: contacts
group: [object]
order: t
where: kind == "bounce" and sd(t) <= 15 [ms]
fields:
  t: {unit: s}
  kind: {unit: text}
  onset: {table: sounds, column: t, unit: s}
  impact: {table: sounds}
  rise: {table: sounds, unit: dB}
  centroid: {table: sounds, unit: Hz}
  decay: {table: sounds, column: decay_time, unit: s}
joins:
  sounds:
    where: impact >= 0.5 and rise >= 25     # Fainter sounds take on the colour of the background.
    match: t
    offset: {name: lag, min: -0.35 s, max: 0.45 s}
    within: 0.04 s
define:
  octaves: median(abs(log(next(centroid) / centroid))) / log(2)
  decay_doublings: median(abs(log(next(decay) / decay))) / log(2)
constants:
  chance: 0 ± 0.1     # The place struck moves either median by this much.
applies:
  - {if: count(next(centroid) / centroid) >= 3, else: fewer than four bounces in a row are heard clearly}
  - {if: "rms(onset - t - lag) < 15 [ms]", else: the sounds do not keep time with these bounces}
unless:
  - {id: surfaces, because: "the ball may be striking different surfaces in turn, such as a bat and a table"}
constraint: octaves + chance <= 0 and decay_doublings + chance <= 0
tolerance:
  - {absolute: 0.8, because: the place struck moves a real ball's brightness by up to half an octave}
  - {absolute: 1.5, because: the room's echo and the next bounce bend the measured decay}
quantities:
  brightness: median(centroid)
  change_in_octaves: octaves
summary:
  supported: The bounces sound alike, centred near {brightness}.
  violated: From one bounce to the next the sound changes by {octaves} octaves, and its decay by a factor of {2 ^ decay_doublings}.
  uncertain: The bounces differ in sound by {octaves} octaves, about as much as one object can.
weight: 0.3
witness: sound character
convicts: false
decisive: false
explained_by: [replaced sound, retiming, reversal]
examples:
  - expect: supported
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9], onset: [1.05, 1.85, 2.45, 2.95], impact: 1, rise: 40,
           centroid: [900, 1000, 850, 920], decay: [0.08, 0.07, 0.08, 0.06]}
  - expect: violated
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9], onset: [1.05, 1.85, 2.45, 2.95], impact: 1, rise: 40,
           centroid: [900, 2800, 850, 3100], decay: [0.08, 0.07, 0.08, 0.06]}
  - expect: uncertain
    data: {kind: bounce, t: [1.0, 1.8, 2.4, 2.9], onset: [1.05, 1.85, 2.45, 2.95], impact: 1, rise: 40,
           centroid: [900, 1570, 900, 1570], decay: [0.08, 0.07, 0.08, 0.06]}
