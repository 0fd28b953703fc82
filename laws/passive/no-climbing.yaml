id: passive.no-climbing
title: A body comes back up no higher than it started
basis: >-
  Where a body turns gently at the top of its way, all its energy is height. A floor gives back at most what it
  took, so whatever happens below, it cannot pass that height again.
table: climbs
group: [object]
use: [trusted, ball, untouched, alone, loose, filmed]
where: {if: "breadth < 0.7 * rise and top_time > gently * drop_time", else: nothing was seen to go straight down from a standstill and come back up}
fields:
  t_start: {unit: s}
  t_end: {unit: s}
  drop: {unit: size}
  rise: {unit: size}
  next_drop: {unit: size, optional: true}
  breadth: {unit: size}
  top_time: {unit: s}
  drop_time: {unit: s}
  bottom_time: {unit: s}
  rise_time: {unit: s}
  peak_time: {unit: s}
  growth: {default: 1}
constants:
  gently: 0.15     # A body that gravity turns round takes 0.25, and one that is knocked under 0.1.
define:
  # Rolling away from the camera also leads up the picture. It does not come down again, nor start briskly from rest.
  leaps: bottom_time > drop_time + 0.3 [s] and rise > 2 [size/s] * rise_time
  climb: rise if leaps else min(rise, next_drop)
unless:
  - {id: sudden, if: "drop_time < 0.07 [s]", because: the drop is so sudden that frames may have been cut out of it}
  - {id: depth, if: "not 0.92 < growth < 1.2", because: "it moves toward the camera or away, which a slanting view takes for a change of height"}
  - id: swinging
    if: bottom_time > 0.25 * (drop_time + rise_time) + 0.03 [s] and not leaps
    because: it passes its lowest point gently, as a pendulum does, whose two ends need not look level
  - {id: cushion, if: peak_time < gently * rise_time and not leaps, because: "it is knocked back at the top, as by the far cushion of a table"}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does, or a thread or a jet of air lifts it"}
constraint: climb <= drop
tolerance:
  relative: 0.08 + max(0, growth - 1)
  absolute: 0.02 [size] + 0.1 * breadth
  because: spin and sideways speed can turn into height, and a ball that comes nearer seems to rise further
summary:
  supported: The object never comes back up higher than it started.
  violated: From {t_start} the object drops {drop}, and by {t_end} it has climbed {rise}, with nothing to lift it.
  uncertain: It is unclear whether the object is higher at {t_end} than it was at {t_start}.
witness: energy
decisive: false
convicts: filmed and trusted
# A rise that is not seen to end may have gone on.
explained_by: {reversal: "count(rise < 0.9 * drop and not missing(next_drop)) == 0"}
examples:
  - name: a bounce
    expect: supported
    data: &bounce {t_start: [0], t_end: [0.8], drop: 4 ± 0.03, rise: 3 ± 0.03, next_drop: 3, breadth: 0.3, top_time: 0.07, drop_time: 0.28,
                   bottom_time: 0.05, rise_time: 0.24, peak_time: 0.06, gap: 10}
  - name: it comes back half as high again
    expect: violated
    data: {<<: *bounce, rise: 6 ± 0.03, next_drop: 6}
  - name: it seems to, as it moves away along the floor
    expect: supported
    data: {<<: *bounce, rise: 6 ± 0.03, next_drop: 2}
  - name: it lies still, and then leaps
    expect: violated
    data: {<<: *bounce, rise: 6 ± 0.03, next_drop: [null], bottom_time: 1.2}
  - name: it was thrown down
    expect: not_applicable
    data: {<<: *bounce, rise: 6 ± 0.03, next_drop: 6, top_time: 0.03}
