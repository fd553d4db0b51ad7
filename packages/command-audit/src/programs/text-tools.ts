// Programs that read text and print it.

import { isLiteralArgument } from '../argument-markers.ts';
import type { ConcernCode } from '../concerns.ts';
import { auditAwkProgram } from '../languages/awk.ts';
import { auditJqFilter } from '../languages/jq.ts';
import { auditSedScript } from '../languages/sed.ts';
import {
  ANY_ARGUMENTS_ALLOWED_RULE,
  DIGIT_FLAGS,
  type ProgramInvocation,
  type ProgramRule,
  type ProgramRules,
} from '../program-rule.ts';

const reader = (flags: string, values = ''): ProgramRule => ({ flags, values, operands: 'files' });

/** The program is the first operand, unless options give it. The other operands are files. */
function checkScriptWith(auditScript: (program: string) => ConcernCode[], options = ''): ProgramRule['check'] {
  return (call) => {
    const given = call.values(options);
    const program = given.length > 0 ? given.join('\n') : (call.operands[0] ?? '');
    if (!isLiteralArgument(program)) call.flag('unknown');
    for (const concern of auditScript(program)) call.flag(concern);
    for (const file of call.operands.slice(given.length > 0 ? 0 : 1)) call.auditRead(file);
  };
}

function checkGrep(call: ProgramInvocation): void {
  const isRecursive = call.has('-rR --recursive --dereference-recursive -d --directories');
  const files = call.operands.slice(call.has('-ef --regexp --file') ? 0 : 1);
  for (const file of call.values('-f --file')) call.auditRead(file);
  for (const file of isRecursive && files.length === 0 ? ['.'] : files)
    call.auditRead(file, isRecursive ? 'tree' : 'file');
}

const GREP: ProgramRule = {
  flags: `${DIGIT_FLAGS} -EFGPiyvwxcLloqsbHhnTZzaIUrR --extended-regexp --fixed-strings --perl-regexp --ignore-case
    --invert-match --word-regexp --line-regexp --count --files-with-matches --files-without-match --only-matching
    --quiet --silent --no-messages --with-filename --no-filename --line-number --null --null-data --text --color
    --colour --line-buffered --recursive --dereference-recursive --no-group-separator`,
  values: `-efmABCd --regexp --file --max-count --after-context --before-context --context --include --exclude
    --exclude-dir --binary-files --directories`,
  operands: 'names',
  check: checkGrep,
};

const readsOneFile: ProgramRule['check'] = (call) => call.operands.length > 1 && call.flag('writes');

