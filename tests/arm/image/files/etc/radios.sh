modprobe mac80211_hwsim radios=3
radio=0
for who in phone router; do
    radio=$((radio + 1))
    rfkill unblock "$(cat /sys/class/ieee80211/phy$radio/rfkill*/index)"
    ip link set wlan$radio name $who
    ip netns add $who
    iw phy phy$radio set netns name $who
done
