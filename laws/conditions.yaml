conditions:
  trusted:
    meaning: The object is one of the main ones, and is followed well enough to rest a verdict on. One that is only `followed` is still weighed.
    fields:
      quality: {table: objects, default: 1}
      prominence: {table: objects, default: 1}
    define:
      trusted: quality >= 0.65 and prominence >= 0.5
      followed: quality >= 0.5 and prominence >= 0.3

  round:
    meaning: The object is a ball. Any other shape can tumble, which moves the centre of its outline and trades spin for speed.
    fields:
      roundness: {table: objects, default: 1}
    unless:
      - {id: tumbling, if: roundness < 0.6, because: "it is not round, and a tumbling shape moves in ways that a ball cannot"}

  untouched:
    meaning: Hands, feet and tools were looked for, and none came within `reach`. Where nobody looked, that is unknown.
    fields:
      gap: {column: pusher_gap, unit: size, optional: true}
    constants: {reach: 0.5 size}
    unless:
      - {id: pushed, if: gap < reach, because: a hand or tool was near enough to push it}

  alone:
    meaning: No other tracked object came within `room`.
    fields:
      body_gap: {unit: size, default: 10}
    constants: {room: 0.5 size}
    unless:
      - {id: struck, if: body_gap < room, because: another object was near enough to hit it}

  steady-clock:
    meaning: The clip does not ramp into or out of slow motion, which changes every acceleration fourfold if it halves the speed.
    fields:
      acceleration_range: {default: 1}
    unless:
      - {id: slow-motion-ramp, if: acceleration_range > 3.5, scores: true, because: the clip may ramp into or out of slow motion}

  true-speed:
    meaning: The analyst says that the clip plays at its true speed, or its impacts are heard live and unslowed.
    fields:
      real_time: {table: scene, default: 0}
      heard_live: {table: sync, column: live, default: 0}
    define:
      true_speed: max(real_time) > 0.5 or max(heard_live) >= 0.5
