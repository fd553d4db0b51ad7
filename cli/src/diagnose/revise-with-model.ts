import { auditCommand } from '@dod/command-audit';
import type { Config } from '@dod/config';
import type { Report } from '@dod/investigation';
import { createModels } from '@dod/models';
import type { Redact } from '@dod/observations';
import { createReasoner, mergeModelDiagnosis, needsModelInvestigation, type ReasonerInput } from '@dod/reasoning';
import { systemClock, timeoutSignal } from '@dod/runtime';
import { findOwningTeam } from '@dod/teams';
import { createMcpServerPool, createToolbox, type ToolContext } from '@dod/tools';
import { getLanguage, translate } from '../language.ts';
import { writeLines } from '../terminal-output.ts';
import type { DiagnosisSources } from './open-sources.ts';
import type { DiagnoseOptions } from './options.ts';

/** Nothing is run from here. A recording may hold the output, and otherwise the command is left to a person. */
const createNodeCommandRunner =
  (config: Config, { source }: DiagnosisSources): ToolContext['runNodeCommand'] =>
  async (command) => {
    const recorded = source?.nodeOutputs?.filter((one) => one.command === command) ?? [];
    const output = recorded.flatMap(({ node, lines }) => [`${node}:`, ...lines]).join('\n');
    if (output) return { status: 'ran', reason: '', output };
    const { verdict, reason, advice } = auditCommand(command, config.command_audit, getLanguage());
    if (verdict !== 'allow') return { status: 'denied', reason, advice };
    return { status: 'unavailable', reason: 'dod diagnose runs nothing on nodes.' };
  };

function withoutFindings({ report, ...given }: ReasonerInput): ReasonerInput {
  const context = report.context && { ...report.context, ruledOut: [], settling: [] };
  const knowledge = report.knowledge?.runbook?.matchedBy === 'cause' ? undefined : report.knowledge;
  return { ...given, report: { ...report, findings: [], recommendations: [], context, knowledge }, observations: {} };
}

interface ModelContext {
  config: Config;
  options: DiagnoseOptions;
  redact: Redact;
  knowledge: ToolContext['knowledge'];
  /** The model reads for longer than code does, so it has a connection of its own. */
  open(this: void, until: AbortSignal): Promise<DiagnosisSources>;
}

/** The report from code, revised by the configured model if code was not sure. */
export async function reviseReportWithModel(
  found: ReasonerInput,
  { config, options, redact, open, knowledge }: ModelContext,
): Promise<Report> {
  const models = createModels({ config, clock: systemClock, redact });
  if (!models || !(options.modelOnly || needsModelInvestigation(found))) return found.report;

  const given = options.modelOnly ? withoutFindings(found) : found;
  const { namespace } = given;
  const timeoutMs = config.investigation.timeout;
  const opened = await open(timeoutSignal(timeoutMs));
  const { source, cluster, now } = opened;
  const prometheus = opened.metrics?.prometheus?.query;
  const reason = createReasoner({ config, models, redact });
  if (process.stderr.isTTY)
    writeLines(
      [
        translate(
          `Asking ${models.power.name}. Use --no-model to do without.`,
          `正在询问 ${models.power.name}。加 --no-model 可不用模型。`,
        ),
      ],
      process.stderr,
    );
  const team = findOwningTeam(config, { cluster: cluster?.name ?? '', namespace })?.name;
  const isLive = options.from === undefined;
  const mcpServers = isLive ? createMcpServerPool(config, systemClock) : undefined;
  try {
    const toolContext = { config, redact, team, cluster, source, namespace, prometheus, mcpServers, knowledge };
    const clock = isLive ? systemClock : () => now;
    const toolbox = await createToolbox({
      ...toolContext,
      clock,
      runNodeCommand: createNodeCommandRunner(config, opened),
    });
    return mergeModelDiagnosis(given, await reason(given, { toolbox, source, team, timeoutMs })).report;
  } finally {
    await mcpServers?.close();
  }
}
