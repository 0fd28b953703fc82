id: bounce.height-decay
title: Rebound heights do not grow
basis: A passive impact returns at most the energy it receives, so no apex is above the one before.
table: flights
fields:
  h: {column: apex_height, unit: size}
group: [object, run]
applies:
  - count(h) >= 2
constraint: next(h) <= h
tolerance: {relative: 0.05, because: spin can turn into height}
examples:
  - {expect: violated,  data: {h: [0.64 ± 0.01, 0.75 ± 0.01]}}
  - {expect: supported, data: {h: [0.75 ± 0.01, 0.52 ± 0.01]}}
  - {expect: uncertain, data: {h: [0.64 ± 0.08, 0.70 ± 0.08]}}
