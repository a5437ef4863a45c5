#!/bin/sh
# Makes the PNGs from the SVGs. Needs rsvg-convert (librsvg).
set -e
cd "$(dirname "$0")"
rsvg-convert -w 1024 app.svg -o app.png
rsvg-convert -w 128 app.svg -o window.png
rsvg-convert -w 32 app.svg -o tray.png
rsvg-convert -w 16 trayTemplate.svg -o trayTemplate.png
rsvg-convert -w 32 trayTemplate.svg -o trayTemplate@2x.png
