id: passive.lasting-force
title: On one straight course, a body keeps speeding up or keeps slowing
basis: >-
  A slope pulls alike all along it, and friction only holds a body back. To go from gaining speed to losing it, or the
  reverse, a body must reach a different slope, and its course bends there.
table: stretches
group: [object]
order: t_start
use: [trusted, ball, untouched, alone, loose, filmed, no-swing]
when: {if: gentle and crookedness < 0.03, else: nothing was seen to change pace on a straight course}
fields:
  t_start: {unit: s}
  t_end: {unit: s}
  a_in: {column: gain_in, unit: size/s^2}
  a_out: {column: gain_out, unit: size/s^2}
  v_in: {column: speed_in, unit: size/s}
  v_out: {column: speed_out, unit: size/s}
  drift: {column: knock_drift, unit: size/s, default: 0}
  turn: {unit: rad}
  crookedness: {}
  descent: {column: course_descent, unit: rad, default: 0}
  extent: {unit: size}
  depth_travel: {unit: size, default: 0}
  soft_turns: {default: 0}
  gap: {column: knock_pusher_gap, unit: size, optional: true}
  own_gap: {column: body_gap, unit: size, default: 10}
  knock_gap: {column: knock_body_gap, unit: size, default: 10}
# A ball that has just hit another still has its spin, which can drive it.
constants: {reach: 0.3 size, room: 1 size}
define:
  body_gap: min(own_gap, knock_gap, next(own_gap))
  gentle: turn < 0.5 and exact(abs(v_out - v_in)) < 0.35 * exact(max(v_in, v_out)) + drift
  # How far each acceleration moves the body from where a steady speed would have it.
  lead_in: a_in * (t_end - t_start)^2 / 8
  lead_out: a_out * next(t_end - t_start)^2 / 8
  sense: 1 if exact(a_in) > 0 else -1
  reversal: min(sense * lead_in, -sense * lead_out)
  event: '"speeds up and then slows" if sense > 0 else "slows and then speeds up"'
applies:
  - {if: followed, else: no main object was followed well enough}
unless:
  - {id: end-on, if: "abs(descent) > 45 [deg] or depth_travel + next(depth_travel) > extent + next(extent)", because: it may run toward the camera or away over a bend that the view hides}
  - {id: bends, if: crookedness > 0.012, because: "its course bends a little, as over a shallow hollow or the foot of a ramp"}
  - {id: rough, because: "it runs onto a rougher surface, or spin or a hidden force drives it"}
constraint: reversal <= 0
tolerance:
  absolute: 0.02 [size] + 0.01 * min(extent, next(extent))
  because: the lens and an uneven floor change a real ball's pace this much
summary:
  supported: At {t_end} the object changes pace on a straight course, as friction allows.
  violated: Around {t_end} the object {event} on one straight course, with nothing touching it.
  uncertain: It is unclear whether the force on the object reverses at {t_end}.
witness: unexplained force
decisive: false
convicts: filmed and trusted
explained_by: [retiming]
examples:
  - name: a ball that skids and then rolls
    expect: supported
    data: &join {t_start: [0, 1.05], t_end: [1, 2], a_in: [-3 ± 0.1, null], a_out: [-0.5 ± 0.1, null], v_in: [4, null], v_out: [4, null],
                 turn: 0, crookedness: 0.01, extent: [5, 4], gap: 10}
  - name: one that slows and then speeds up again
    expect: violated
    data: {<<: *join, a_out: [2 ± 0.1, null]}
  - name: the same, seen end on
    expect: uncertain
    data: {<<: *join, a_out: [2 ± 0.1, null], descent: 1.4}
