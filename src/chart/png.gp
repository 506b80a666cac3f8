# A picture that stands by itself. Lines 1 to 4 of $text are its title, guide, subject and
# footnote. `height` and `foot`, the room below the plot, are in pixels.
set terminal pngcairo size 1200, height font "sans,11" noenhanced background "#ffffff" round
caption(line) = $text[line][2:*]
down(pixels) = 1 - pixels / real(height)

set margins at screen 0.08, at screen 0.975, at screen down(height - foot), at screen down(78)
set label caption(1) at screen 0.02, down(24) font "sans Bold,14" textcolor rgb "#17202a"
set label caption(2) at screen 0.02, down(52) font ",10" textcolor rgb "#566170"
set label caption(3) at screen 0.975, down(24) right font ",10" textcolor rgb "#566170"
set label caption(4) at screen 0.975, down(height - foot + 42) right font ",9" textcolor rgb "#566170"

set border 1 linecolor rgb "#aab2bd"
set tics nomirror scale 0 font ",10" textcolor rgb "#566170"
set grid xtics ytics back linetype 1 linecolor rgb "#e6e9ed"
set xlabel font ",10" textcolor rgb "#566170"
set key at screen 0.5, down(height - 8) center bottom horizontal Left reverse samplen 2
set key font ",10" width 1 maxcols 6
