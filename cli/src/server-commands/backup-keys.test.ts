import { expect, it } from '@jest/globals';
import { formatKeysFile, parseKeysFile } from './backup-keys.ts';

const keys = { DOD_ADMIN_TOKEN: 'a=1', DOD_REDACTION_KEY: 'two words' };

it.each([
  ['as it was written', formatKeysFile(keys)],
  ['with CRLF, a byte order mark and blank lines', `\uFEFF${formatKeysFile(keys).replaceAll('\n', ' \r\n\r\n')}`],
  ['as a shell script', `# DOD_INGEST_TOKEN=old\nexport dod_admin_token="a=1"\nDOD_REDACTION_KEY='two words'`],
  ['with an empty key and other variables', `DOD_INGEST_TOKEN=\nPOSTGRES_PASSWORD=x\n${formatKeysFile(keys)}`],
])('reads a keys file %s', (_, text) => {
  expect(parseKeysFile(text)).toEqual(keys);
});
