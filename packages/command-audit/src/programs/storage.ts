// Disks and file systems.
import type { ProgramRule, ProgramRules } from '../program-rule.ts';

/** Programs that change the disk unless an option says that they only list. */
const allowOnlyListing = (list: string, flags = ''): ProgramRule => ({
  flags: `${list} ${flags}`,
  operands: 'names',
  check: (call) => call.has(list) || call.flag('changes'),
});

export const STORAGE_RULES: ProgramRules = {
  lsblk: { options: 'any', operands: 'names' },
  findmnt: { options: 'any', values: '-otTSMO', refused: { usage: '-F --tab-file' }, operands: 'names' },
  blkid: { flags: '-p', values: '-osLU', operands: 'names' },
  mount: {
    flags: '-lv',
    values: '-t --types',
    refused: { changes: '-aoBMR --all --options --bind --move --rbind --source --target' },
    check: (call) => call.operands.length > 0 && call.flag('changes'),
  },
  swapon: {
    flags: '-s --summary --show --noheadings --bytes',
    refused: { changes: '-aLU --all' },
    check: (call) => call.operands.length > 0 && call.flag('changes'),
  },
  losetup: {
    flags: '-al --all --list',
    refused: { changes: '-dD --detach --detach-all' },
    check: (call) => call.operands.length > 0 && call.flag('changes'),
  },
  'fdisk sfdisk': allowOnlyListing('-l --list'),
  parted: { ...allowOnlyListing('-l --list'), operands: undefined },
  tune2fs: allowOnlyListing('-l'),
  dumpe2fs: { flags: '-h', operands: 'names' },
  xfs_info: { operands: 'names' },
  'lvs vgs pvs lvdisplay vgdisplay pvdisplay': { flags: '-av --noheadings', values: '-o --units', operands: 'text' },
  smartctl: {
    flags: '-aAHix --all --health --info --attributes --scan',
    values: '-d',
    refused: { changes: '-tsoSX --test --smart --set' },
    operands: 'names',
  },
  nvme: { verbs: { 'list smart-log error-log id-ctrl': { operands: 'names' }, 'format sanitize': 'destroys' } },
  mdadm: {
    flags: '-DEQ --detail --examine --query --scan',
    refused: { changes: '-CSfra --create --stop --fail --remove --add --zero-superblock' },
    operands: 'names',
    check: (call) => call.has('-DEQ --detail --examine --query') || call.flag('usage'),
  },
  nfsstat: { flags: '-csmnr34' },
  'zpool zfs': { flags: '-Hpvx', verbs: { 'status list iostat': { operands: 'text' }, destroy: 'destroys' } },
};
