id: sound.doppler-shift
title: A passing source drops in pitch as its speed dictates
basis: A source at speed v is heard at f c / (c - v) as it comes, and at f c / (c + v) as it goes.
table: passes
fields:
  f_in: {column: approaching, unit: Hz}
  f_out: {column: receding, unit: Hz}
  v: {column: speed, unit: km/h}
  wind: {unit: km/h, default: 0}
constants:
  c: 343 ± 6 m/s      # in air from 10 to 30 °C; one error for all the passes
define:
  heard_speed: c * (f_in - f_out) / (f_in + f_out)
applies:
  - {if: v < c, else: the source is faster than sound}
unless:
  - {id: wind, if: "abs(wind) > 30 [km/h]", because: a strong wind carries the sound}
  - {id: engine, because: the source may have changed its own pitch}
constraint: heard_speed == v
tolerance: {relative: 0.05, because: the source does not come straight at the microphone}
summary:
  supported: In {held} of {checks} passes the drop in pitch fits the speed.
  violated: The drop in pitch implies {heard_speed}, and the source moved at {v}.
examples:
  - expect: supported
    data: {f_in: [458.6, 474.6], f_out: [422.9, 410.1], v: [50, 90], f_in_sd: 0.2, f_out_sd: 0.2}
  - name: a dubbed horn
    expect: violated
    data: {f_in: 440 ± 0.2, f_out: 439 ± 0.2, v: 90 ± 2}
  - expect: uncertain
    data: {f_in: 440 ± 0.2, f_out: 439 ± 0.2, v: 90 ± 2, wind: 50}
