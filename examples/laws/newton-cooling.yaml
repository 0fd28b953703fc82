id: heat.newton-cooling
title: A warm body cools exponentially toward the room
basis: Heat is lost in proportion to the excess temperature, so the excess decays with one time constant.
table: readings
order: t
fields:
  t: {unit: min}
  T: {column: temperature, unit: degC}
define:
  model: room + excess * exp(-(t - first(t)) / tau)
fit:
  equations: T == model
  parameters:
    room: {unit: degC, start: last(T)}
    excess: {unit: K, start: first(T) - last(T)}
    tau: {unit: min, start: [spread(t) / 5, spread(t)], min: spread(t) / 100, max: 100 * spread(t)}
  spare: 3
unless:
  - {id: evaporation, because: an open liquid also cools by evaporating}
constraint: rms(T - model) <= 0
tolerance: {absolute: 0.5 K, because: convection is a little faster than linear in the excess}
quantities:
  time_constant: tau
  room: room
  first_rate: {value: "first(diff(model, t))", unit: K/min}
summary:
  supported: It cools toward {room} with a time constant of {time_constant}.
  violated: The readings miss the best exponential by {rms(T - model)}.
examples:
  - expect: supported
    data: {t: [0, 5, 10, 15, 20, 30, 45], T: [80.0, 66.7, 56.4, 48.3, 42.1, 33.4, 26.3], T_sd: 0.1}
    quantities: {time_constant: 20 ± 0.2, room: 20 ± 0.3, first_rate: -3 ± 0.05}
  - name: it warms up again
    expect: violated
    data: {t: [0, 5, 10, 15, 20, 30, 45], T: [80.0, 66.7, 56.4, 48.3, 55.0, 43.4, 30.3], T_sd: 0.1}
