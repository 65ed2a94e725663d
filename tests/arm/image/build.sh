#!/bin/sh
# build.sh RELEASE FOLDER: Debian for arm64 with what Raspberry Pi OS Lite has, less git and polkit.
# Leaves a disk, its kernel and a key for SSH in FOLDER.
set -eu
release=$1 folder=$2 here=$(dirname "$(realpath "$0")")
root="$folder/root"

lite=systemd-sysv,systemd-timesyncd,udev,dbus,kmod,sudo,openssh-server,ca-certificates,e2fsprogs
lite=$lite,network-manager,wpasupplicant,dnsmasq-base,iw,rfkill,wireless-regdb,iproute2,avahi-daemon
lite=$lite,tzdata,python3,python3-venv,python3-pip,python3-gpiozero,linux-image-arm64,tiny-initramfs
ours=busybox-static,socat,curl,dosfstools,xz-utils
# Debian has no lgpio, and its makers' wheel ends at Python 3.12.
[ "$release" = bookworm ] || ours=$ours,gcc,libc6-dev,swig,python3-dev,python3-setuptools

rm -rf "$root" "$folder"/key*
mkdir -p "$folder"
ssh-keygen -q -t ed25519 -N '' -f "$folder/key"
# In namespaces of its own, so that no package script can reach this machine's processes or mounts.
mmdebstrap --mode=unshare --architectures=arm64 --variant=apt --include="$lite,$ours" \
    --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/man/*' \
    --setup-hook="sync-in $here/files /" \
    --customize-hook="upload $folder/key.pub /key.pub" \
    --customize-hook='upload /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/ca-certificates.crt' \
    --customize-hook="chroot \"\$1\" sh -eu <$here/inside.sh" \
    "$release" "$root"

cp "$root"/boot/vmlinuz-* "$folder/kernel"
cp "$root/boot/initrd" "$folder/initrd"
rm -f "$root/etc/resolv.conf"
mkfs.ext4 -q -F -d "$root" "$folder/new.img" 5G
rm -rf "$root"

# The machine's own description, but with a Pi 4's name, and its power key's pin set free.
qemu-system-aarch64 -machine "virt,dumpdtb=$folder/tree" -cpu cortex-a72 -m 2G -nographic -nic none
fdtput -ts "$folder/tree" / model 'Raspberry Pi 4 Model B Rev 1.4'
fdtput -ptx "$folder/tree" /system linux,revision b03114
fdtput -r "$folder/tree" /gpio-keys
# Each idle device would cost udev time at every boot.
fdtget -l "$folder/tree" / | grep -E 'virtio_mmio|flash|fw-cfg|pmu' | sed 's,^,/,' | xargs fdtput -r "$folder/tree"
mv "$folder/new.img" "$folder/fresh.img"
