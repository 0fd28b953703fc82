conditions:
  rebound:
    meaning: A row of `contacts` with the flights into and out of it, and `e`, the share of its speed that it returns.
    fields:
      kind: {unit: text}
      t: {unit: s}
      samples: {default: 10}
      v_in: {column: speed_in, unit: size/s}
      v_out: {column: speed_out, unit: size/s}
      h_in: {table: arrival, column: apex_height, unit: size, optional: true}
      h_out: {table: departure, column: apex_height, unit: size, optional: true}
      drop: {table: arrival, column: fall, unit: size, optional: true}
      climb: {table: departure, column: rise, unit: size, optional: true}
      fell: {table: arrival, column: fall_seen, unit: size, optional: true}
      rose: {table: departure, column: rise_seen, unit: size, optional: true}
      fell_again: {table: departure, column: fall_seen, unit: size, optional: true}
      growth_in: {table: arrival, column: growth, default: 1}
      growth_out: {table: departure, column: growth, default: 1}
      kinks_in: {table: arrival, column: kinks, default: 0}
      kinks_out: {table: departure, column: kinks, default: 0}
      gap_at: {column: pusher_gap, unit: size, optional: true}
      gap_in: {table: arrival, column: pusher_gap, unit: size, optional: true}
      gap_out: {table: departure, column: pusher_gap, unit: size, optional: true}
    joins:
      arrival: {table: flights, by: {segment_before: segment}}
      departure: {table: flights, by: {segment_after: segment}}
    define:
      rebounds: kind in ["bounce", "push"] and samples >= 5 and v_in > 0 and v_out > 0 and max(fell, rose) >= 0.3 [size]
      # Two apexes are measured far better than two speeds, where both arcs stand on one floor and the second is seen to turn.
      by_heights: default(exact(abs(log(h_out / h_in * drop / climb))), 1) < 0.25 and fell_again > 0.05 * rose
      e: sqrt(h_out / h_in) if by_heights else v_out / v_in
      slanted: not by_heights and max(abs(log(growth_in)), abs(log(growth_out))) > 0.1
    unless:
      - {id: glanced, if: kinks_in + kinks_out > 0, scores: true, because: "it may have grazed something, or frames were lost"}
      - {id: depth, if: slanted, because: "it also moves toward or away from the camera, which a slanting view adds to its rise and fall"}
