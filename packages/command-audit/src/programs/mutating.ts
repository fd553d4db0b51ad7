// Programs whose purpose is to change something, and package managers, which can also be asked what is installed.
import type { ProgramRules } from '../program-rule.ts';

const NAMES = /^[a-z\d][\w.+:*-]*$/i;

export const MUTATING_PROGRAM_RULES: ProgramRules = {
  'rm rmdir unlink shred truncate wipefs blkdiscard mkfs mkfs.* mke2fs mkswap lvremove vgremove pvremove': 'destroys',
  'cp mv ln dd install touch mkdir mkfifo mknod mktemp fallocate split patch sponge logger logrotate vi vim nano ed ex':
    'writes',
  'chmod chown chgrp chattr setfacl setcap chcon setenforce': 'changes',
  'kill pkill killall killall5 skill renice': 'changes',
  'reboot shutdown halt poweroff init telinit kexec': 'changes',
  'useradd userdel usermod adduser deluser groupadd groupdel groupmod passwd chpasswd gpasswd chsh visudo': 'changes',
  'modprobe insmod rmmod umount swapoff fsck fsck.* e2fsck resize2fs xfs_growfs xfs_repair fstrim': 'changes',
  'lvcreate lvextend lvreduce lvresize vgcreate vgextend pvcreate growpart': 'changes',
  'ifup ifdown dhclient iptables-restore ip6tables-restore ntpdate at batch systemd-run': 'changes',
  'apt apt-get yum dnf zypper apk snap pip pip3 npm gem': {
    flags: '-yq --installed --upgradable',
    check: (call) => (call.args[0] === 'list' && call.has('--installed --upgradable')) || call.flag('usage'),
    verbs: {
      list: { operands: NAMES },
      [`install reinstall remove uninstall erase purge autoremove upgrade dist-upgrade full-upgrade update downgrade
        clean add del refresh`]: 'changes',
    },
  },
  'dpkg dpkg-query': {
    flags: '-lLsSW --list --listfiles --status --search --show --get-selections --print-architecture',
    refused: { changes: '-irP --install --remove --purge --configure --unpack' },
    operands: 'text',
  },
  rpm: {
    flags: '-qail --query --all --last',
    refused: { changes: '-eUF --erase --install --upgrade --freshen --import', hides: '-E --eval --pipe' },
    operands: NAMES,
    check(call) {
      // Without a query, -i installs.
      if (!call.has('-q --query')) call.flag(call.has('-i') ? 'changes' : 'usage');
      if (call.operands.some((name) => name.endsWith('.rpm'))) call.flag('usage');
    },
  },
  crontab: {
    flags: '-l',
    values: '-u',
    check: (call) => call.has('-l') || call.flag('changes'),
  },
};
