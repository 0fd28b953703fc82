row: One sound event, in order of onset.
common: [run, t, t_start, t_end]
fields:
  peak_level: {unit: "", meaning: "Peak level in decibels relative to full scale."}
  impact: {meaning: "0 to 1: how much it sounds like an impact and not like speech or music."}
