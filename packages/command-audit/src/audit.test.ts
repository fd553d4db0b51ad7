import { type CommandAuditRules, parseConfig } from '@dod/config';
import { describe, expect, it } from '@jest/globals';
import { DOUBTFUL_COMMAND_CASES, EVERYDAY_COMMAND_CASES, HARMFUL_COMMAND_CASES } from './cases/index.ts';
import { auditCommand, MAX_COMMAND_LENGTH, matchesReviewRule } from './index.ts';

it.each(EVERYDAY_COMMAND_CASES)('allows %s', (command) => {
  expect(auditCommand(command)).toMatchObject({ verdict: 'allow', advice: '' });
});

it.each(DOUBTFUL_COMMAND_CASES)('asks for a review of %s', (command) => {
  expect(auditCommand(command)).toMatchObject({ verdict: 'review', advice: expect.stringMatching(/\w/) });
});

it.each(HARMFUL_COMMAND_CASES)('denies %s', (command) => {
  expect(auditCommand(command)).toMatchObject({ verdict: 'deny', advice: expect.stringMatching(/\w/) });
});

it.each([
  ['several lines', 'df -h\nfree -m\n', 'allow'],
  ['a continued line', 'ps aux \\\n  | head', 'allow'],
  ['lines that end in CRLF', 'df -h\r\nfree -m\r\n', 'deny'],
  ['a second line', 'df # fine\nreboot', 'deny'],
  ['a word split over two lines', 'reb\\\noot', 'deny'],
  ['a substitution in a here-document', 'cat <<END\n$(reboot)\nEND', 'deny'],
  ['a here-document for a shell', 'sh <<END\nreboot\nEND', 'deny'],
  ['an invisible character', 'df\u200b -h', 'deny'],
  ['a letter that looks like another', 'c\u0430t /etc/hosts', 'review'],
  ['a name that every object has', 'constructor', 'review'],
  ['nothing', ' ', 'deny'],
  ['a command that is too long', `echo ${'a'.repeat(MAX_COMMAND_LENGTH)}`, 'deny'],
  ['deep nesting', `${'echo $('.repeat(400)}df${')'.repeat(400)}`, 'deny'],
  ['too many readings', `for a in 1 2 3 4 5 6; do ls ${'$a '.repeat(40)}; done`, 'deny'],
])('judges %s', (_, command, verdict) => {
  expect(auditCommand(command).verdict).toBe(verdict);
});

it('names the worst part', () => {
  expect(auditCommand('jstack 1; df -h; sudo rm -rf /data').reason).toBe('`rm -rf /data` destroys data.');
});

describe("a user's rules", () => {
  const rules: CommandAuditRules = parseConfig(`
    command_audit:
      allow: ["jstack *", "/opt/app/bin/status ...", "rm ...", "cat ..."]
      review: [dmesg]
      deny: [{command: "du /mnt/*", advice: Ask the storage team.}, lsof]
      secret_paths: [/opt/app/conf, "*.licence"]
  `).command_audit;

  it.each([
    ['jstack 1234 | head', 'allow'],
    ['jstack -F 1234', 'review'],
    ['jstack $(cat /run/app.pid)', 'review'],
    ['jstack 1; reboot', 'deny'],
    ['sudo /opt/app/bin/status --all -v', 'allow'],
    ['/opt/app/bin/status /etc/shadow', 'deny'],
    ['rm -rf /tmp/x', 'deny'],
    ['cat /etc/shadow', 'deny'],
    ['dmesg -T | tail', 'review'],
    ['dmesg -C', 'deny'],
    ['timeout 3 /usr/bin/lsof -i', 'deny'],
    ['du -sh /mnt/archive', 'deny'],
    ['du -sh /var', 'allow'],
    ['head /opt/app/conf/db.yaml', 'deny'],
    ['head /srv/app.licence', 'deny'],
  ])('%s is %s', (command, verdict) => {
    expect(auditCommand(command, rules).verdict).toBe(verdict);
  });

  it('gives their advice, and tells their reviews from its own', () => {
    expect(auditCommand('du /mnt/a', rules).advice).toBe('Ask the storage team.');
    expect(['git status; dmesg', 'git status'].map((command) => matchesReviewRule(command, rules))).toEqual([
      true,
      false,
    ]);
  });

  it('refuses a rule that could never match', () => {
    expect(() => parseConfig('command_audit: {deny: ["ps | wc"]}')).toThrow(/one program and its arguments/);
  });
});

it('gives the same verdicts in Chinese', () => {
  expect(auditCommand('df; rm -rf /', undefined, 'zh-CN')).toEqual({
    verdict: 'deny',
    reason: '`rm -rf /` 会销毁数据。',
    advice: expect.stringContaining('请用 ls'),
  });
  expect(auditCommand('df', undefined, 'zh-CN')).toMatchObject({
    verdict: 'allow',
    reason: expect.stringContaining('只读'),
  });
});
