id: object.continuity
title: An object does not jump from place to place
basis: >-
  Between two frames a body covers no more ground than its speed allows. Dropped frames move it too, but then
  whatever was slowing or speeding it has changed its speed on the way.
table: jumps
group: [object]
where:
  if: "roundness >= 0.75 and quality >= 0.8 and (cut == 0 or camera_motion < 2 [px])"
  else: no well-followed ball's path has a break in it
use: [trusted, untouched]
fields:
  t: {unit: s}
  before: {unit: text}
  distance: {unit: size}
  interval: {unit: s}
  speed: {unit: size/s}
  speed_change: {unit: size/s}
  pull: {unit: size/s^2}
  cut: {default: 0}
  roundness: {table: objects}
  camera_motion: {table: shots, unit: px, default: 0}
define:
  # The share of its kinetic energy that it would have gained or lost in covering that distance.
  work: abs(2 * pull * distance) / speed^2
  no_time_lost: before == "glide" and speed_change < 0.25 * speed and work > 0.8
unless:
  - {id: cut, if: cut == 1 and not no_time_lost, because: the clip is cut there}
  - {id: jump-cut, because: "frames were dropped, or two takes were joined on one background"}
constraint: distance <= 0
tolerance:
  absolute: 0.7 [size] + exact(max(2 * speed, speed_change) * interval)
  because: an uneven frame rate moves a fast object this far, and so does a blow between two frames
summary:
  supported: The object's path is unbroken.
  violated: At {time} the ball is suddenly somewhere else, {distance} from where it was heading.
  uncertain: At {time} the object's path may be broken.
witness: permanence
weight: 0.5
decisive: false
convicts: trusted and no_time_lost
examples:
  - expect: supported
    data: &path
      {object: 0, before: glide, t: [1], distance: [0.3 ± 0.05], interval: 0.04, speed: 3, speed_change: 0.1, pull: -2, gap: 10,
       roundness: [0.95], quality: [0.9]}
  - expect: violated
    data: {<<: *path, distance: [3 ± 0.05]}
  - name: it has slowed over a cut
    expect: uncertain
    data: {<<: *path, distance: [2 ± 0.05], speed_change: 2, cut: 1}
