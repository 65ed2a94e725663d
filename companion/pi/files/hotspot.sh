#!/bin/sh
# Gives the known networks 45 seconds, then opens the hotspot. It isn't left to autoconnect,
# because a hotspot is always in reach and so could win before the first scan has ended.
# With no Wi-Fi country the radio starts off, and it needs a moment once it is on.
nmcli radio wifi on
for _ in $(seq 15); do
    LC_ALL=C nmcli -t -f TYPE,STATE device | grep -qx 'wifi:connected' && exit 0
    sleep 3
done
exec nmcli connection up id tabletop-companion
