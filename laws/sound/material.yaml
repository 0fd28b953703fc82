id: sound.material
title: The sound suits the visible materials
basis: >-
  Stiff, light bodies ring high and soft, heavy ones thud. Metal and glass ring on for long, wood and
  plastic briefly, rubber and cloth hardly at all.
table: contacts
group: [object]
fields:
  t: {unit: s}
  onset: {table: sounds, column: t, unit: s}
  impact: {table: sounds}
  centroid: {table: sounds, unit: Hz}
  decay: {table: sounds, column: decay_time, unit: s}
joins:
  sounds:
    where: impact >= 0.5
    match: t
    offset: {name: lag, min: -0.35 s, max: 0.45 s}
    within: 0.04 s
applies:
  - {if: count(onset) >= 2, else: fewer than two contacts have an impact sound}
unless:
  - {id: surface, because: "the floor, the table or the room may give the sound its colour"}
  - {id: microphone, because: small microphones and low sample rates cut off the lowest and highest tones}
qualitative: Do the brightness and the decay time of the impact sounds suit the materials that are seen to meet?
quantities:
  brightness: median(centroid)
  decay_time: {value: median(decay), unit: ms}
weight: 0.2
witness: sound character
convicts: false
decisive: false
explained_by: [replaced sound]
examples:
  - name: only a reviewer can judge it
    expect: not_applicable
    data: {t: [1.0, 1.8], onset: [1.05, 1.85], impact: 1, centroid: 900, decay: 0.05}
  - name: speech
    expect: not_applicable
    data: {t: [1.0, 1.8], onset: [1.05, 1.85], impact: 0.1, centroid: 900, decay: 0.05}
