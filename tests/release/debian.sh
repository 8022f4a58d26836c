#!/usr/bin/env bash
# debian.sh WORK: tries this checkout's last commit as a stranger would, in two bare Debian 12 roots.
# In one, the README's commands run in a clone, which is then installed, packaged and deleted. The
# other gets the .deb alone. Needs root, git and debootstrap. WORK/bare is kept for the next time.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
mkdir -p "$1"
work=$(realpath "$1")

# inside ROOT COMMANDS. The mounts vanish with their namespace.
inside() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec 'mount --bind "$0" "$0"
    for folder in proc sys dev; do mount --rbind "/$folder" "$0/$folder"; done
    exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin bash -exc "$1"' "$work/$1" "$2"
}

[[ -d $work/bare ]] || debootstrap bookworm "$work/bare"
for root in source package; do
  rm -rf --one-file-system "${work:?}/$root"
  cp -a "$work/bare" "$work/$root"
  cp /etc/hosts /etc/resolv.conf "$work/$root/etc/"
  cp -r "$here" "$work/$root/checks"
done

git clone -q "file://$(git -C "$here" rev-parse --show-toplevel)" "$work/source/clone"
inside source 'cd /clone
  time ./dev demo
  time ./dev test
  ./dev package
  cmake --install build --prefix /opt/modalfront >/dev/null
  mv build/modalfront_*.deb /
  cd / && rm -rf /clone
  /checks/installed.sh /opt/modalfront demo submit library'

cp "$work"/source/modalfront_*.deb "$work/package/"
inside package 'export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends /modalfront_*.deb >/dev/null
  /checks/installed.sh /usr demo submit
  apt-get install -y -qq --no-install-recommends cmake g++ libeigen3-dev libfmt-dev ninja-build >/dev/null
  /checks/installed.sh /usr library'
echo "debian.sh: all passed"
