id: balloon.deflation
title: A balloon does not regrow while air is heard to leave it
basis: The skin holds the air above the room's pressure, so through an open neck it can only flow out.
table: tracks
group: [object]
order: t
where: {if: quality >= 0.5 and visibility >= 0.9, else: no object was seen whole}
when: {if: "hissing and t + 0.3 [s] <= max(t, where=hissing)", else: no steady hiss is heard}
fields:
  t: {unit: s}
  area: {unit: px^2}
  quality: {}
  visibility: {default: 1}
  later_area: {table: later, column: area, unit: px^2}
  later_quality: {table: later, column: quality}
  roundness: {table: objects}
  followed: {table: objects, column: quality, default: 1}
  gap: {column: pusher_gap, unit: size, optional: true}
  hiss: {table: heard, column: hiss_level, unit: dB}
  level: {table: heard, unit: dB}
  any_hiss: {table: track, column: hiss_level, unit: dB}
joins:
  later: {table: tracks, by: [object], where: later_quality >= 0.5, nearest: "t + 0.3 [s]", within: 0.05 s}
  heard: {table: envelope, nearest: t, within: 0.05 s}
  track: {table: envelope, between: ["min(t) - 10 [s]", "max(t) + 10 [s]"], take: {quiet: min(any_hiss)}}
define:
  hissing: hiss > max(quiet, -70) + 15 and hiss > level - 6
  lost: 1 - min(area, where=hissing) / first(area, where=hissing)
applies:
  - if: >-
      spread(t, where=hissing) >= 0.8 [s] and median(abs(next(hiss) - hiss), where=hissing) <= 2 and
      std(hiss, where=hissing) <= 6 and
      count(hissing) >= 0.8 * count(during(t, min(t, where=hissing), max(t, where=hissing)))
    else: no steady hiss is heard
  - {if: "roundness >= 0.6 and followed >= 0.7 and exact(max(area)) >= 700 [px^2]", else: no large round object is followed well}
  - {if: exact(lost) >= 0.2, else: nothing shrinks while the hiss is heard}
unless:
  - {id: depth, because: the balloon may be turning or coming toward the camera}
  - {id: blown-up, because: someone may be blowing it up again}
constants:
  chance: 0 ± 0.03     # Of the area: how far a tracked outline wanders between frames.
constraint: later_area * (1 + chance) <= area
tolerance: {relative: 0.15, because: a slack balloon flaps and turns by enough to move its outline a tenth}
support: 0.9
quantities:
  area_lost: {value: lost, unit: "%"}
summary:
  supported: The object loses {area_lost} of its area while air is heard, and does not regrow.
  violated: At {time} the object grows by {later_area / area - 1:%} while air is heard to leave it.
  uncertain: The object shrinks while air is heard, but its outline is too unsteady to rule out regrowth.
weight: 0.5
witness: size
convicts: roundness >= 0.8 and followed >= 0.9 and exact(lost) >= 0.3 and default(min(gap), 0 [size]) > 0.1 [size]
decisive: false
explained_by: [reversal, replaced sound]
examples:
  - expect: supported
    data: {object: 0, t: [0.6, 0.9, 1.2, 1.5, 1.8], area: [9000, 7600, 6100, 4700, 3200], area_sd: 100,
           quality: 1, objects.object: 0, roundness: 0.9, envelope.t: [0.1, 0.6, 0.9, 1.2, 1.5, 1.8],
           envelope.hiss_level: [-70, -30, -30, -31, -31, -33],
           envelope.level: [-60, -29, -29, -30, -30, -32]}
  - expect: violated
    data: {object: 0, t: [0.6, 0.9, 1.2, 1.5, 1.8], area: [9000, 7000, 5000, 8000, 6500], area_sd: 100,
           quality: 1, objects.object: 0, roundness: 0.9, envelope.t: [0.1, 0.6, 0.9, 1.2, 1.5, 1.8],
           envelope.hiss_level: [-70, -30, -30, -31, -31, -33],
           envelope.level: [-60, -29, -29, -30, -30, -32]}
  - expect: uncertain
    data: {object: 0, t: [0.6, 0.9, 1.2, 1.5, 1.8], area: [9000, 7000, 5000, 5750, 4500], area_sd: 100,
           quality: 1, objects.object: 0, roundness: 0.9, envelope.t: [0.1, 0.6, 0.9, 1.2, 1.5, 1.8],
           envelope.hiss_level: [-70, -30, -30, -31, -31, -33],
           envelope.level: [-60, -29, -29, -30, -30, -32]}
  - name: moving away in silence
    expect: not_applicable
    data: {object: 0, t: [0.6, 0.9, 1.2, 1.5, 1.8], area: [9000, 7600, 6100, 4700, 3200], area_sd: 100,
           quality: 1, objects.object: 0, roundness: 0.9, envelope.t: [0.1, 0.6, 0.9, 1.2, 1.5, 1.8],
           envelope.hiss_level: -70, envelope.level: [-60, -29, -29, -30, -30, -32]}
