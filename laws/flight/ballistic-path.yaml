id: flight.ballistic-path
title: A free arc is a parabola
basis: >-
  In free flight only gravity acts, so the path is a parabola in space. A camera divides it by the depth, which is
  a parabola too if the camera looks up or down.
table: motion
group: [object, segment]
where: not missing(extent)
fields:
  t: {unit: s}
  x: {unit: px}
  y: {unit: px}
  d: {column: size, unit: px}
  extent: {table: flights, unit: size}
  rise: {table: flights, column: rise_seen, unit: size}
  fall: {table: flights, column: fall_seen, unit: size}
  rebounded: {table: flights}
  rebounds: {table: flights}
  kinks: {table: flights}
  handled: {table: flights, default: 0}
  acceleration_range: {table: flights, default: 1}
  gap: {table: flights, column: pusher_gap, unit: size, default: 10}
  down_x: {table: scene, default: 0}
  down_y: {table: scene, default: 1}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
define:
  tau: t - mean(t)
  depth: 1 + c * tau + q * tau^2
  x_fit: (x0 + vx * tau + ax * tau^2 / 2) / depth + mean(x)
  y_fit: (y0 + vy * tau + ay * tau^2 / 2) / depth + mean(y)
  diameter: mean(d) / 1 [size]
  misfit: rms(hypot(x - x_fit, y - y_fit)) / diameter
  arch: min(mean(rise), mean(fall))
  # Only a flight from a floor back to that floor shows that no unseen hand or rim took part.
  floor_to_floor: mean(rebounded) + mean(rebounds) == 2 and abs(mean(rise - fall)) < 0.3 * arch
  # A ball that rolls up a ramp and back is pulled sideways, and a pendulum seen end on seems to fall upward.
  falls_down: down_y > -0.5 and exact(abs(ax * down_y - ay * down_x)) < exact(ax * down_x + ay * down_y)
fit:
  equations: [x == x_fit, y == y_fit]
  parameters:
    x0: {unit: px}
    y0: {unit: px}
    vx: {unit: px/s}
    vy: {unit: px/s}
    ax: {unit: px/s^2}
    ay: {unit: px/s^2}
    c: {unit: 1/s, min: -0.8 / spread(t), max: 0.8 / spread(t)}
    q: {unit: 1/s^2, min: -0.8 / spread(t)^2, max: 0.8 / spread(t)^2}
  spare: 8
applies:
  - {if: "mean(extent) >= 1 [size]", else: no flight is longer than the object itself}
unless:
  - {id: pushed, if: "mean(gap) < 0.5 [size]", because: a hand or tool was near enough to steer it}
  - {id: carried, if: mean(handled) == 1 and not floor_to_floor, because: someone handles it and may be carrying it}
  - {id: tumbling, if: mean(roundness) < 0.6, because: the centre of an uneven outline is not its centre of mass}
  - {id: glanced, if: mean(kinks) > 0, scores: true, because: "it may have grazed something, or frames were lost"}
  - {id: slow-motion-ramp, if: mean(acceleration_range) > 10, scores: true, because: the clip may ramp into or out of slow motion}
  - {id: lift, because: "it is light, winged or spinning fast, so the air steers it"}
  - {id: obstacle, because: "it touches a rim, a net or a thread"}
constraint: misfit <= 0
tolerance:
  absolute: 0.04 [size] + (0.008 + 0.2 / count(t)) * mean(extent)
  because: >-
    drag, spin, lens distortion and an uneven outline move a real ball this far from a parabola, and uneven
    frames by a tenth of a step
quantities: {misfit: misfit}
summary:
  supported: From {start} to {end} the flight keeps within {misfit} of a parabola.
  violated: From {start} to {end} the flight strays from any parabola by {misfit} on average, with nothing touching it.
  uncertain: From {start} to {end} the flight lies {misfit} from a parabola, too near the measuring error to tell.
witness: flight
credit: 0.5
decisive: arch >= 0.5 [size] and arch >= 0.1 * mean(extent)
convicts: floor_to_floor and falls_down and arch >= 0.7 [size] and mean(roundness) >= 0.7 and mean(quality) >= 0.7
explained_by: [retiming]
examples:
  - name: a thrown ball
    expect: supported
    data: &arc
      {segment: 0, flights.segment: [0], d: 20, extent: [8], rise: [5], fall: [5], rebounded: [1], rebounds: [1], kinks: [0],
       t: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1], x: [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100],
       y: [100, 64, 36, 16, 4, 0, 4, 16, 36, 64, 100], x_sd: 0.3, y_sd: 0.3}
  - name: up and down at one speed
    expect: violated
    data: {<<: *arc, y: [100, 80, 60, 40, 20, 0, 20, 40, 60, 80, 100]}
  - name: the same, blurred
    expect: uncertain
    data: {<<: *arc, y: [100, 80, 60, 40, 20, 0, 20, 40, 60, 80, 100], x_sd: 7, y_sd: 7}
