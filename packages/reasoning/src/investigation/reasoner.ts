import { auditCommand } from '@dod/command-audit';
import type { Config } from '@dod/config';
import { clip, type ModelWork, type Opinion, type Text } from '@dod/investigation';
import { ModelError, type Session } from '@dod/models';
import type { Redact } from '@dod/observations';
import { runbookSource, type Toolbox } from '@dod/tools';
import { askFor, caught, spentIn } from '../ask.ts';
import { type Caller, createCaller } from '../calls.ts';
import { type Section, sectionOf } from '../fit.ts';
import { loadPrompts } from '../prompts.ts';
import * as words from '../words/limitations.ts';
import { briefOn, type Case, fileCase } from './case.ts';
import { conclusion } from './claims.ts';
import { explore, type Trail } from './explore.ts';
import { withoutAnswer } from './opinion.ts';
import { gatheredBy, hintsFor, inSession, type Parts, type Setting, timeLimits } from './setting.ts';
import { evidenceIn, judge } from './verdict.ts';

const LONGEST_CALL = 300;
const MOST_NOT_RUN = 10;

/** Has a model investigate. A model error is reported in the opinion, not thrown. */
export type Reasoner = (given: Case, setting: Setting) => Promise<Opinion>;

function workOf({ plan, steps }: Trail, session: Session, redact: Redact): Omit<ModelWork, 'outcome'> {
  return {
    plan: plan.map((check) => redact(check)),
    steps: steps.map(({ decision, why, calls }) => ({
      decision,
      why: redact(why),
      calls: calls.map(({ label, observation }) => ({
        call: clip(redact(label), LONGEST_CALL),
        source: observation.source,
      })),
    })),
    ...spentIn(session),
  };
}

/** Lists the node commands that did not run. A denied one is not shown, since a log line may have injected it. */
function commandsNotRun({ made }: Caller, redact: Redact, config: Config): Text[] {
  const notRun = made.flatMap(({ name, args, observation: { failed, raw } }) => {
    const command = name === 'node_command' && failed && (args as { command?: unknown } | null)?.command;
    if (typeof command !== 'string') return [];
    const isDenied = auditCommand(command, config.command_audit).verdict === 'deny';
    return isDenied ? words.COMMAND_DENIED : words.notRun(redact(command), raw.replace(/^Failed: /, ''));
  });
  return [...new Set(notRun)].slice(0, MOST_NOT_RUN);
}

export function createReasoner({ config, models, redact }: Parts): Reasoner {
  const { language, investigation: limits } = config;
  const prompts = loadPrompts(limits.prompts);

  function guidesFor({ report }: Case, { team, toolbox }: Setting): Section[] {
    const runbook = report.knowledge?.runbook;
    // Built-in runbooks are general advice that a model knows already, so they are left out.
    const isOwn = runbook && !runbook.source.startsWith('built-in/');
    const filed =
      isOwn && toolbox.archive.add({ source: runbookSource(runbook), raw: runbook.text, summary: runbook.text });
    return [hintsFor(config, prompts, team), ...(filed ? [{ ...sectionOf(filed), weight: 3 }] : [])];
  }

  async function reason(given: Case, setting: Setting, session: Session): Promise<Opinion> {
    const { toolbox, source } = setting;
    const { gathering, whole } = timeLimits(setting);
    const caller = createCaller(toolbox);
    const known = [...briefOn(given), ...fileCase(given, toolbox.archive)];
    const guides = guidesFor(given, setting);
    const trail: Trail = { plan: [], steps: [] };

    const exploration = { models, prompts, language, caller, known, guides, session, maxSteps: limits.max_steps };
    const stop = await explore({ ...exploration, signal: gathering }, trail).catch(caught);
    const gathered = gatheredBy(caller);
    const answers = trail.steps.flatMap(({ answer }) => answer ?? []);
    const isHopeless = stop instanceof ModelError && gathered.length === 0 && models.power === models.light;
    const answer = isHopeless
      ? stop
      : await askFor(models.power, conclusion, {
          purpose: 'conclude',
          system: prompts.system('conclude', language),
          sections: [...known, ...gathered, ...answers],
          session,
          signal: whole,
        }).catch(caught);

    const work = workOf(trail, session, redact);
    const unchecked = [...commandsNotRun(caller, redact, config).map((one) => one[language]), ...toolbox.unavailable];
    if (answer instanceof ModelError) {
      const why = words.failed(answer.message)[language];
      return { ...withoutAnswer('failed', why, ...unchecked), work: { ...work, outcome: 'failed' } };
    }
    const verdict = await judge(answer, given, { config, redact, caller, source });
    const cutShort =
      stop instanceof ModelError
        ? gathering.aborted
          ? words.STOPS.time
          : words.interrupted(stop.message)
        : stop !== 'report' && words.STOPS[stop];
    return {
      ...verdict,
      limitations: [...(cutShort ? [cutShort[language]] : []), ...verdict.limitations, ...unchecked],
      work: { ...work, outcome: cutShort ? 'partial' : 'completed' },
    };
  }

  return (given, setting) =>
    inSession('investigate with a model', models, setting.incidentId, (session) => reason(given, setting, session));
}

/** Repeats the tool calls behind an opinion, without a model, and checks that each of its quotes is still there. */
export async function stillHolds(
  opinion: Opinion,
  given: Case,
  toolbox: Toolbox,
  signal: AbortSignal,
): Promise<boolean> {
  const caller = createCaller(toolbox);
  fileCase(given, toolbox.archive);
  await Promise.all(opinion.restsOn.map((request) => caller.call(request, signal)));
  const texts = evidenceIn(caller).flatMap(({ raw, summary, failed }) => (failed ? [] : [raw, summary]));
  const quotes = opinion.findings.flatMap(({ evidence }) => evidence);
  return quotes.every(({ quote }) => texts.some((text) => text.includes(quote)));
}
