import type { ModelBudgets } from '@dod/config';
import { type Clock, DAY_MS, errorMessage } from '@dod/runtime';
import { ModelError } from './errors.ts';
import { addUsage, type PricedTokenUsage, totalTokens, ZERO_TOKEN_USAGE } from './token-usage.ts';

export interface BudgetSessionKey {
  kind: 'investigation' | 'question' | 'audit' | 'intent' | 'draft' | 'check';
  /** Groups rows and spans. Default: the incident's id, or else a new one. */
  id?: string | undefined;
  incidentId?: string | undefined;
}

interface Allowance {
  tokens: number;
  cost: number;
}

interface UsageRecord extends PricedTokenUsage {
  at: Date;
  kind: BudgetSessionKey['kind'];
  sessionId: string;
  incidentId: string | null;
  model: string;
}

/** The record of model usage that all replicas share, which enforces the daily budget. */
export interface UsageRecorder {
  /** Reserves the most that a call may use, and returns its id. Undefined if usage since `since` exceeds `left`. */
  reserve(entry: UsageRecord, since: Date, left: Allowance): Promise<number | undefined>;
  /** Replaces a reservation with what was used. */
  settle(id: number, used: PricedTokenUsage): Promise<void>;
}

export interface BudgetSession {
  readonly id: string;
  /** The usage of the calls that have ended. */
  readonly usage: PricedTokenUsage;
  /** What its own budget still allows. A call needs room for its prompt and the longest answer. */
  readonly tokensLeft: number;
  /** Reserves `most` in every budget, so that parallel calls cannot overspend. Call the result with the real usage. */
  reserve(model: string, most: PricedTokenUsage): Promise<(used: PricedTokenUsage) => Promise<void>>;
}

export function openBudgetSession(
  key: BudgetSessionKey,
  budgets: ModelBudgets,
  clock: Clock,
  recorder: UsageRecorder | undefined,
): BudgetSession {
  const { kind, incidentId = null } = key;
  const id = key.id ?? incidentId ?? `${kind}-${crypto.randomUUID()}`;
  const reservations = new Set<PricedTokenUsage>();
  let usage = ZERO_TOKEN_USAGE;
  const committed = (): PricedTokenUsage => [...reservations].reduce(addUsage, usage);

  function checkOwnBudget(): void {
    const total = committed();
    const over = (name: keyof ModelBudgets): ModelError =>
      new ModelError('budget', `it would exceed ${name}, which is ${budgets[name]}`);
    if (totalTokens(total) > budgets.tokens_per_investigation) throw over('tokens_per_investigation');
    if (total.cost > (budgets.cost_per_investigation ?? Infinity)) throw over('cost_per_investigation');
  }

  async function reserveDaily(model: string, most: PricedTokenUsage): Promise<number | undefined> {
    const at = clock();
    const left = {
      tokens: budgets.tokens_per_day - totalTokens(most),
      cost: (budgets.cost_per_day ?? Infinity) - most.cost,
    };
    const overDaily = new ModelError('budget', 'it would exceed the budget for 24 hours');
    if (left.tokens < 0 || left.cost < 0) throw overDaily;
    if (!recorder) return undefined;
    const row = await recorder
      .reserve({ ...most, at, kind, sessionId: id, incidentId, model }, new Date(at.getTime() - DAY_MS), left)
      .catch((error: unknown) => {
        throw new ModelError('budget', `the day's spending could not be read. ${errorMessage(error)}`);
      });
    if (row === undefined) throw overDaily;
    return row;
  }

  return {
    id,
    get usage() {
      return usage;
    },
    get tokensLeft() {
      return Math.max(0, budgets.tokens_per_investigation - totalTokens(committed()));
    },
    async reserve(model, most) {
      const reservation = { ...most };
      reservations.add(reservation);
      try {
        checkOwnBudget();
        const row = await reserveDaily(model, most);
        return async (used) => {
          reservations.delete(reservation);
          usage = addUsage(usage, used);
          // The answer is paid for, so it is not thrown away: if this fails, the reservation stands as the charge.
          if (row !== undefined) await recorder?.settle(row, used).catch(() => {});
        };
      } catch (error) {
        reservations.delete(reservation);
        throw error;
      }
    },
  };
}
