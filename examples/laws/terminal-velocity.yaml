id: drag.terminal-velocity
title: A body falling through air levels off at the speed where drag equals weight
basis: With drag proportional to the square of speed, a body released at rest follows v = v_t tanh(g t / v_t).
table: fall
fields:
  t: {unit: s}
  v: {column: speed, unit: m/s}
constants:
  g: 9.81 ± 0.02 m/s^2
define:
  model: v_t * tanh(g * t / v_t)
fit:
  equations: v == model
  parameters:
    v_t: {unit: m/s, start: max(v), min: 0.01 m/s}
  spare: 3
constraint: v == model
tolerance: {relative: 0.03, because: the drag coefficient drifts with the Reynolds number}
quantities:
  terminal_speed: v_t
  last_acceleration: last(diff(model, t))
summary:
  supported: The fall levels off toward {terminal_speed}, as air drag predicts.
  violated: At {time} the speed is {v}, and a fall through air would give {model}.
examples:
  - expect: supported
    data: {t: [0.2, 0.4, 0.6, 0.9, 1.3, 2.0], v: [1.90, 3.45, 4.52, 5.40, 5.83, 5.98], v_sd: 0.02}
    quantities: {terminal_speed: 6.0 ± 0.05}
  - name: one steady speed from the start
    expect: violated
    data: {t: [0.2, 0.4, 0.6, 0.9, 1.3, 2.0], v: 6, v_sd: 0.02}
  - expect: uncertain
    data: {t: [0.2, 0.4, 0.6, 0.9, 1.3, 2.0], v: [1.9, 3.2, 4.9, 5.1, 6.1, 5.8], v_sd: 0.5}
