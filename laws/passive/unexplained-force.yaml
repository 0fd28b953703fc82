id: passive.unexplained-force
title: An untouched body moves as gravity, friction and drag allow
basis: >-
  Between impacts, a body that nothing drives is flying, rolling or sliding under one steady force and drag, or is
  swinging on a thread or a spring. Whatever the better of those two fits leaves over is a force with no source.
table: paths
group: [object, stretch]
use: [stretch, even-ground]
fields:
  ax: {unit: px/s^2}
  ay: {unit: px/s^2}
  recession: {table: whole}
  bend: {table: whole, column: recession_bend, default: 0}
  sweeps: {table: whole}
  t_furthest: {table: whole, unit: s}
  top_speed: {table: whole, unit: size/s}
define:
  # A steady force, less drag k, seen from a distance that changes as the apparent size says.
  pulled: (exp(-k * tau) - 1 + k * tau) / k^2
  distance: 1 + c * tau + q * tau^2
  x_free: exact(mean(x)) + (x0 + vx * tau + fx * pulled) / distance
  y_free: exact(mean(y)) + (y0 + vy * tau + fy * pulled) / distance
  # A damped swing along an arc. It may also circle, if most of a cycle is seen: any short curve fits an ellipse.
  sideways: exp(-damping * tau) * sin(rate * (t - t0)) * (1 + tanh(2 * (rate * span - 5))) / 2
  width: mean(extent) * scale / 2
  angle: exp(-damping * tau) * cos(rate * (t - t0))
  x_swing: exact(mean(x)) + x1 + x2 * angle + x3 * angle^2 + x4 * sideways
  y_swing: exact(mean(y)) + y1 + y2 * angle + y3 * angle^2 + y4 * sideways
  # The first and last samples may belong to the knocks that end the stretch.
  inner: 0 < index() < count(t) - 1
  free_miss: exact(rms(hypot(x - x_free, y - y_free), where=inner)) / scale
  swing_miss: exact(rms(hypot(x - x_swing, y - y_swing), where=inner)) / scale
  miss: min(free_miss, swing_miss)
  # Shares of the extent that neither model covers: slopes that are seen end on, and a swing's overtones.
  end_on: 0.01 * abs(recession) + min(0.035, 0.015 * max(0, depth_travel / extent - 0.7))
  overtones: 0.01 if soft_turns > 0 else 0
  # The missing force, for each unit of mass, and where it is greatest away from the ends, which say little.
  fx_left: exact(ax - (diff(x_free, t, 2) if free_miss <= swing_miss else diff(x_swing, t, 2)))
  fy_left: exact(ay - (diff(y_free, t, 2) if free_miss <= swing_miss else diff(y_swing, t, 2)))
  prominent: hypot(fx_left, fy_left) * (1 - (2 * tau / span)^2)^2
  peak: exact(prominent) >= exact(max(prominent))
  t_peak: first(t, where=peak)
fit:
  - equations: [x == x_free, y == y_free]
    parameters:
      {x0: {unit: px}, y0: {unit: px}, vx: {unit: px/s}, vy: {unit: px/s}, fx: {unit: px/s^2}, fy: {unit: px/s^2},
       k: {unit: 1/s, start: 0.5 / span, min: 0.02 / span, max: 8 / span},
       c: {unit: 1/s, min: "(max(-1.2, min(0, mean(recession))) - 0.1) / span", max: "(min(1.2, max(0, mean(recession))) + 0.1) / span"},
       q: {unit: 1/s^2, min: "(max(-1.2, min(0, 1.3 * mean(bend))) - 0.1) / span^2", max: "(max(0, 1.3 * mean(bend)) + 0.1) / span^2"}}
    where: inner
    steps: 10
  - equations: [x == x_swing, y == y_swing]
    parameters:
      {x1: {unit: px}, y1: {unit: px}, x2: {unit: px}, y2: {unit: px}, x3: {unit: px}, y3: {unit: px},
       x4: {unit: px, min: -width, max: width}, y4: {unit: px, min: -width, max: width},
       rate: {unit: 1/s, start: [pi * mean(sweeps) / span, pi * mean(sweeps) / span / 2], min: 3 / span},
       t0: {unit: s, start: mean(t_furthest)},
       damping: {unit: 1/s, min: 0, max: 1 / span}}
    where: inner
    steps: 10
unless:
  - {id: driven, because: "a motor, a magnet, a thread or the wind acts on it, or the ground is uneven"}
constraint: miss <= first(scatter)
tolerance:
  absolute: 0.3 [px] / scale + mean((0.003 + end_on + overtones) * extent + 0.001 [s] * top_speed)
  because: pixels, the lens, perspective, hidden slopes, and spin and air at speed move a real track this far
quantities:
  miss: miss
  force_x: first(fx_left, where=peak) / scale
  force_y: first(fy_left, where=peak) / scale
moment: t_peak
summary:
  supported: &kept From {start} to {end} the object moves as gravity and friction alone would move it.
  tolerated: *kept
  violated: From {start} to {end} the object's speed or course changes with nothing touching it, in a way that gravity and friction cannot give.
  uncertain: From {start} to {end} the object's path is a little off any that gravity and friction give.
witness: unexplained force
decisive: mean(extent) >= 3 [size] and count(t) >= 10 and mean(roundness) >= 0.6
convicts: filmed and trusted and long_enough
explained_by: [retiming]
examples:
  - name: a throw
    expect: supported
    data: &stretch
      {stretch: 0, stretches.stretch: [0], diameter: [20], gap: [10], extent: [8], scatter: [0.02 ± 0.005], recession: [0],
       sweeps: [1], t_furthest: [0], top_speed: [8], ax: 0, ay: 0,
       t: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1], x_sd: 0.3, y_sd: 0.3,
       x: [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110], y: [100, 64, 36, 16, 4, 0, 4, 16, 36, 64, 100, 144]}
  - name: a swing
    expect: supported
    data:
      {<<: *stretch, sweeps: [1.8],
       x: [80, 70.2, 43.2, 5.7, -33.3, -64.1, -79.2, -74.9, -52.3, -16.9, 22.7, 56.7], y: [-15, -11.6, -4.4, -0.1, -2.6, -9.6, -14.7, -13.2, -6.4, -0.7, -1.2, -7.5]}
  - name: a ball that nearly stops and then rolls on
    expect: violated
    data:
      {<<: *stretch, x: [0, 20, 36, 46, 50, 51, 53, 60, 74, 94, 116, 138], y: 0}
  - name: the same, in a hand
    expect: uncertain
    data:
      {<<: *stretch, gap: [0], x: [0, 20, 36, 46, 50, 51, 53, 60, 74, 94, 116, 138], y: 0}
  - name: a ball that hurries through a hollow
    expect: uncertain
    data:
      {<<: *stretch, x: [0, 6, 13, 23, 38, 60, 84, 104, 117, 125, 131, 137], y: [0, 0, 1, 4, 12, 18, 17, 9, 3, 1, 0, 0],
       speed: [3, 3.2, 4.3, 6.5, 9.5, 11.7, 11.3, 8.6, 5.4, 3.5, 3, 3], run: [0, 0.3, 0.7, 1.2, 2, 3.2, 4.4, 5.4, 6.1, 6.6, 6.9, 7.2]}
