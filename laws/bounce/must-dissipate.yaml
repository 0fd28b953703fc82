id: bounce.must-dissipate
title: A long train of bounces loses height
basis: Even the liveliest ball returns only about nine tenths of its height at each bounce.
table: flights
group: [object, run]
order: t_start
where: samples >= 5 and h >= 0.4 [size]
fields:
  h: {column: apex_height, unit: size}
  t_start: {unit: s}
  samples: {default: 10}
  scale: {default: 1}
  rise: {unit: size, optional: true}
  fall: {unit: size, optional: true}
  gap: {column: pusher_gap, unit: size, default: 10}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  # A hand at either end of the train only starts or ends it.
  clear: gap >= 1 [size]
  within_train: during(t_start, min(t_start, where=clear), max(t_start, where=clear))
  # Apparent size can be misjudged, so the height must be kept both in pixels and in sizes.
  kept: >-
    exp(min(trend(log(h / 1 [size]), index(), where=clear), trend(log(h / scale / 1 [size]), index(), where=clear)))
  # No jumper or machine gains the same share of height this many times over, whatever its shape.
  steady_gain: count(clear and samples >= 10) >= 6 and exact(std(log(next(h) / h))) < 0.03 and kept > 1.05
applies:
  - {if: count(clear) >= 4, else: fewer than four rebounds in a row were seen with no hand near}
unless:
  - {id: pushed, if: any(within_train and not clear), because: a hand or foot was near enough to keep it going}
  - id: stairs
    if: default(median(exact(abs(rise - fall) / h)), 0) > 0.12
    because: it lands higher or lower than it takes off, as on steps or a moving bat
  - {id: receding, if: last(scale) < 0.75 * first(scale), because: it moves away so far that steps down can look like a level floor}
  - {id: driven, because: "the surface moves, as a bat, a trampoline or a shaker does"}
constraint: kept <= 0.92
tolerance: {absolute: 0.04, because: steel on glass keeps a little more}
quantities: {height_kept: kept}
summary:
  supported: Over {count(clear)} rebounds the height dies away, keeping {height_kept:%} each time.
  violated: Over {count(clear)} rebounds the height does not die away; each keeps {height_kept:%} of the last.
  uncertain: The {count(clear)} rebounds keep {height_kept:%} of their height each, too near the limit to tell.
witness: energy
# In fewer frames, a spring's even swings can pass for bounces.
convicts: (mean(roundness) >= 0.7 or steady_gain) and mean(quality) >= 0.7 and (median(samples) >= 8 or kept > 1.05)
explained_by: {reversal: kept > 1.05}
examples:
  - {expect: supported, data: {t_start: [0, 1, 2, 3], h: [8, 6.1, 4.4, 3.3], h_sd: 0.05}}
  - {expect: violated, data: {t_start: [0, 1, 2, 3], h: [4, 4.1, 3.9, 4], h_sd: 0.05}}
  - name: caught at the end
    expect: violated
    data: {t_start: [0, 1, 2, 3, 4], h: [2, 2.4, 2.9, 3.5, 4.2], h_sd: 0.05, gap: [10, 10, 10, 10, 0]}
  - name: helped on the way
    expect: uncertain
    data: {t_start: [0, 1, 2, 3, 4], h: [4, 3.6, 4.5, 4.2, 3.9], h_sd: 0.05, gap: [10, 10, 0, 10, 10]}
  - {expect: uncertain, data: {t_start: [0, 1, 2, 3], h: [4, 4.1, 3.9, 3.8], h_sd: 0.4}}
