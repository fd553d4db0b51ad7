import { loadRecording, replayRecording } from '@dod/cluster';
import { investigate, renderReportForTerminal, renderReportMarkdown, reportSchema as shape } from '@dod/investigation';
import { createRedactor } from '@dod/observations';
import { describe, expect, it } from '@jest/globals';
import { FAULT_CASES } from './index.ts';
import { KNOWN_MISSES } from './known-misses.ts';
import { findMismatch } from './score.ts';

const CHINESE = /\p{Script=Han}/u;

describe('the recordings of the fault suite', () => {
  it.each(FAULT_CASES.filter(({ name }) => !KNOWN_MISSES[name]))('$family/$name', async (fault) => {
    const replayed = replayRecording(
      await loadRecording(fault.recording),
      createRedactor('key'),
      fault.namespace,
      new Date(),
    );
    const inLanguage = (language) => investigate({ ...replayed, language, budget: new AbortController().signal });

    const { report, observations } = await inLanguage('en');
    expect(findMismatch(fault, shape.parse(report))).toBeUndefined();
    for (const { evidence } of report.findings) {
      expect(evidence).not.toEqual([]);
      for (const { source, quote } of evidence) expect(observations[source]).toContain(quote);
      expect(report.recommendations).not.toEqual([]);
    }

    const { report: chinese } = await inLanguage('zh-CN');
    expect(chinese.findings).toEqual(
      report.findings.map((one) => ({ ...one, rootCause: expect.stringMatching(CHINESE) })),
    );
    for (const { action } of chinese.recommendations) expect(action).toMatch(CHINESE);
    const printed = [
      renderReportForTerminal(report),
      renderReportForTerminal(chinese, 'zh-CN'),
      renderReportMarkdown(chinese, 'zh-CN'),
    ].flat();
    // Some programs' own logs say that something is undefined.
    expect(printed.join('\n')).not.toMatch(/(?<!_ENV is |properties of )undefined|NaN|\[object /);
  });
});
