# For the page, gnuplot draws the data alone on a square that the browser stretches. The page
# sets the axes and the legend around it, so that they stay legible at any width.
set terminal svg size 1000, 1000 noenhanced
unset key
unset tics
unset border
set margins at screen 0, at screen 1, at screen 0, at screen 1
