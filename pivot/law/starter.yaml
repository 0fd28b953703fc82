# A PIVOT law. It works as it stands: change it a line at a time, and after each change run
#   pivot laws test THIS_FILE
# docs/law-language.md lists every key.
id: my.law
title: Rebound heights do not grow
basis: A passive impact returns at most the energy it receives, so no apex is above the one before.

# The table whose rows are checked: one from `pivot laws fields`, or any name.
# A CSV file given to `pivot check` stands for it.
table: flights

# The symbols of the formulas. Any unit of the same dimension converts; `size` is the object's diameter.
fields:
  h: {column: apex_height, unit: size}

# One finding for each object and run. A column that the table lacks is passed over.
group: [object, run]

# All must hold, or the law is reported as not applicable.
applies:
  - {if: count(h) >= 2, else: there were fewer than two rebounds}

# What must hold on every row. Write a number with a unit as 9.81 [m/s^2].
constraint: next(h) <= h

# A share of the right-hand side; `absolute: 0.1 size` can stand beside it or in its place.
tolerance: {relative: 0.05, because: spin can turn into height}

# What lawful footage does that would break the constraint. With `if:` and a condition, the engine checks it.
unless:
  - {id: pushed, because: a hand or foot pushed the ball}

# The finding's sentence. Braces hold formulas, which are read on the worst row.
summary:
  violated: The ball rose to {next(h)} after {h}.

# Cases for `pivot laws test`, by symbol, in each field's unit.
examples:
  - {expect: violated, data: {h: [0.64 ± 0.01, 0.75 ± 0.01]}}
  - {expect: supported, data: {h: [0.75 ± 0.01, 0.52 ± 0.01]}}
  - {expect: uncertain, data: {h: [0.64 ± 0.08, 0.70 ± 0.08]}}
