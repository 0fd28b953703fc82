id: object.permanence
title: Nothing appears, vanishes, splits or merges in the open
basis: >-
  Solid things come into view past an edge or from behind something, and leave the same way. A lost track is no
  evidence: only a place seen to be empty counts.
table: objects
group: [object]
where: kind == "body" and quality >= 0.6 and not (begins == "lost" and ends == "lost")
fields:
  kind: {unit: text}
  begins: {unit: text}
  ends: {unit: text}
  t_start: {unit: s}
  t_end: {unit: s}
  quality: {}
  roundness: {}
  shot_start: {table: shots, column: t_start, unit: s}
  shot_end: {table: shots, column: t_end, unit: s}
define:
  appears: begins in ["open", "fused"]
  vanishes: ends in ["open", "fused"]
  object_lasts: begins in ["shot", "edge"] and ends in ["shot", "edge"]
  moment: t_start if appears else t_end
applies:
  - {if: appears or vanishes or object_lasts, else: no object is followed from the start of a shot to its end}
unless:
  - id: title
    if: (appears or vanishes) and min(moment - shot_start, shot_end - moment) < 0.15 [s]
    because: it happens at the very start or end of the shot, where title frames and fades lie
  - {id: bursts, because: "it is a bubble, a balloon, a light or a drawn graphic, or it breaks"}
  - {id: hidden, because: "it passes behind something, or drops into a pocket"}
constraint: not appears and not vanishes
summary:
  supported: The object stays in existence from {start} to {end}.
  violated: At {moment} an object appears, vanishes, splits or merges in the open, with nothing to hide it.
witness: permanence
decisive: false
convicts: roundness >= 0.75 and quality >= 0.7
examples:
  - expect: supported
    data: &ball
      {kind: body, object: [0], begins: shot, ends: shot, t_start: 0, t_end: 4, quality: 0.9, roundness: 0.95, shot_start: [0], shot_end: [4]}
  - expect: violated
    data: {<<: *ball, ends: open, t_end: 2}
  - name: a title frame
    expect: uncertain
    data: {<<: *ball, begins: open, t_start: 0.04}
