conditions:
  pair:
    meaning: A row of `collisions`, with the velocity of one body relative to the other, before and after.
    fields:
      t: {unit: s}
      d: {column: size, unit: px}
      a_vx_in: {unit: px/s}
      a_vy_in: {unit: px/s}
      a_vx_out: {unit: px/s}
      a_vy_out: {unit: px/s}
      b_vx_in: {unit: px/s}
      b_vy_in: {unit: px/s}
      b_vx_out: {unit: px/s}
      b_vy_out: {unit: px/s}
      airborne: {default: 0}
      quality_a: {table: objects, column: quality, default: 1}
      quality_b: {table: b, column: quality, default: 1}
      roundness_a: {table: objects, column: roundness, default: 1}
      roundness_b: {table: b, column: roundness, default: 1}
    joins:
      b: {table: objects, by: {other: object}}
    define:
      both_trusted: min(quality_a, quality_b) >= 0.7 and min(roundness_a, roundness_b) >= 0.6
      x_in: (a_vx_in - b_vx_in) / d * 1 [size]
      y_in: (a_vy_in - b_vy_in) / d * 1 [size]
      x_out: (a_vx_out - b_vx_out) / d * 1 [size]
      y_out: (a_vy_out - b_vy_out) / d * 1 [size]
      approach: hypot(x_in, y_in)
      knocked: hypot(x_out - x_in, y_out - y_in) > 0.3 * approach

  one-impact:
    meaning: Only the two bodies take part in a collision, and they hit once.
    use: [pair, untouched, alone]
    fields:
      miss: {unit: size, default: 0}
      size_ratio: {default: 1}
    unless:
      - {id: one-body, if: "not 1 / 3 < size_ratio < 3", because: the smaller is so small that it may be a part of the larger}
      - {id: two-impacts, if: "miss > 0.5 [size]", because: "the paths do not meet at one point, so a cushion or a cue may have struck too"}
