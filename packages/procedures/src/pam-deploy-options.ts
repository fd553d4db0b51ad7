// What only the PAM deployment needs, and what its skill file, API fields and checkpoints call it.
// PAM can roll a host back with or without stopping the application first. Other code passes that choice along as
// `RollbackOptions`, and does not look inside.
import { type Text, text } from '@dod/runtime';
import * as z from 'zod';

/** A checkpoint that names no procedure was written by PAM's own tooling. */
export const DEFAULT_CHECKPOINT_PROCEDURE = 'pam-deploy';

/** The `mode` field of a checkpoint. */
export const getCheckpointMode = (backends: string[]): string => (backends.includes('mcp') ? 'MCP' : 'API脚本');

const flag = z.boolean().optional();

/** The fields that carry the options, in each schema that has them. */
export const rollbackOptionFields = {
  confirmation: { stopFirst: flag.describe('For a rollback: whether stopping the application first is advised') },
  answer: { stopFirst: flag.describe('For a rollback. Default: as advised') },
  report: { rollbackStopFirst: flag },
  checkpoint: { rollbackStopFirst: z.boolean().nullish() },
};

/** The key under a skill file's `rollback` that lists the steps after whose failure stopping first is advised. */
export const STOP_FIRST_AFTER_KEY = 'stop_first_after';

export type RollbackOptions = { stopFirst?: boolean };
type StoredOptions = { stopFirst?: boolean | null };

/** Takes the options out of a larger object, such as an answer or a row. */
export function pickRollbackOptions(given: StoredOptions, fallback?: RollbackOptions): RollbackOptions {
  return { stopFirst: given.stopFirst ?? fallback?.stopFirst };
}

export const withRollbackDefaults = (options?: RollbackOptions): RollbackOptions => ({
  stopFirst: options?.stopFirst ?? false,
});

/** What a skill file advises after the given step has failed. */
export function adviseRollbackOptions(
  rollback: { stop_first_after: string[] } | undefined,
  step: string,
): RollbackOptions {
  return { stopFirst: rollback?.stop_first_after.includes(step) };
}

/** The `{{NAME}}` variables that a rollback step may use. */
export const getRollbackVariables = (options?: RollbackOptions): Record<string, boolean> => ({
  stop_first: options?.stopFirst ?? false,
});

/** Reports and checkpoints hold the options under another name. */
export const toSavedRollbackOptions = (options?: RollbackOptions): { rollbackStopFirst?: boolean } => ({
  rollbackStopFirst: options?.stopFirst,
});
export const fromSavedRollbackOptions = (saved?: { rollbackStopFirst?: boolean | null }): StoredOptions => ({
  stopFirst: saved?.rollbackStopFirst,
});

/** Reads the advice in a script's `PENDING_AGENT_CONFIRMATION(stopFirst=true)`. */
export function parseRollbackMarker(marker: string): RollbackOptions {
  const advice = /stop[-_]?first\s*[=:]\s*(true|false)/i.exec(marker)?.[1]?.toLowerCase();
  return advice ? { stopFirst: advice === 'true' } : {};
}

/** Reads a typed answer that asks for a rollback and says how, such as "stop first". */
export function parseRollbackReply(reply: string): RollbackOptions | undefined {
  if (/^(?:(?:roll ?back,? )?stop[- ]first|先停止?再?回滚)$/.test(reply)) return { stopFirst: true };
  return /^(?:(?:roll ?back,? )?no[- ]stop|不停止?直接回滚)$/.test(reply) ? { stopFirst: false } : undefined;
}

export function formatRollbackAdvice({ stopFirst }: RollbackOptions): Text {
  return text(
    `A rollback is advised, ${stopFirst ? 'after' : 'without'} stopping the application (stopFirst=${stopFirst}).`,
    `建议回滚，${stopFirst ? '先' : '无需先'}停止应用（stopFirst=${stopFirst}）。`,
  );
}
