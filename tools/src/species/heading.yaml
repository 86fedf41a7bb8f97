# A new species, copied from the {like}. Lengths are metres, angles degrees and times seconds.
#
#   fishtank species preview {file}    shows it, and again whenever this file is saved
#   fishtank species try {file}        says how it fares in the tank
#   fishtank schema species            lists every key, with what it does
#
# `body` is how it looks. There, sizes other than `length` are shares of its length.
# To use your own side-on picture, add this under `body`, with the two points in pixels:
#   picture: {{file: my-fish.png, nose: [12, 140], tail: [590, 150]}}
# `swim` and `eyes` are its limits; `life`, `diet` and `traits` its nature.
# `goals` are its mind: the first whose `when` holds steers, by the weighted sum of its rules.
name: "{name}"