export const TEXT_TOOL_RULES: ProgramRules = {
  'echo true false : basename dirname seq sleep tr expr exit break continue': ANY_ARGUMENTS_ALLOWED_RULE,
  printf: {
    options: 'own',
    operands: 'names',
    // In bash, -v and %n set a variable.
    tolerates: 'any value',
    check: ({ args: [format = ''], flag }) =>
      (/^-|%[^a-z%]*[hjlLtz]*n/.test(format) || !isLiteralArgument(format)) && flag('usage'),
  },
  'test [': {
    options: 'own',
    operands: 'names',
    // bash evaluates the subscript in the name that follows these.
    check: (call) => call.args.some((arg) => arg === '-v' || arg === '-R') && call.flag('dialect'),
  },
  cat: reader('-AbeEnstTuv --number --number-nonblank --show-all --show-ends --squeeze-blank'),
  'tac rev zcat bzcat xzcat zstdcat cksum md5sum sha1sum sha256sum sha512sum': reader(''),
  'less more': {
    ...reader('-NSRFXn'),
    // What follows a + is run as if it were typed.
    check: (call) => call.args.some((arg) => arg.startsWith('+')) && call.flag('usage'),
  },
  'head tail': reader(`${DIGIT_FLAGS} -qvzfF --quiet --verbose --follow --retry`, '-nc --lines --bytes'),
  wc: reader('-clmwL --bytes --chars --lines --words --max-line-length'),
  cut: reader(
    '-snz --complement --only-delimited',
    '-bcdf --bytes --characters --delimiter --fields --output-delimiter',
  ),
  nl: reader('', '-bnswv'),
  paste: reader('-s --serial', '-d --delimiters'),
  column: reader('-tnx --table', '-scoN --separator --output-separator'),
  'fold fmt': reader('-s', '-w --width'),
  'expand unexpand': reader('', '-t'),
  comm: reader('-123'),
  join: reader('-i', '-12aejotv'),
  cmp: reader('-bls'),
  od: reader('-abcdovx', '-AjNt'),
  hexdump: reader('-bcCdovx', '-ns'),
  strings: {
    ...reader('-a', '-nt'),
    check: (call) => call.args.some((arg) => arg.startsWith('@')) && call.flag('usage'),
  },
  'base64 base32': reader('-di --decode', '-w --wrap'),
  numfmt: {
    flags: '--header',
    values: '-d --from --to --field --suffix --padding --format --from-unit',
    operands: 'text',
  },
  diff: {
    ...reader('-abBciqrsuwyN --brief --recursive --unified --side-by-side --color --suppress-common-lines', '-UCW'),
    check(call) {
      // Given a folder, it compares the files in it.
      const mayBeFolders =
        call.has('-rN --recursive') || !call.operands.some((path) => /\w\.[a-z]{2,}$|^-$/.test(path));
      if (mayBeFolders) for (const path of call.operands) call.auditRead(path, 'tree');
    },
  },
  sort: {
    ...reader(
      `-bcCdfghiMmnrRsuVz --numeric-sort --human-numeric-sort --general-numeric-sort --version-sort --reverse --unique
       --stable --ignore-case`,
      '-kt --key --field-separator',
    ),
    refused: { writes: '-o --output', hides: '--compress-program' },
  },
  uniq: {
    ...reader('-cdDiuz --count --repeated --unique --ignore-case', '-fsw --skip-fields --check-chars'),
    check: readsOneFile,
  },
  xxd: { ...reader('-p -ps -b -u -r', '-l -s -c -g'), options: 'words', check: readsOneFile },
  tee: {
    flags: '-a --append',
    operands: 'names',
    check: (call) => call.operands.some((file) => file !== '/dev/null') && call.flag('writes'),
  },
  'grep egrep fgrep zgrep zegrep': GREP,
  sed: {
    flags: '-nErsuz --quiet --silent --regexp-extended --null-data',
    values: '-e --expression',
    refused: { writes: '-i --in-place' },
    operands: 'names',
    check(call) {
      checkScriptWith(auditSedScript, '-e --expression')?.(call);
      // A sed that ends its options at the first operand takes that as the script.
      const first = call.args.indexOf(call.operands[0] ?? '');
      if (first >= 0 && call.has('-e --expression') && call.args.slice(first).some((arg) => /^-./.test(arg)))
        call.flag('usage');
    },
  },
  'awk gawk mawk nawk': {
    values: '-Fv --field-separator --assign',
    refused: { writes: '-iodp --include --dump-variables --profile --pretty-print' },
    operands: 'names',
    check(call) {
      checkScriptWith(auditAwkProgram)?.(call);
      // After the program, awk takes even an option as a file or an assignment.
      const after = call.args.slice(call.args.indexOf(call.operands[0] ?? '') + 1);
      if (after.some((arg) => /^-./.test(arg))) call.flag('usage');
    },
  },
  jq: {
    flags: `-rcsSenjaRCM --raw-output --compact-output --slurp --sort-keys --exit-status --null-input --raw-input
      --join-output --monochrome-output --tab`,
    values: '--indent',
    pairs: '--arg --argjson',
    operands: 'names',
    check: checkScriptWith(auditJqFilter),
  },
};
