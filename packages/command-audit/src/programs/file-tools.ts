// Programs that tell about files without showing what is in them, and archivers.
import { ANY_ARGUMENTS_ALLOWED_RULE, type ProgramRules } from '../program-rule.ts';

export const FILE_TOOL_RULES: ProgramRules = {
  'ls stat df readlink realpath pwd namei mountpoint getfacl lsattr getcap which whereis type':
    ANY_ARGUMENTS_ALLOWED_RULE,
  du: {
    options: 'any',
    // Its error messages quote the lines of that file.
    refused: { usage: '--files0-from' },
    operands: 'names',
    tolerates: 'any file name',
  },
  file: { flags: '-bihLz --brief --mime --mime-type', refused: { writes: '-C --compile' }, operands: 'names' },
  tree: { flags: '-adfhipsugDC --du', values: '-LIP', refused: { writes: '-oR' }, operands: 'names' },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': {
    flags: '-cdlt --stdout --decompress --list --test',
    operands: 'files',
    check: (call) => call.operands.length === 0 || call.has('-clt --stdout --list --test') || call.flag('writes'),
  },
  tar: {
    flags: '-tvzjJ --list --verbose',
    values: '-f --file',
    refused: {
      writes: '-cxruA --create --extract --get --append --update --delete --remove-files',
      hides: '-IF --to-command --checkpoint-action --use-compress-program --rsh-command --info-script',
    },
    check(call) {
      if (/^[a-z]*[cxru][a-z]*$/i.test(call.args[0] ?? '')) call.flag('writes');
      // An archive called host:file is fetched over ssh.
      if (call.values('-f --file').some((archive) => archive.includes(':'))) call.flag('sends');
      for (const archive of call.values('-f --file')) call.auditRead(archive);
    },
  },
  'zip unzip': 'writes',
  openssl: {
    options: 'words',
    verbs: {
      version: { flags: '-a' },
      // It prints certificates only, even from a file that also holds a key.
      x509: {
        flags: '-noout -text -dates -enddate -startdate -subject -issuer -serial -fingerprint -sha1 -sha256',
        values: '-in -checkend -ext -inform',
        refused: { writes: '-out' },
      },
      'rsa ec pkey pkcs8 pkcs12': 'credentials',
      's_client s_server': 'host',
    },
    check: (call) => call.args.length === 0 && call.flag('hides'),
  },
};
