// Turns a request for a procedure into a preview, a prompt for missing parameters, or a run to be confirmed.

import { createRunRequest, previewRunRequest, type RunDraft } from '@dod/events';
import {
  findParamName,
  getFlowsByIntent,
  getSkillDescription,
  getSkillUsage,
  type RunValues,
  type Skill,
  type SkillFlow,
} from '@dod/procedures';
import { joinSentences, joinTexts, Refusal, untranslatedText } from '@dod/runtime';
import { hasRole } from '@dod/teams';
import { runMessages } from '../messages/runs.ts';
import type { LocalizedRunReply, RunDialogueContext } from './dialogue-context.ts';
import { extractParametersWithModel } from './extract-with-model.ts';
import { assignPositionalValues, isValidParameterValue, parseParameterValues } from './parameter-values.ts';
import type { ProcedureIntent, RunRequestIntent } from './parse-procedure-intent.ts';

const SHORTEST_SECRET = 6;

const listSecretParameters = (skill: Skill): string[] =>
  Object.entries(skill.parameters).flatMap(([name, { secret }]) => (secret ? name : []));

function listRequiredParameters(skill: Skill, { without, targets }: SkillFlow): string[] {
  return Object.entries(skill.parameters)
    .filter(([name, one]) => one.default === undefined && (one.required || targets?.from === name))
    .flatMap(([name]) => (without.includes(name) ? [] : name));
}

/** An answer of one word is the value of the one thing that was asked for, whatever it looks like. */
function matchSingleValue(skill: Skill, unassigned: string[], missing: string[]): RunValues | undefined {
  const [[word, more], [name = '', other]] = [unassigned, missing];
  const one = skill.parameters[name];
  return one && word && !more && !other && isValidParameterValue(one, word) ? { [name]: word } : undefined;
}

async function previewOrCreateRun(context: RunDialogueContext, parsed: RunRequestIntent): Promise<LocalizedRunReply> {
  const { bus, vault, by, language } = context;
  const { offer, draft: earlier, rest, isPreview, strategy } = parsed;
  const { skill } = offer;
  const filed = Object.entries(context.params).flatMap(([key, value]) => {
    const name = findParamName(skill, key);
    return name && value !== null && value !== '' ? [[name, value] as const] : [];
  });
  const supplied = [...offer.configured, ...filed.map(([name]) => name)];
  const { values, errors, unassigned } = parseParameterValues(skill, rest);
  const known = { ...earlier?.params, ...values };
  for (const [name] of errors) delete known[name];
  const wantedBy = (intent: string): string[] =>
    listRequiredParameters(skill, getFlowsByIntent(skill)[intent] ?? skill).filter((name) => !(name in known));
  const lacking = (names: string[]): string[] => names.filter((name) => !supplied.includes(name));
  const secrets = listSecretParameters(skill);

  // While a secret is missing, a word that stands alone may be that secret. Beside one, it may be the rest of it.
  const lacksSecret = lacking(wantedBy(parsed.intent ?? skill.intent)).some((name) => secrets.includes(name));
  const mayBeSecret =
    earlier !== undefined && lacksSecret && unassigned.some(({ length }) => length >= SHORTEST_SECRET);
  const isGuarded = mayBeSecret || parsed.hadSecret;
  const free = mayBeSecret || (earlier && parsed.hadSecret) ? [] : unassigned;
  const needsModel = !isGuarded && (free.length > 0 || parsed.intent === undefined);
  const read = needsModel ? await extractParametersWithModel(context, skill, rest, free) : { values: {} };
  const intent = parsed.intent ?? read.intent;
  if (intent === undefined) return { lines: [] };

  const byModel = Object.entries(read.values).filter(([name]) => !(name in values));
  Object.assign(known, Object.fromEntries(byModel));
  const unused = (taken: RunValues): string[] =>
    free.filter((word) => !Object.values(taken).some((one) => one === word || String(one).split(' ').includes(word)));
  const [left, wanted] = [unused(Object.fromEntries(byModel)), wantedBy(intent)];
  const placed =
    (earlier && matchSingleValue(skill, left, lacking(wanted))) ??
    assignPositionalValues(skill, left, wanted, supplied);
  const params = { ...known, ...placed };
  const ignored = Object.keys(placed).length > 0 || isGuarded ? [] : left;
  const draft: RunDraft = { procedure: skill.name, intent, strategy, isPreview, params, language };
  const missing = lacking(wanted).filter((name) => !(name in params));
  const notes = [
    ...(isGuarded ? [runMessages.secretRefused, runMessages.whereSecretsGo(skill.name, secrets)] : []),
    ...errors.map(([name, expected]) =>
      expected ? runMessages.badValue(name, expected) : runMessages.twoValues(name),
    ),
    ...(ignored.length > 0 ? [runMessages.ignored(ignored)] : []),
  ];

  const request = { procedure: skill.name, intent, strategy, language };
  const sealed = vault.encrypt({ ...request, params: { ...Object.fromEntries(filed), ...params } });
  if (isPreview)
    return {
      lines: [...notes, untranslatedText((await bus.ask(previewRunRequest, { by, sealed })).text), runMessages.toRunIt],
      draft,
    };
  // The executor refuses a viewer, and audits that, before anyone is asked for more.
  if ((missing.length === 0 && errors.length === 0) || !hasRole(by, 'operator')) {
    const { runId } = await bus.ask(createRunRequest, { by, sealed });
    return { lines: [...notes, runMessages.created(runId)], runId, isNew: true };
  }
  const shown = Object.entries(params).map(([name, one]) =>
    skill.parameters[name]?.hidden ? name : `${name}=${String(one)}`,
  );
  const unsaid = missing.filter((name) => !secrets.includes(name));
  const unset = missing.filter((name) => secrets.includes(name));
  const lines = [
    ...notes,
    runMessages.draftSummary(skill.name, intent, shown),
    ...(unsaid.length > 0 ? [runMessages.stillNeeded] : []),
    ...unsaid.map((name) => untranslatedText(`  ${name}  ${skill.parameters[name]?.description}`.trimEnd())),
    ...(unset.length > 0 && !isGuarded ? [runMessages.whereSecretsGo(skill.name, unset)] : []),
  ];
  return { lines, draft };
}

export async function handleProcedureIntent(
  context: RunDialogueContext,
  parsed: ProcedureIntent,
): Promise<LocalizedRunReply> {
  switch (parsed.kind) {
    case 'list':
      return {
        lines: [
          ...parsed.offers.map(({ skill }) =>
            joinTexts([untranslatedText(skill.name), getSkillDescription(skill)], untranslatedText(': ')),
          ),
          runMessages.howToAsk,
        ],
      };
    case 'drop':
      return { lines: [runMessages.dropped] };
    case 'doubt':
      return { lines: [runMessages.conditionsRefused] };
    case 'secret':
      return {
        lines: [
          runMessages.secretRefused,
          runMessages.whereSecretsGo(parsed.offer.skill.name, listSecretParameters(parsed.offer.skill)),
        ],
      };
    case 'usage': {
      const { skill } = parsed.offer;
      return {
        lines: [
          getSkillDescription(skill),
          getSkillUsage(skill),
          runMessages.requiredParameters(listRequiredParameters(skill, skill)),
          runMessages.howToAsk,
        ],
      };
    }
    case 'ask':
      return previewOrCreateRun(context, parsed).catch((error: unknown) => {
        if (!(error instanceof Refusal) || !parsed.hadSecret) throw error;
        throw new Refusal(error.code, joinSentences(error.text, runMessages.secretRefused));
      });
  }
}
