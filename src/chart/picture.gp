# What every picture shares. `height`, and `head` and `foot`, the room above and below the plot,
# are in pixels.
caption(line) = $text[line][2:*]
down(pixels) = 1 - pixels / real(height)

set margins at screen 92.0 / width, at screen 1 - 30.0 / width, \
	at screen down(height - foot), at screen down(head)
set border 1 linecolor rgb "#aab2bd"
set tics nomirror scale 0 font ",10" textcolor rgb "#566170"
set grid xtics ytics back linetype 1 linecolor rgb "#e6e9ed"
set xlabel caption(4) font ",10" textcolor rgb "#566170"
set key at screen 0.5, down(height - 8) center bottom horizontal Left reverse samplen 2
set key font ",10" width 1 maxcols 6

# The page has its own title and guide.
if (stands_alone) {
	set label caption(1) at screen 0.02, down(24) font "sans Bold,14" textcolor rgb "#17202a"
	set label caption(2) at screen 0.02, down(52) font ",10" textcolor rgb "#566170"
	set label caption(5) at screen 0.02, down(72) font ",10" textcolor rgb "#566170"
	set label caption(3) at screen 0.975, down(24) right font ",10" textcolor rgb "#566170"
}
