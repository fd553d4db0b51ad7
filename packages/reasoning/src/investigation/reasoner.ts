import { auditCommand } from '@dod/command-audit';
import type { Config } from '@dod/config';
import { type ModelActivity, type ModelDiagnosis, truncateEnd } from '@dod/investigation';
import { type BudgetSession, ModelError } from '@dod/models';
import type { Redact } from '@dod/observations';
import { type Text } from '@dod/runtime';
import { runbookSourceName, type Toolbox } from '@dod/tools';
import { askStructured, returnModelErrorOrRethrow, summarizeUsage } from '../ask-model.ts';
import { loadPrompts } from '../load-prompts.ts';
import * as messages from '../messages.ts';
import { observationToSection, type PromptSection } from '../prompt-sections.ts';
import { createToolCaller, type ToolCaller } from '../tool-caller.ts';
import { type EvidenceGatheringLog, gatherEvidence } from './gather-evidence.ts';
import { emptyModelDiagnosis } from './model-diagnosis.ts';
import {
  buildTeamHintsSection,
  createDeadlineSignals,
  listToolResultSections,
  type ReasonerContext,
  type ReasonerDependencies,
  withBudgetSession,
} from './reasoner-context.ts';
import { archiveEvidence, buildBriefingSections, type ReasonerInput } from './reasoner-input.ts';
import { collectToolResults, getToolResultName } from './tool-results.ts';
import { modelConclusionSchema } from './verify-claim.ts';
import { listQuotableObservations, verifyConclusion } from './verify-conclusion.ts';

const LONGEST_CALL = 300;
const MOST_NOT_RUN = 10;

/** Has a model investigate. A model error is reported in the opinion, not thrown. */
export type Reasoner = (given: ReasonerInput, context: ReasonerContext) => Promise<ModelDiagnosis>;

function summarizeWork(
  log: EvidenceGatheringLog,
  { made }: ToolCaller,
  session: BudgetSession,
  redact: Redact,
): Omit<ModelActivity, 'outcome'> {
  const { plan, steps } = log;
  return {
    plan: plan.map((check) => redact(check)),
    steps: steps.map(({ decision, why, calls }) => ({
      decision,
      why: redact(why),
      calls: calls.map((one) => ({
        call: truncateEnd(redact(one.label), LONGEST_CALL),
        source: one.observation.source,
        result: getToolResultName(made, one),
      })),
    })),
    ...summarizeUsage(session),
  };
}

/** Lists the node commands that did not run. A denied one is not shown, since a log line may have injected it. */
function commandsNotRun({ made }: ToolCaller, redact: Redact, config: Config): Text[] {
  const notRun = made.flatMap(({ name, args, observation: { failed, raw } }) => {
    const command = name === 'node_command' && failed && (args as { command?: unknown } | null)?.command;
    if (typeof command !== 'string') return [];
    const isDenied = auditCommand(command, config.command_audit).verdict === 'deny';
    return isDenied
      ? messages.COMMAND_DENIED_MESSAGE
      : messages.commandNotRunMessage(redact(command), raw.replace(/^Failed: /, ''));
  });
  return [...new Set(notRun)].slice(0, MOST_NOT_RUN);
}

export function createReasoner({ config, models, redact }: ReasonerDependencies): Reasoner {
  const { language, investigation: limits } = config;
  const prompts = loadPrompts(limits.prompts);

  function buildGuides({ report }: ReasonerInput, { team, toolbox }: ReasonerContext): PromptSection[] {
    const runbook = report.knowledge?.runbook;
    // Built-in runbooks are general advice that a model knows already, so they are left out.
    const isOwn = runbook && !runbook.source.startsWith('built-in/');
    const filed =
      isOwn && toolbox.archive.add({ source: runbookSourceName(runbook), raw: runbook.text, summary: runbook.text });
    return [
      buildTeamHintsSection(config, prompts, team),
      ...(filed ? [{ ...observationToSection(filed), weight: 3 }] : []),
    ];
  }

  async function reason(
    given: ReasonerInput,
    context: ReasonerContext,
    session: BudgetSession,
  ): Promise<ModelDiagnosis> {
    const { toolbox, source } = context;
    const { gathering, whole } = createDeadlineSignals(context);
    const caller = createToolCaller(toolbox);
    const known = [...buildBriefingSections(given), ...archiveEvidence(given, toolbox.archive)];
    const guides = buildGuides(given, context);
    const log: EvidenceGatheringLog = { plan: [], steps: [] };

    const exploration = { models, prompts, language, caller, known, guides, session, maxSteps: limits.max_steps };
    const stop = await gatherEvidence({ ...exploration, signal: gathering }, log).catch(returnModelErrorOrRethrow);
    const gathered = listToolResultSections(caller);
    const answers = log.steps.flatMap(({ answer }) => answer ?? []);
    const cannotConclude = stop instanceof ModelError && gathered.length === 0 && models.power === models.light;
    const answer = cannotConclude
      ? stop
      : await askStructured(models.power, modelConclusionSchema, {
          purpose: 'conclude',
          system: prompts.system('conclude', language),
          sections: [...known, ...gathered, ...answers],
          session,
          signal: whole,
        }).catch(returnModelErrorOrRethrow);

    const work = summarizeWork(log, caller, session, redact);
    const results = collectToolResults(caller.made);
    const unchecked = [...commandsNotRun(caller, redact, config).map((one) => one[language]), ...toolbox.unavailable];
    if (answer instanceof ModelError) {
      const why = messages.modelFailedMessage(answer.message)[language];
      return {
        ...emptyModelDiagnosis('failed', why, ...unchecked),
        observations: results,
        work: { ...work, outcome: 'failed' },
      };
    }
    const verified = await verifyConclusion(answer, given, { config, redact, caller, source });
    const cutShort =
      stop instanceof ModelError
        ? gathering.aborted
          ? messages.GATHERING_STOP_MESSAGES.time
          : messages.gatheringInterruptedMessage(stop.message)
        : stop !== 'report' && messages.GATHERING_STOP_MESSAGES[stop];
    return {
      ...verified,
      observations: { ...verified.observations, ...results },
      limitations: [...(cutShort ? [cutShort[language]] : []), ...verified.limitations, ...unchecked],
      work: { ...work, outcome: cutShort ? 'partial' : 'completed' },
    };
  }

  return (given, context) =>
    withBudgetSession('investigate with a model', models, context.incidentId, (session) =>
      reason(given, context, session),
    );
}

/** Repeats the tool calls behind an opinion, without a model, and checks that each of its quotes is still there. */
export async function isModelDiagnosisStillValid(
  opinion: ModelDiagnosis,
  given: ReasonerInput,
  toolbox: Toolbox,
  signal: AbortSignal,
): Promise<boolean> {
  const caller = createToolCaller(toolbox);
  archiveEvidence(given, toolbox.archive);
  await Promise.all(opinion.restsOn.map((request) => caller.call(request, signal)));
  const texts = listQuotableObservations(caller).flatMap(({ raw, summary, failed }) => (failed ? [] : [raw, summary]));
  const quotes = opinion.findings.flatMap(({ evidence }) => evidence);
  return quotes.every(({ quote }) => texts.some((text) => text.includes(quote)));
}
