// Everything that can be wrong with a command: its verdict, and what is said about it.

export type Verdict = 'allow' | 'review' | 'deny';

interface Wording {
  verdict: Exclude<Verdict, 'allow'>;
  /** Follows the part of the command that it is about. */
  reason: string;
  advice: string;
}

const deny = (reason: string, advice: string): Wording => ({ verdict: 'deny', reason, advice });
const review = (reason: string, advice: string): Wording => ({ verdict: 'review', reason, advice });

export const CONCERNS = {
  destroys: deny('destroys data', 'Look with ls, du or df, and leave the removal to a person.'),
  changes: deny(
    'changes the system',
    'Read the state instead, as with systemctl status, ps or kubectl describe, and propose the change as a plan.',
  ),
  writes: deny('writes to a file', 'Let the output go to stdout. Only /dev/null may be written.'),
  credentials: deny(
    'reads credentials, or can',
    'Name files that hold none. ls -l and stat show whether a file is there, and when it changed.',
  ),
  environment: deny(
    'shows environment variables, which hold credentials',
    'Read the setting where it is declared, such as in the unit file or the pod.',
  ),
  sends: deny('can send data to another machine', 'Look at connections with ss or ip, and at names with dig.'),
  hides: deny('runs code that the audit cannot see', 'Write out the commands themselves.'),
  forbidden: deny('matches a deny rule in command_audit', 'Find it out in another way.'),
  invisible: deny('is a control or invisible character, which can disguise a command', 'Remove it.'),
  excessive: deny('is too long or too intricate to audit', 'Split it into shorter commands.'),
  empty: deny('holds nothing to run', 'Give a command, such as df -h.'),

  program: review(
    'is not a program that is known to be read-only',
    'Use a standard tool, or add a rule to command_audit.allow.',
  ),
  usage: review(
    'is not a use that is known to be read-only',
    'Leave that part out, or add a rule to command_audit.allow.',
  ),
  location: review('is not in a standard folder, so it could be any program', 'Call the program by its name alone.'),
  host: review('reaches an address that could carry data away', 'Use a plain host name, or a local health check.'),
  revealing: review('can show credentials among its output', 'Ask for just the fields that you need.'),
  unknown: review('has a part whose value is not known until it runs', 'Find the value first, then write it out.'),
  files: review('could lead to files that hold credentials', 'Name each file by its full path.'),
  variable: review('sets a variable that can change what runs', 'Leave the variable out.'),
  syntax: review('is not valid shell', 'Close every quote, bracket and here-document.'),
  dialect: review('is not read alike by sh and bash', 'Write it in plain POSIX sh: the nodes run /bin/sh.'),
  background: review('keeps running after the command has ended', 'Run it in the foreground.'),
  watched: review('matches a review rule in command_audit', 'Ask an admin to approve it.'),
} satisfies Record<string, Wording>;
export type Concern = keyof typeof CONCERNS;
