id: object.permanence
title: Nothing appears, vanishes, splits or merges in the open
basis: >-
  Solid things come into view past an edge or from behind something, and leave the same way. A lost track is no
  evidence: only a place seen to be empty counts.
table: objects
group: [object]
where: {if: kind == "body" and quality >= 0.6, else: no object is followed well}
fields:
  kind: {unit: text}
  begins: {unit: text}
  ends: {unit: text}
  t_start: {unit: s}
  t_end: {unit: s}
  absent: {default: 1}
  quality: {}
  roundness: {}
  shot_start: {table: shots, column: t_start, unit: s}
  shot_end: {table: shots, column: t_end, unit: s}
  left: {table: leaving, column: t_end, unit: s, optional: true}
  arrived: {table: arriving, column: t_start, unit: s, optional: true}
  opening: {table: opens, column: kind, unit: text, optional: true}
  opened: {table: opens, column: t_start, unit: s, optional: true}
  closing: {table: closes, column: kind, unit: text, optional: true}
  closed: {table: closes, column: t_end, unit: s, optional: true}
joins:
  opens: {table: segments, by: [object], time: opened, nearest: t_start, within: 0.3 s}
  closes: {table: segments, by: [object], time: closed, nearest: t_end, within: 0.3 s}
  leaving: {table: objects, by: [shot], time: left, between: ["t_start - 0.3 [s]", "t_start + 0.3 [s]"], take: {just_left: count(left)}}
  arriving: {table: objects, by: [shot], time: arrived, between: ["t_end - 0.3 [s]", "t_end + 0.3 [s]"], take: {just_arrived: count(arrived)}}
define:
  appears: begins in ["open", "fused"]
  vanishes: ends in ["open", "fused"]
  object_lasts: begins in ["shot", "edge"] and ends in ["shot", "edge"]
  moment: t_start if appears else t_end
  unaccounted: absent if appears or vanishes else 0
  event: >-
    "appears out of nothing" if begins == "open" else "splits off from another" if begins == "fused"
    else "vanishes" if ends == "open" else "merges into another"
applies:
  - {if: appears or vanishes or object_lasts, else: no object is followed from the start of a shot to its end}
unless:
  - id: title
    if: (appears or vanishes) and min(moment - shot_start, shot_end - moment) < 0.15 [s]
    because: it happens at the very start or end of the shot, where title frames and fades lie
  - id: jump-cut
    if: begins == "open" and default(just_left, 0) > 0 or ends == "open" and default(just_arrived, 0) > 0
    because: another object comes or goes at that moment, as at a cut or a fade
  - id: another-take
    if: begins == "open" and not missing(opening) and opening == "rest" or ends == "open" and not missing(closing) and closing == "rest"
    because: it lies still then, so a cut to another take would leave no other trace
  - {id: bursts, because: "it is a bubble, a balloon, a light or a drawn graphic, or it breaks"}
  - {id: hidden, because: "it passes behind something, or drops into a pocket"}
constraint: unaccounted <= 0
tolerance: {absolute: 0.5, because: blur and a like background can hide this much of an object that is still there}
quantities: {unaccounted: unaccounted}
summary:
  supported: The object stays in existence from {start} to {end}.
  violated: At {moment} an object {event} in the open, with nothing to hide behind.
witness: permanence
decisive: false
convicts: roundness >= 0.75 and quality >= 0.7
examples:
  - expect: supported
    data: &ball
      {kind: body, object: [0], begins: shot, ends: shot, t_start: 0, t_end: 4, quality: 0.9, roundness: 0.95, shot_start: [0], shot_end: [4]}
  - expect: violated
    data: {<<: *ball, ends: open, t_end: 2, absent: [0.95 ± 0.05]}
  - name: a title frame
    expect: uncertain
    data: {<<: *ball, begins: open, t_start: 0.04}
  - name: a die that has come to rest is gone, and the next is thrown
    expect: uncertain
    data: {<<: *ball, ends: open, t_end: 2, absent: [0.95 ± 0.05], closing: [rest], closed: [2], segments.object: [0]}
  - name: one ball goes and another comes, as in a fade
    expect: uncertain
    data: {<<: *ball, object: [0, 1], begins: [shot, open], ends: [open, shot], t_start: [0, 1.9], t_end: [2, 4], absent: 0.95 ± 0.05}
