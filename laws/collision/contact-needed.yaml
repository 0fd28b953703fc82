id: collision.contact-needed
title: A body at rest starts only when something reaches it
basis: >-
  A slope, a thread or a spring speeds a body up gradually. Only a blow gives it all its speed at once, and a
  blow needs something to touch it.
table: motion
group: [object, segment]
where: >-
  before == "rest" and (kind == "glide" or kind == "flight" and descent < 20 [deg])
  and (travel >= 1.5 [size] or close_up and travel >= 0.5 [size])
fields:
  t: {unit: s}
  s: {column: distance, unit: size}
  kind: {table: segments, unit: text}
  before: {table: segments, unit: text}
  travel: {table: segments, unit: size}
  descent: {table: segments, unit: rad, default: 0}
  t_start: {table: segments, unit: s}
  abrupt: {table: segments, column: starts_abruptly, default: 0}
  stir: {table: segments, column: start_stir_gap, unit: size}
  leaving: {table: segments, column: leaving_stir_gap, unit: size, default: 0}
  pusher_gap: {table: segments, column: start_pusher_gap, unit: size, default: 10}
  body_gap: {table: segments, column: start_body_gap, unit: size, default: 10}
  d: {table: objects, column: size, unit: px}
  roundness: {table: objects, default: 1}
  quality: {table: objects, default: 1}
  prominence: {table: objects, default: 1}
  blow_t: {table: blows, column: t, unit: s, optional: true}
  rest_start: {table: rest, column: t_start, unit: s}
joins:
  rest: {table: segments, by: [object], during: "t_start - 0.15 [s]"}
  blows:
    table: contacts
    by: [shot]
    between: ["t_start - 0.12 [s]", "t_start + 0.12 [s]"]
    take: {blows_heard: count(blow_t)}
define:
  close_up: d >= 50 [px]
  gap: min(mean(stir), mean(body_gap))
  first_speed: trend(s, t, where=t <= first(t) + 0.3 * spread(t))
  mean_speed: spread(s) / spread(t)
applies:
  - {if: "mean(t_start - rest_start) >= 0.3 [s]", else: no object lies still for long enough before it moves}
  - {if: count(s) >= (5 if close_up else 10), else: no object is followed from rest for long enough}
  - {if: first_speed > 0.8 * mean_speed, else: "the object gathers speed gradually, as on a slope or a thread"}
unless:
  - {id: pushed, if: "mean(pusher_gap) < 0.4 [size]", because: a hand or tool lay against it}
  - id: passed-on
    if: default(mean(blows_heard), 0) > mean(abrupt)
    because: another object is struck at that moment, and the blow may pass through others that lie still
  - id: resting-pusher
    if: mean(stir) > 3.5 [size] and mean(leaving) < 0.5 [size]
    because: something that lay still against it may have moved with it, as a plunger or a finger does
  - {id: too-small, if: "mean(d) < 28 [px]", because: a cue or a thread would be too thin to see}
  - {id: unseen-force, because: "a magnet, a gust, a hidden spring or a jolt of the table starts it"}
constraint: gap <= 0
tolerance:
  absolute: 0.5 [size] + 2 * exact(first_speed * median(next(t) - t))
  because: a tool twice as fast as the body that it strikes crosses this gap between two frames
quantities: {gap: gap}
summary:
  supported: The object starts to move at {start}, when something reaches it.
  violated: At {start} the object sets off at {first_speed} from rest, with nothing moving nearer than {gap}.
  uncertain: It is unclear whether anything reached the object when it started at {start}.
witness: unexplained force
credit: 0.3
decisive: false
convicts: mean(prominence) >= 0.5 and mean(roundness) >= 0.8 and mean(quality) >= 0.75
explained_by: [reversal]
examples:
  - name: struck by a cue
    expect: supported
    data: &start
      {segment: 1, t: [1, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9], s: [0, 0.5, 1, 1.4, 1.8, 2.2, 2.5, 2.8, 3.1, 3.3],
       s_sd: 0.01, segments.segment: [0, 1], kind: [rest, glide], before: [unseen, rest], travel: [0, 3.3],
       t_start: [0, 1], segments.t_end: [1, 1.9], stir: [null, 0.2], d: [50]}
  - expect: violated
    data: {<<: *start, stir: [null, 2.5]}
  - name: a far view
    expect: uncertain
    data: {<<: *start, stir: [null, 2.5], d: [12]}
