conditions:
  filmed:
    meaning: The track comes from a clip. A table has no weights to allow for the rare lawful twins of these laws.
    joins:
      pictures: {table: frames, take: {frames_seen: count(picture)}}
    fields:
      picture: {table: pictures, column: frame, optional: true}
    define:
      filmed: frames_seen > 0

  loose:
    meaning: No stick, rod or thread runs out of the object, and it is large enough for one to have been seen.
    fields:
      across: {table: objects, column: size, unit: px, default: 100}
      attached: {table: objects, default: 0}
    unless:
      - {id: attached, if: attached >= 0.5, because: "it is on a stick, rod or thread, which can move it"}
      - {id: too-small, if: "across < 12 [px]", because: "it is too small in the picture for a thread, a net or a rim to show"}

  ball:
    meaning: The object is round, and an ellipse parts it from the scene. A fist or a bright patch can be round without that.
    use: [round]
    fields:
      rim: {default: 1}
    unless:
      - {id: no-outline, if: rim < 0.55, because: "its outline is not clearly a ball's, so it may be part of something else"}

  stretch:
    meaning: The samples of one smooth stretch of a main object's motion, in the order of time.
    use: [trusted, ball, untouched, alone, loose, filmed]
    joins:
      whole: {table: stretches, by: [stretch]}
    fields:
      t: {unit: s}
      x: {unit: px}
      y: {unit: px}
      diameter: {table: whole, unit: px}
      extent: {table: whole, unit: size}
      rim: {table: whole, default: 1}
      scatter: {table: whole, unit: size, default: 0}
      depth_travel: {table: whole, unit: size, default: 0}
      soft_turns: {table: whole, default: 0}
      gap: {table: whole, column: pusher_gap, unit: size, optional: true}
      body_gap: {table: whole, unit: size, default: 10}
    constants: {reach: 0.15 size, room: 0.15 size}
    define:
      span: exact(spread(t))
      tau: t - exact(mean(t))
      scale: mean(diameter) / 1 [size]
      # In fewer samples a knock cannot be told from a gradual change.
      long_enough: count(t) >= 10
    applies:
      - {if: followed, else: no main object was followed well enough}
    unless:
      - {id: unresolved, if: scatter > 0.035 * extent, because: "it jiggles too fast for these frames to follow"}

  no-swing:
    meaning: A `stretch` of an object that does not turn back gently at both ends of its range, as on a thread or a spring.
    unless:
      - {id: swinging, if: soft_turns > 0, because: "it swings to and fro, as on a thread or a spring"}

  even-ground:
    meaning: >-
      A `stretch` that no curved track explains. On one, the squared speed grows with the depth and shrinks with the
      distance run, by a friction of up to 0.2. What looks level may be tilted, and more so if it leads away.
    fields:
      speed: {unit: size/s, default: 0}
      run: {unit: size, default: 0}
      down_x: {table: scene, default: 0}
      down_y: {table: scene, default: 1}
    define:
      depth: (x * down_x + y * down_y) / scale
      # What is left of each once a steady slope and a steady force are taken out.
      dip: exact(depth - mean(depth) - trend(depth, run) * (run - mean(run)))
      surge: exact(speed^2 - mean(speed^2) - trend(speed^2, run) * (run - mean(run)))
      pull: trend(surge, dip)
      friction: exact(trend(depth, run) - trend(speed^2, run) / pull)
      tilt: 0.25 + 0.5 * mean(depth_travel) / spread(run)
      rolling: spread(run) > 1.5 [size] and pull * rms(dip) > 0.7 * rms(surge) and -tilt < friction < 0.2 + tilt
    unless:
      - {id: hollow, if: rolling, because: "it is fastest where it is lowest, as on a curved track"}
      - {id: end-on, if: depth_travel > 2 * extent, because: "it runs toward the camera or away, so that a hollow in its way would not show"}
