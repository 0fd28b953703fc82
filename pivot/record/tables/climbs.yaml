row: An object's way down from one top and up to the next, with no pusher near. No curve is fitted, and blurred samples count.
common: [shot, object, t_start, t_end, frame_start, frame_end]
fields:
  drop: {unit: size, meaning: "From the first top to the bottom. The first top may be where the track begins.", method: "Its uncertainty is that of the top alone, since the bottom is shared with `rise`."}
  rise: {unit: size, meaning: "From the bottom to the second top, or to the highest sample if the track ends first."}
  next_drop: {unit: size, meaning: "How far it comes down after the second top. Missing if it is not seen to."}
  breadth: {unit: size, meaning: "Its range sideways, from top to top."}
  top_time: {unit: s, meaning: "Time taken from 2.5 to 10 % of the drop. A fall from rest takes a quarter of `drop_time`, and a steady speed under a tenth."}
  drop_time: {unit: s, meaning: "Time taken from 10 to 90 % of the drop."}
  bottom_time: {unit: s, meaning: "Time from 90 % of the drop to 10 % of the rise."}
  rise_time: {unit: s, meaning: "Time taken from 10 to 90 % of the rise."}
  peak_time: {unit: s, meaning: "Time taken from 90 to 97.5 % of the rise."}
  growth: {meaning: "Apparent size in the last third of the rise over that in the first."}
  rim: {meaning: "The median `rim` of its samples, where one with no ellipse has none."}
  pusher_gap: {unit: size, meaning: "Least gap to a hand, foot, body or tool."}
  body_gap: {unit: size, meaning: "Least gap to another tracked object. Missing if there is none."}
