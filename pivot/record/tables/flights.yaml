row: One stretch of free flight, in order of time.
common: [shot, object, run, t_start, t_end, frame_start, frame_end]
fields:
  segment: {meaning: "The flight's id in `segments` and `motion`."}
  apex_height: {unit: size, meaning: "Height of the apex above the contacts at the flight's ends."}
  duration: {unit: s, meaning: "Time from one contact to the next."}
  acceleration: {unit: size/s^2, meaning: "Mean acceleration along gravity."}
