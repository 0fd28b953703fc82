row: One smooth stretch of a body's motion, whatever its segments are called. Contacts, corners, gaps, lone steps that are out of line, and the start or end of a touch part them. Rests and trains of swings have none.
key: stretch
common: [shot, object, t_start, t_end, frame_start, frame_end]
fields:
  stretch: {meaning: "Stretch id, unique in the clip."}
  samples: {meaning: "Number of samples."}
  diameter: {unit: px, meaning: "The object's usual diameter, which is the `size` of the other columns."}
  extent: {unit: size, meaning: "Diagonal of the box that holds the stretch."}
  height: {unit: size, meaning: "Its range along gravity."}
  breadth: {unit: size, meaning: "Its range across gravity."}
  drop: {unit: size, meaning: "How far its last sample lies below its first."}
  scatter: {unit: size, meaning: "Jitter from one sample to the next.", method: "The root mean square of third differences, in which no smooth motion shows."}
  recession: {meaning: "How much the distance from the camera grows along it, as a share of its middle value.", method: &distance "From a quadratic in time through one over the apparent size."}
  recession_bend: {meaning: "That distance's quadratic term: at both ends it is a quarter of this share more than a steady change gives.", method: *distance}
  depth_travel: {unit: size, meaning: "How far it moves toward or away from the camera. Missing if the track came with no picture.", method: "From {recession} and {recession_bend}, for a lens whose focal length is the picture's longer side."}
  soft_turns: {meaning: "How often the object, anywhere in its track, turns back gently, at the end of its range where it does so less. A swing does at both ends, and a bounce at one."}
  sweeps: {meaning: "How many times it covers its own range: 1 for one way, 2 for out and back."}
  t_furthest: {unit: s, meaning: "When it is furthest from its middle."}
  top_speed: {unit: size/s, meaning: "The greatest `extent` over duration of any stretch of this object."}
  pusher_gap: {unit: size, meaning: "Median gap to a hand, foot, body or tool. Missing if not looked for."}
  rim: {meaning: "Median of `tracks.rim`, with 0 where no ellipse was fitted. Missing if the tracker reports no rim."}
  body_gap: {unit: size, meaning: "Least gap to another tracked object. Missing if there is none."}
  speed_in: {unit: size/s, meaning: "Speed at its last sample but one. Missing unless the next stretch follows straight on.", method: &smoothed "From a quadratic under a Gaussian window of 0.085 s, or 1.5 samples if that is longer."}
  speed_out: {unit: size/s, meaning: "Speed at the second sample of that next stretch.", method: *smoothed}
  turn: {unit: rad, meaning: "Angle between those two velocities."}
  crookedness: {meaning: "The spread of this stretch and the next across the straight line that fits both, over their spread along it."}
  course_descent: {unit: rad, meaning: "How far that line points below the level, in the direction of travel where they meet."}
  gain_in: {unit: size/s^2, meaning: "This stretch's acceleration in that direction.", method: &steady "From one quadratic through the whole stretch."}
  gain_out: {unit: size/s^2, meaning: "The next stretch's.", method: *steady}
  knock_drift: {unit: size/s, meaning: "What the lesser of the two stretches' accelerations would add to the speed between those samples."}
  knock_drop: {unit: size, meaning: "How far the second of those samples lies below the first."}
  knock_pusher_gap: {unit: size, meaning: "Least gap to a hand, foot, body or tool within 0.25 s of where the two stretches meet."}
  knock_body_gap: {unit: size, meaning: "Least gap to another tracked object within that time, less half of what it changes in a frame, since a hit can fall between two. Missing if there is none."}
