import { keyOf, refOf } from '@dod/cluster';
import { createEvidenceFile } from '@dod/observations';
import type { Scene } from '../analyzer.ts';
import type { Inquiry, Investigation } from '../investigate.ts';
import type { Gap } from '../reader.ts';
import { type Context, LONGEST_ROOT_CAUSE, type Report } from '../report.ts';
import { latestRollout } from '../signs/rollout.ts';
import * as words from '../words/report.ts';
import { change } from '../words/rollout.ts';
import { clip, type Language, type Text } from '../words/text.ts';
import type { Verdict } from './converge.ts';

const MOST_ROLLOUTS = 10;
const MOST_LIMITATIONS = 20;

const shellWord = (word: string): string =>
  /^[\w@:./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** One limitation for each reason, as an unreachable cluster fails every read alike. */
function limitationsOf(gaps: Gap[], kubectl: (args: string) => string): Text[] {
  const byReason = new Map<string | null, string>();
  for (const { reason, command } of gaps) if (!byReason.has(reason)) byReason.set(reason, command);
  return [...byReason]
    .slice(0, MOST_LIMITATIONS)
    .map(([reason, command]) =>
      words.unread(kubectl(command), gaps.filter((gap) => gap.reason === reason).length - 1, reason),
    );
}

function rolloutsOf({ neighbours, now }: Scene, language: Language): Context['rollouts'] {
  return neighbours
    .flatMap((patient) => {
      const rollout = latestRollout(patient, now);
      if (!rollout) return [];
      const changes = rollout.changes.map((one) => change(one)[language]);
      return [{ resource: patient.resource, revision: rollout.number, at: rollout.at.toISOString(), changes }];
    })
    .sort((one, other) => other.at.localeCompare(one.at))
    .slice(0, MOST_ROLLOUTS);
}

/** Stage 4: check each quote against its observation, and put the verdict into one language. */
export function write(scene: Scene, verdict: Verdict, gaps: Gap[], { language, context }: Inquiry): Investigation {
  const kubectl = (args: string): string => `kubectl ${context ? `--context ${shellWord(context)} ` : ''}${args}`;
  const file = createEvidenceFile();
  const { conclusions } = verdict;
  const isAbsent = !scene.exists && gaps.length === 0;
  const unread = [...limitationsOf(gaps, kubectl), ...(scene.measured?.limitations ?? [])];
  const limitations = isAbsent ? [words.absent(scene.scope)] : unread;
  const asked = new Set(scene.asked.map(({ resource }) => keyOf(resource)));
  const suspects = scene.suspects.filter(({ resource }) => asked.has(keyOf(resource)));
  const named = new Set(conclusions.flatMap(({ resource, affects }) => [resource, ...affects].map(keyOf)));

  const report: Report = {
    status: limitations.length > 0 ? 'partial' : 'completed',
    findings: conclusions.map((one) => ({
      cause: one.cause,
      resource: refOf(one.resource),
      signature: [one.cause, keyOf(one.resource), one.detail].filter(Boolean).join(':'),
      foundBy: 'code',
      rootCause: clip(one.rootCause[language], LONGEST_ROOT_CAUSE),
      confidence: one.confidence,
      evidence: file.admit(one.evidence),
      affects: one.affects.map(refOf),
      outage: one.outage,
      fix: one.fix ?? [],
    })),
    recommendations: conclusions.flatMap(({ advice }) =>
      advice.map(({ action, kubectl: args, risk }, index) => ({
        priority: index === 0 ? ('high' as const) : ('medium' as const),
        action: action[language],
        ...(args && { command: kubectl(args) }),
        ...(risk && { risk: risk[language] }),
      })),
    ),
    limitations: limitations.map((one) => one[language]),
    context: {
      rollouts: rolloutsOf(scene, language),
      relatedAlerts: [],
      ...(scene.measured && { alertValues: file.admit(scene.measured.alertValues) }),
      settling: suspects
        .map(({ resource }) => resource)
        .filter((resource) => !named.has(keyOf(resource)) && scene.listed('Pod', resource.namespace)),
      ruledOut: verdict.ruledOut.map((one) => one[language]),
    },
  };

  const isAbnormal = conclusions.length > 0 || suspects.length > 0;
  const otherwise = isAbsent ? 'absent' : unread.length > 0 ? 'unknown' : 'healthy';
  const nodes = [
    ...scene.nodes.map(({ name }) => name),
    ...scene.suspects.flatMap(({ ailing }) => ailing.flatMap(({ node }) => node ?? [])),
  ];
  return {
    report,
    observations: file.observations(),
    condition: isAbnormal ? 'abnormal' : otherwise,
    nodes: [...new Set(nodes)],
  };
}

/** The report of an investigation that could not begin. */
export function reportOfNothing(why: string): Report {
  return { status: 'partial', findings: [], recommendations: [], limitations: [why] };
}

/** One line on what a report found. */
export function summarize({ findings, limitations }: Report, language: Language): string {
  return findings[0]?.rootCause ?? words.noCause(limitations[0])[language];
}
