id: orbit.kepler-third
title: The square of an orbit's period goes as the cube of its size
basis: For light bodies round one heavy one, a^3 / T^2 is G M / (4 pi^2), the same for all.
table: orbits
group: [centre]
fields:
  body: {unit: text, default: a body}
  a: {column: semi_major_axis, unit: au}
  T: {column: period, unit: day}
constants:
  G: 6.6743e-11 ± 1.5e-15 m^3/kg/s^2
define:
  mass: 4 * pi^2 * a^3 / (G * T^2)
applies:
  - {if: count(mass) >= 3, else: there are fewer than three orbits to compare}
constraint: mass == median(mass)
tolerance: {relative: 0.01, because: "the orbiting body's own mass, and the pull of the others, are left out"}
quantities:
  central_mass: {value: median(mass), unit: kg}
summary:
  supported: All {checks} orbits imply one central mass, {central_mass}.
  violated: The orbit of {body} implies a central mass of {mass}, and the others {central_mass}.
examples:
  - expect: supported
    data:
      body: [Mercury, Venus, Earth, Mars, Jupiter]
      a: [0.3871, 0.7233, 1.0, 1.5237, 5.2034]
      T: [87.97, 224.70, 365.26, 686.98, 4332.6]
    quantities: {central_mass: 1.989e30 ± 0.002e30}
  - expect: violated
    data: {a: [0.3871, 0.7233, 1.0, 1.5237], T: [87.97, 224.70, 365.26, 556.5]}
