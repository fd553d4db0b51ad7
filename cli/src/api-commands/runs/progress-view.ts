// A run as it happens: a line for each event and, on a terminal, a table of the hosts that stays below them.
import { clearScreenDown, moveCursor } from 'node:readline';
import { type HostStatus, type RunEvent, type RunReport, runMessages } from '@dod/procedures';
import { localize, type Translated, translate, untranslated } from '../../language.ts';
import { formatTable, type OutputLine, styleLine, truncateToWidth, writeLines } from '../../terminal-output.ts';

const MAX_ROWS = 10;
const STYLES = { PENDING: 'faint', RUNNING: 'bold', SUCCESS: 'green', FAILED: 'red', SKIPPED: 'faint' } as const;

interface RunProgressView {
  /** Takes the hosts and their states from a report. */
  load(report: RunReport): void;
  show(event: RunEvent): void;
  /** Erases the table until the next event, and prints the lines. */
  say(lines: OutputLine[]): void;
}

function formatEvent({ created_at: at, type, level, ip, message }: RunEvent): OutputLine {
  const host = ip && type.startsWith('ACTION') ? `${ip}: ` : '';
  const text = untranslated(`${new Date(at).toTimeString().slice(0, 8)}  ${host}${message}`);
  if (level !== 'INFO') return styleLine(level === 'ERROR' ? 'red' : 'yellow', text);
  return type === 'WAIT' ? styleLine('faint', text) : text;
}

export function createRunProgressView(stream: NodeJS.WriteStream): RunProgressView {
  const isLive = stream.isTTY && process.env.TERM !== 'dumb';
  let hosts = new Map<string, { status: HostStatus; doing: string }>();
  let height = 0;

  function say(lines: OutputLine[]): void {
    if (height > 0) {
      moveCursor(stream, 0, -height);
      clearScreenDown(stream);
      height = 0;
    }
    writeLines(lines, stream);
  }

  /** Draws the hosts around the current one. Lines are truncated, because a wrapped line could not be erased. */
  function draw(current: string | null): void {
    const all = [...hosts];
    const rowCount = Math.max(1, Math.min(MAX_ROWS, (stream.rows || 24) - 4));
    const at = all.findIndex(([ip]) => ip === current);
    const from = Math.max(0, Math.min(at - 2, all.length - rowCount));
    const shown = all.slice(from, from + rowCount);
    const rows = formatTable(
      shown.map(([ip, { status, doing }]) => [ip, localize(runMessages.hostStatus(status)), doing]),
      '  ',
    );
    const count = (status: HostStatus): number => all.filter(([, host]) => host.status === status).length;
    const tally = translate(
      `${count('SUCCESS')} of ${all.length} hosts done, ${count('FAILED')} failed`,
      `共 ${all.length} 台主机，完成 ${count('SUCCESS')} 台，失败 ${count('FAILED')} 台`,
    );
    const fit = (text: string): Translated => untranslated(truncateToWidth(text, (stream.columns || 80) - 1));
    const lines = shown.map(([, { status }], index) => styleLine(STYLES[status], fit(rows[index] ?? '')));
    writeLines(['', ...lines, fit(tally)], stream);
    height = lines.length + 2;
  }

  function updateHost({ type, ip, stage, message }: RunEvent): void {
    if (ip === null) return;
    const host = hosts.get(ip) ?? { status: 'PENDING', doing: '' };
    if (type === 'IP_START') hosts.set(ip, { status: 'RUNNING', doing: '' });
    else if (type === 'IP_DONE') hosts.set(ip, { status: 'SUCCESS', doing: '' });
    else if (type === 'IP_FAIL') hosts.set(ip, { status: 'FAILED', doing: stage });
    else if (host.status !== 'FAILED') hosts.set(ip, { status: 'RUNNING', doing: message });
  }

  return {
    say,
    load(report) {
      hosts = new Map(report.hosts.map(({ ip, status, failedStage = '' }) => [ip, { status, doing: failedStage }]));
    },
    show(event) {
      updateHost(event);
      const { type, ip, level } = event;
      // What is done to a failed host, such as its rollback, stays on the screen.
      const isRoutine = ip !== null && hosts.get(ip)?.status === 'RUNNING' && level === 'INFO';
      const isInTable = isLive && isRoutine;
      // These events only repeat the final report or the failed action.
      const isRepeat = ['IP_FAIL', 'FLOW_DONE', 'FLOW_FAIL', 'REPORT'].includes(type);
      say(isInTable || isRepeat ? [] : [formatEvent(event)]);
      if (isLive && hosts.size > 0) draw(ip);
    },
  };
}
