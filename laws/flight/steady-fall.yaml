id: flight.steady-fall
title: The pull on a falling body does not grow
basis: Gravity is constant and drag grows with speed, so a fall's acceleration can only stay or lessen.
table: motion
group: [object, segment]
use: [trusted, untouched]
where: {if: "fall >= 2 [size] and rise < 0.1 * fall and s > 0.04 * fall", else: no long fall was seen}
fields:
  t: {unit: s}
  s: {column: distance, unit: size}
  rise: {table: flights, column: rise_seen, unit: size}
  fall: {table: flights, column: fall_seen, unit: size}
  growth: {table: flights, default: 1}
  kinks: {table: flights, default: 0}
  gap: {table: flights, column: pusher_gap, unit: size, optional: true}
  bend: {table: segments, unit: size, default: 0}
define:
  tau: t - mean(t)
  s_fit: s0 + v * tau + a * tau^2 / 2 + j * tau^3 / 6
  early: a - j * spread(t) / 3
  late: a + j * spread(t) / 3
fit:
  equations: [s == s_fit]
  parameters: {s0: {unit: size}, v: {unit: size/s}, a: {unit: size/s^2}, j: {unit: size/s^3}}
  spare: 6
applies:
  - {if: exact(a * spread(t)) > 0.8 * exact(v), else: the object is not seen to gather much speed as it falls}
unless:
  - {id: nearing, if: growth > 1.15, because: it comes toward the camera}
  - {id: guided, if: bend > 0.04 * fall or kinks > 0, because: "its path bends, as on a thread or a ramp"}
  - {id: sudden, if: exact(late) > 12 * exact(early), because: "it may have rolled off an edge, or the clip ramps out of slow motion"}
  - {id: slips-free, if: "exact(late) > 100 [size/s^2] and exact(late) > 4 * exact(early)", because: "it ends as fast as a real ball falls, so a net or a rim may have held it back at first"}
constraint: late - early <= 0
tolerance: {absolute: 0.45 * abs(a), because: perspective and a slow release can make the pull seem to grow}
quantities: {early: early, late: late}
summary:
  supported: From {start} to {end} the object falls under a pull that does not grow.
  violated: From {start} to {end} gravity grows stronger as the object falls, from {early} to {late}.
  uncertain: The fall from {start} to {end} is too brief to compare its start with its end.
witness: flight
decisive: false
convicts: trusted
explained_by: [retiming]
examples:
  - expect: supported
    data: &fall
      {gap: [10], segment: 0, flights.segment: [0], rise: [0], fall: [14], s_sd: 0.01,
       t: [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.2], s: [0.9, 1.6, 2.5, 3.6, 4.9, 6.4, 8.1, 10, 12.1, 14.4]}
  - expect: violated
    data: {<<: *fall, s: [0.67, 1.04, 1.65, 2.56, 3.83, 5.52, 7.69, 10.4, 13.71, 17.68]}
  - expect: uncertain
    data: {<<: *fall, s: [0.67, 1.04, 1.65, 2.56, 3.83, 5.52, 7.69, 10.4, 13.71, 17.68], s_sd: 0.3}
  - name: a ball slips out of a net
    expect: uncertain
    data: {<<: *fall, s: [0.67, 0.8, 1, 1.35, 1.9, 2.75, 3.95, 5.6, 7.75, 10.5], t: [0.03, 0.06, 0.09, 0.12, 0.15, 0.18, 0.21, 0.24, 0.27, 0.3]}
