id: spring.hooke
title: A spring stretches in proportion to its load
basis: Below its elastic limit, a spring's force is its stiffness times its extension.
table: loads
fields:
  m: {column: mass, unit: kg}
  L: {column: length, unit: cm}
constants:
  g: 9.81 ± 0.02 m/s^2
define:
  model: L0 + m * g / k
fit:
  equations: L == model
  parameters:
    L0: {unit: cm, start: min(L)}
    k: {unit: N/m, start: "g / trend(L, m)"}
  spare: 2
constraint: L == model and k > 0
tolerance:
  - {absolute: 0.01 * spread(L), because: a coil spring is linear to about 1 % of its range}
  - {}
quantities:
  stiffness: k
  free_length: L0
summary:
  supported: The spring is linear, with a stiffness of {stiffness}.
  violated: Under {m:g} the spring is {L} long, and a linear one would be {model}.
examples:
  - expect: supported
    data: {m: [0.1, 0.2, 0.3, 0.4, 0.5], L: [13.93, 17.84, 21.78, 25.69, 29.62], L_sd: 0.05}
    quantities: {stiffness: 25 ± 0.1}
  - name: loaded past its elastic limit
    expect: violated
    data: {m: [0.1, 0.2, 0.3, 0.4, 0.5], L: [13.93, 17.84, 21.78, 26.5, 34.0], L_sd: 0.05}
  - expect: not_applicable
    data: {m: [0.1, 0.2], L: [13.93, 17.84]}
