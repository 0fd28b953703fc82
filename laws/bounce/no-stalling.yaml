id: bounce.no-stalling
title: A ball that has lost height goes on losing it
basis: >-
  Restitution rises only a little as impacts soften. A ball that loses a third of its height in one bounce cannot
  then make two that lose none.
table: flights
group: [object, run]
order: t_start
where: samples >= 4 and h >= 0.3 [size]
when: previous(t_end) == t_start and next(t_start) == t_end and next(t_start, 2) == next(t_end) and lost < 0.7
fields:
  h: {column: apex_height, unit: size}
  level: {column: apex_level, unit: size}
  t_start: {unit: s}
  t_end: {unit: s}
  samples: {default: 10}
  gap: {column: pusher_gap, unit: size, default: 10}
  body_gap: {unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  usual: exact(h + next(h) + next(h, 2)) / 3
  lost: usual / exact(usual + previous(level) - level)
  kept: 1 + (min(next(level), next(level, 2)) - level) / usual
unless:
  - {id: pushed, if: "min(gap, next(gap), next(gap, 2), body_gap) < 1 [size]", because: a hand or another object was near enough to keep it going}
  - id: receding
    if: exact((next(h) + next(h, 2)) / 2 / h) < 0.85
    because: its contacts rise in the picture, as they do when it moves away
  - {id: tumbling, if: roundness < 0.7, because: a tumbling shape can turn spin into height}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does"}
constraint: kept <= 0.7
tolerance: {absolute: 0.1, because: "a lively spot on the floor, or spin, can return more for one bounce"}
quantities: {height_kept: kept}
summary:
  supported: The bounces go on losing height after {t_start}.
  violated: The bounce at {t_start} keeps only {lost:%} of the height, but the next two together keep {kept:%}.
  uncertain: The heights after {t_start} are too uncertain to tell whether they die away.
witness: energy
decisive: false
convicts: roundness >= 0.8 and quality >= 0.75 and min(gap, next(gap), next(gap, 2)) >= 3 [size]
examples:
  - expect: supported
    data: &train
      {object: 0, run: 0, t_start: [0, 1, 2, 3], t_end: [1, 2, 3, 4], h: [8, 5, 3.1, 1.9], level: [8, 5, 3.1, 1.9], level_sd: 0.05}
  - expect: violated
    data: {<<: *train, h: [8, 5, 5.1, 4.9], level: [8, 5, 5.1, 4.9]}
  - name: the floor rises in the picture
    expect: uncertain
    data: {<<: *train, level: [8, 5, 5.1, 4.9]}
