#!/bin/sh
# Gives the known networks 45 seconds, then opens the hotspot. It isn't left to autoconnect,
# because a hotspot is always in reach and so could win before the first scan has ended.
for _ in $(seq 15); do
    LC_ALL=C nmcli -t -f TYPE,STATE device | grep -qx 'wifi:connected' && exit 0
    sleep 3
done
nmcli radio wifi on
exec nmcli connection up id tabletop-companion
