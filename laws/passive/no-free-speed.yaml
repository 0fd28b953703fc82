id: passive.no-free-speed
title: A knock from something at rest adds no speed
basis: Floors, walls and edges do no work, so a body leaves any of them no faster than it came.
table: stretches
group: [object]
order: t_start
use: [trusted, ball, untouched, alone, loose, filmed]
when: {if: not missing(v_out), else: no object was followed through a knock}
fields:
  t_start: {unit: s}
  t_end: {unit: s}
  v_in: {column: speed_in, unit: size/s}
  v_out: {column: speed_out, unit: size/s}
  turn: {unit: rad}
  extent: {unit: size, default: 1}
  depth_travel: {unit: size, default: 0}
  drop: {column: knock_drop, unit: size}
  drift: {column: knock_drift, unit: size/s, default: 0}
  top_speed: {unit: size/s}
  gap: {column: knock_pusher_gap, unit: size, optional: true}
  own_gap: {column: body_gap, unit: size, default: 10}
  knock_gap: {column: knock_body_gap, unit: size, default: 10}
constants: {reach: 0.3 size, room: 0.15 size}
define:
  body_gap: min(own_gap, knock_gap, next(own_gap))
applies:
  - {if: followed, else: no main object was followed well enough}
unless:
  - {id: depth, if: depth_travel > 0.7 * extent, because: "it came toward the camera or away from it, which hid part of its speed"}
  - {id: sped-up, if: turn < 0.15, because: "it keeps its course, so the clip may change speed there"}
  - {id: downhill, if: "drop > 0.1 [size]", because: it drops as it goes}
  - {id: driven, because: "something too small or fast to track hits it, or the surface moves"}
constraint: v_out <= v_in
tolerance:
  relative: 0.1 + sin(turn)
  absolute: 0.1 * top_speed + drift
  because: steady forces go on acting, spin can turn into speed, and a slanting view shortens some directions more than others
summary:
  supported: At {t_end} the object leaves a knock no faster than it came.
  violated: At {t_end} the object suddenly goes {v_out / v_in} times as fast, with nothing to push it.
  uncertain: It is unclear whether the object gains speed at {t_end}.
witness: knock
decisive: false
convicts: filmed and trusted
explained_by: [retiming, reversal]
examples:
  - name: a ball leaves a wall more slowly
    expect: supported
    data: &knock {t_start: [0, 1.05], t_end: [1, 2], v_in: [6 ± 0.2, null], v_out: [4 ± 0.2, null], turn: 3.1, drop: 0,
                  top_speed: 7, gap: 10}
  - name: it leaves twice as fast
    expect: violated
    data: {<<: *knock, v_out: [12 ± 0.2, null]}
  - name: the same, off a bat
    expect: uncertain
    data: {<<: *knock, v_out: [12 ± 0.2, null], gap: 0}
  - name: the same, off a ball that is near only at the knock
    expect: uncertain
    data: {<<: *knock, v_out: [12 ± 0.2, null], knock_gap: 0}
