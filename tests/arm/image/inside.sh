# Run in the new system, by build.sh.

for group in bluetooth gpio; do groupadd --force --system $group; done
useradd --create-home --shell /bin/bash --groups dialout,gpio,video pi
install -D --owner=pi --mode=600 /key.pub /home/pi/.ssh/authorized_keys
# It saves minutes in the clone's own venv. The service's is compiled as ever.
su pi -c 'mkdir ~/.pip && printf "[global]\ncompile = false\n" >~/.pip/pip.conf'
echo 'pi ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/pi
echo raspberrypi >/etc/hostname
echo '127.0.0.1 localhost raspberrypi' >/etc/hosts
echo '/dev/vda / ext4 defaults,noatime 0 1' >/etc/fstab
systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service serial-getty@.service

# As Pi OS is left when the Imager was given no Wi-Fi country.
echo 'options rfkill default_state=0' >/etc/modprobe.d/rfkill.conf
printf '[main]\nWirelessEnabled=false\n' >/var/lib/NetworkManager/NetworkManager.state

packages=/usr/lib/python3/dist-packages
PYPI=1 CFLAGS='-std=gnu11 -fpermissive' pip install --quiet --target $packages lgpio==0.2.2.0
# The emulated chip's label can't be chosen, and the companion knows a Pi's by it.
cat >>$packages/lgpio.py <<'PYTHON'

_chip_info = gpio_get_chip_info
def gpio_get_chip_info(handle):
    *facts, label = _chip_info(handle)
    return [*facts, "pinctrl-bcm2711" if label.endswith("pl061") else label]
PYTHON

# An initrd with only the disk's drivers, as every second of a boot is spent fifty times.
mkdir -p /tmp/initrd/dev /tmp/initrd/root
cd /tmp/initrd
cp /bin/busybox .
echo '#!/busybox sh' >init
modprobe --set-version "$(ls /lib/modules)" --show-depends --all virtio_pci virtio_blk crc32c_generic ext4 |
    awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
    while read -r module; do
        name=$(basename "$module" .xz)
        xz --decompress --force --stdout "$module" >"$name"
        echo "/busybox insmod /$name" >>init
    done
cat >>init <<'INIT'
/busybox mount -t devtmpfs dev /dev
/busybox mount -t ext4 -o ro /dev/vda /root
exec /busybox switch_root /root /sbin/init
INIT
chmod +x init
find . | busybox cpio -o -H newc >/boot/initrd
