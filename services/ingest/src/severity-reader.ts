import { type Labels, SEVERITIES, type Severity } from '@dod/alerts';

const SEVERITY_SYNONYMS: Record<Severity, string> = {
  critical: `critical crit page paging pager fatal emergency emerg disaster panic urgent severe blocker alert error err
    high highest p0 p1 sev0 sev1 s0 s1 0 1 严重 紧急 致命 灾难 危急 错误 高 一级 嚴重 緊急`,
  warning: `warning warn major minor medium moderate average ticket p2 p3 sev2 sev3 s2 s3 2 3
    警告 告警 重要 次要 一般 中 二级 三级`,
  info: `info information informational notice none low lowest debug ok p4 p5 sev4 sev5 s4 s5 4 5
    提示 信息 通知 提醒 低 四级 五级`,
};

const LABELS = ['severity', 'level', 'priority', 'urgency', 'alert_level']
  .flatMap((name) => [name, name.replace(/^./, (first) => first.toUpperCase()), name.toUpperCase()])
  .concat('级别', '告警级别');

/** `Sev-1`, `sev 1` and `ＳＥＶ１` are one word. */
function normaliseWord(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

/** The severity that the labels state, if they hold a known word for one. */
export type SeverityReader = (labels: Labels) => Severity | undefined;

export function createSeverityReader(ownWords: Record<string, Severity>): SeverityReader {
  const known = new Map([
    ...SEVERITIES.flatMap((severity) =>
      SEVERITY_SYNONYMS[severity].split(/\s+/).map((word) => [word, severity] as const),
    ),
    ...Object.entries(ownWords).map(([word, severity]) => [normaliseWord(word), severity] as const),
  ]);
  return (labels) => {
    for (const name of LABELS) {
      const word = labels[name];
      const severity = word && (known.get(word) ?? known.get(normaliseWord(word)));
      if (severity) return severity;
    }
    return undefined;
  };
}
